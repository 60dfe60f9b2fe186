"""Live services, each delivering documents through the one HTTP client."""

from epidesk.sources import pubmed, trials, who
from epidesk.sources.http import HttpClient, HttpError
from epidesk.sources.kind import Batch, Setting, SourceKind

KINDS: dict[str, SourceKind] = {"who": who.KIND, "pubmed": pubmed.KIND, "trials": trials.KIND}

__all__ = ["KINDS", "Batch", "HttpClient", "HttpError", "Setting", "SourceKind"]
