"""Charts and maps as plain shapes, so that one drawing serves a page and a printed report."""
