"""The shipped tables of names: one row a line, `|` between columns and `;` between names."""

from pathlib import Path


def read_rows(path: Path, columns: int) -> list[list[str]]:
    """Empty columns at the end of a row may be left out."""
    lines = path.read_text(encoding="utf-8").splitlines()
    rows = [line.split("|") for line in lines if line.strip() and not line.startswith("#")]
    return [[cell.strip() for cell in row] + [""] * (columns - len(row)) for row in rows]


def split_names(cell: str) -> list[str]:
    return [name.strip() for name in cell.split(";") if name.strip()]
