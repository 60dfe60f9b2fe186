"""Working through many items, some at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch


def batches_with_progress(
    items: Sequence[Item], size: int, stage: str, progress: Callable[[str, int, int], None]
) -> Iterator[list[Item]]:
    """Before each batch, tells how many of the items are done."""
    for number, batch in enumerate(batches(items, size)):
        progress(stage, number * size, len(items))
        yield batch
