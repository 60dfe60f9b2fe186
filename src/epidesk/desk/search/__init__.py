"""Searching every collection of a desk."""

from epidesk.desk.search.finding import Results, search, search_page
from epidesk.desk.search.narrowing import Wanted

__all__ = ["Results", "Wanted", "search", "search_page"]
