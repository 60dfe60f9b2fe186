"""Prepared features, kept in the desk's folder. They can be deleted at any time."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from epidesk.desk.topics.definitions import Topic, every_topic
from epidesk.desk.workspace import Workspace
from epidesk.errors import EpiDeskError
from epidesk.ranking import Features

FOLDER = "features"
# Reading a few texts again after a restart is quicker than rewriting the whole file each time.
_UNSAVED_SHARE = 0.01

_in_use: WeakValueDictionary[Path, Features] = WeakValueDictionary()
_unsaved: dict[Path, int] = {}


def features_for(
    desk: Workspace,
    topic: Topic,
    digests: Sequence[str],
    read: Callable[[list[str]], Iterable[str]],
) -> Features:
    """The features of exactly these texts, in this order. `read` is asked for the new ones only.

    Texts are named by their digests, so a file left from before a restore cannot mislead.
    Topics on the same texts share one file, and one copy in memory.
    """
    path = _path(desk, topic)
    features = _in_use.get(path) or _load(path)
    rows = {digest: row for row, digest in enumerate(features.keys)}
    if missing := [digest for digest in digests if digest not in rows]:
        rows.update((digest, row) for row, digest in enumerate(missing, len(features)))
        features = features.extended(read(missing), missing)
    if features.keys != list(digests):
        features = features.subset([rows[digest] for digest in digests])
    _unsaved[path] = _unsaved.get(path, 0) + len(missing)
    if _unsaved[path] > _UNSAVED_SHARE * len(features):
        _save(desk, features, path)
    _in_use[path] = features
    return features


def _path(desk: Workspace, topic: Topic) -> Path:
    scope = hashlib.blake2b(repr(topic.scope).encode(), digest_size=8).hexdigest()
    return desk.folder.resolve() / FOLDER / f"{topic.unit}-{scope}.npz"


def _load(path: Path) -> Features:
    _unsaved[path] = 0
    with suppress(EpiDeskError):  # Missing, damaged or outdated: it is made again.
        return Features.load(path)
    return Features.prepare([])


def _save(desk: Workspace, features: Features, path: Path) -> None:
    with desk.reading() as db:
        needed = {_path(desk, topic) for topic in every_topic(db)}
    for unused in set(path.parent.glob("*.npz")) - needed:
        unused.unlink(missing_ok=True)
    path.parent.mkdir(exist_ok=True)
    features.save(path)
    _unsaved[path] = 0
