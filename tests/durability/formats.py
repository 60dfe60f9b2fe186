"""The desks of past releases, and how what they hold is read back through the API."""

import hashlib
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from support.serving import client_for, serving

RELEASES = Path(__file__).with_name("releases")
ADMIN = {"name": "ana", "password": "a fictional password"}


def migration_digests():
    """By file name. Line ends do not count, as git may change them."""
    scripts = sorted(files("epidesk.store").joinpath("migrations").iterdir(), key=lambda s: s.name)
    return {s.name: hashlib.sha256(s.read_text("utf-8").encode()).hexdigest() for s in scripts}


@contextmanager
def signed_in(desk):
    with serving(desk) as site, client_for(site) as client:
        del client.headers["Authorization"]
        client.ok("POST /api/session", ADMIN, headers={"User-Agent": "The tests"})
        yield client


def read_back(client, path, names):
    """These fields, of every object in the reply that has them all. For a file, its digest."""
    reply = client.get(f"/api/{path}")
    assert reply.is_success, f"{path}: {reply.text}"
    if not names:
        return [hashlib.sha256(reply.content).hexdigest()]
    return list(_rows(reply.json(), names.split()))


def _rows(value, names):
    if isinstance(value, dict):
        if value.keys() >= set(names):
            yield [value[name] for name in names]
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from _rows(part, names)
