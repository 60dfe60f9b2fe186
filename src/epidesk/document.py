"""The document: what readers and sources produce and all analysis starts from."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Document:
    # The id that the input gives, else one made from its address, else from its content.
    id: str
    title: str = ""
    text: str = ""
    # ISO 8601, as precise as is known: "2018", "2018-06" or "2018-06-11".
    published: str | None = None
    url: str | None = None
    # Other keys of the input. Plain JSON values; kept and shown, never used as features.
    metadata: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        fixed = {name: getattr(self, name) for name in ("id", "title", "text", "published", "url")}
        return fixed | {key: value for key, value in self.metadata.items() if key not in fixed}


@dataclass(frozen=True, slots=True)
class Deletion:
    """A database's notice that it has withdrawn a record."""

    id: str
