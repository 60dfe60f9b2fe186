"""One page of a long list."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")

PAGE_SIZE = 50


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: list[Item]
    total: int
    page: int
    size: int


def place_page(total: int, page: int, size: int) -> tuple[int, int]:
    """The page's number and offset. One past the end becomes the last: lists can shrink."""
    number = max(1, min(page, -(-total // size)))
    return number, (number - 1) * size
