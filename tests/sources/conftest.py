import json
import os
from datetime import date

import pytest

from epidesk.document import Document
from epidesk.errors import Problem
from epidesk.sources import KINDS


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name == "NCBI_API_KEY":
            monkeypatch.delenv(name)


class Collector:
    """Runs a source as a desk does, keeping its state as JSON between fetches."""

    def __init__(self, kind, server, client=None, **settings):
        self.kind = KINDS[kind]
        self.server = server
        self.client = client or server.client()
        self.settings = settings if client else {"url": server.url} | settings
        self.private = {}
        self.state = "{}"

    def fetch(self, today="2026-03-01", stop_at=None):
        """The documents of one fetch, which is abandoned once it has `stop_at` of them."""
        documents, self.problems = [], []
        state, today = json.loads(self.state), date.fromisoformat(today)
        for batch in self.kind.fetch(self.client, self.settings, state, today, self.private):
            documents += [item for item in batch.items if isinstance(item, Document)]
            self.problems += [str(item) for item in batch.items if isinstance(item, Problem)]
            self.state, self.expected = json.dumps(batch.state), batch.expected
            if stop_at and len(documents) >= stop_at:
                break
        return documents


@pytest.fixture
def collector():
    return Collector
