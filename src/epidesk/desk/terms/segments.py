"""Counts as the desk stores them: signed segments, each split by the hash of the term.

A row in SQL for each count would make an import several times slower. Here new counts are only
appended, and one term is read from one share in 256.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from epidesk.store import term_counts
from epidesk.store.database import Connection
from epidesk.store.term_counts import Share
from epidesk.terms import COUNTERS, Corpus, Usage, term_key
from epidesk.terms.corpus import Batch
from epidesk.terms.keys import Hashes, hashes
from epidesk.terms.rows import Counts
from epidesk.terms.usage import usages_in

EVER = 9999
_SHARES = 256
_ROWS_AT_ONCE = 200_000


def negated(counts: Counts) -> Counts:
    return Counts(counts.keys, counts.periods, counts.labels, -counts.values)


def netted(counts: Counts) -> Counts:
    """With rows that take something back set against the rows that they take it from."""
    touched = np.isin(counts.keys, counts.keys[counts.values.min(axis=1) < 0])
    touched |= np.isin(counts.keys, counts.keys[counts.documents == 0])
    if not touched.any():
        return counts
    part = counts[touched]
    firsts: dict[tuple[int, int, str], int] = {}
    identities = zip(part.keys.tolist(), part.periods.tolist(), part.labels.tolist(), strict=True)
    first_of = [firsts.setdefault(identity, row) for row, identity in enumerate(identities)]
    sums = np.zeros_like(part.values)
    np.add.at(sums, first_of, part.values)
    summed = Counts(part.keys, part.periods, part.labels, sums)
    return Counts.join([counts[~touched], summed[np.flatnonzero(sums.any(axis=1))]])


def packed(counts: Counts) -> dict[int, Share]:
    counts = counts[np.argsort(counts.keys)]
    edges = np.searchsorted(_share_of(counts.keys), np.arange(_SHARES + 1)).tolist()
    return {
        number: _pack(counts[start:end])
        for number, (start, end) in enumerate(pairwise(edges))
        if end > start
    }


def unpacked(shares: Iterable[Share]) -> Counts:
    return netted(Counts.join([_unpack(share) for share in shares]))


def read_all(db: Connection) -> Iterator[Counts]:
    """In parts. A term's rows are all in one."""
    parts: list[Counts] = []
    for number in range(_SHARES):
        parts.append(unpacked(term_counts.read_share(db, number)))
        if sum(map(len, parts)) >= _ROWS_AT_ONCE or number == _SHARES - 1:
            counts, parts = Counts.join(parts), []
            yield counts[counts.documents > 0]


def read_terms(db: Connection, keys: Sequence[str]) -> Counts:
    wanted = hashes(keys)
    parts = []
    for number in np.unique(_share_of(wanted)).tolist():
        here = wanted[_share_of(wanted) == number]
        for share in term_counts.read_share(db, number):
            if (found := np.isin(_keys(share), here)).any():
                parts.append(_unpack(share)[found])
    counts = netted(Counts.join(parts))
    return counts[counts.documents > 0]


def read_usages(db: Connection, keys: Sequence[str], until: int = EVER) -> dict[str, Usage]:
    """The use of any terms. Those that no dated document uses are left out."""
    acronyms = map(term_key, term_counts.acronyms_of(db, keys))
    with Corpus() as corpus:
        corpus.add(Batch.of(read_terms(db, ["", *keys, *acronyms])))
        return usages_in(corpus, keys, until)


def _share_of(keys: Hashes) -> NDArray[np.int64]:
    return (keys >> np.uint64(56)).astype(np.int64)


def _pack(counts: Counts) -> Share:
    # The keys stay outside the compression, so that a search can pass a share by.
    numbers = np.concatenate([counts.periods, counts.values.T.ravel()]).astype("<i4")
    rest = zlib.compress(numbers.tobytes() + "\n".join(counts.labels).encode(), 1)
    return Share(len(counts), counts.keys.astype("<u8").tobytes() + rest)


def _keys(share: Share) -> Hashes:
    return np.frombuffer(share.packed, "<u8", share.rows)


def _unpack(share: Share) -> Counts:
    rest = zlib.decompress(share.packed[share.rows * 8 :])
    numbers = np.frombuffer(rest, "<i4", share.rows * (1 + len(COUNTERS))).reshape(-1, share.rows)
    labels = np.array(rest[numbers.nbytes :].decode().split("\n"), object)
    return Counts(_keys(share), numbers[0], labels, numbers[1:].T)
