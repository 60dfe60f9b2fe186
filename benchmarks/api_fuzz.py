"""Schemathesis against the API of a demo desk: python benchmarks/api_fuzz.py [SCHEMATHESIS]

Exits with 1 on a server error or a request that hangs.
"""

import argparse
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from epidesk.desk.demo import open_demo
from epidesk.desk.people.accounts import add_account
from epidesk.desk.people.sessions import issue_token

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.serving import serving

# These come last: an invented source must never be fetched, and a new account ends the link.
LAST = "^/api/(sources|accounts|session)"


def fuzz(program, site, token, examples, *selection):
    options = ("--checks", "not_a_server_error", "--seed", "1", "--request-timeout", "120")
    phases = ("--phases", "examples,coverage,fuzzing", "--max-examples", str(examples))
    bearer = ("--header", f"Authorization: Bearer {token}")
    command = [program, "run", f"{site.url}/openapi.json", *bearer, *options, *phases, *selection]
    with TemporaryDirectory() as folder:
        return subprocess.run([*command, "--continue-on-failure"], cwd=folder).returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemathesis", nargs="?", default="schemathesis")
    parser.add_argument("--examples", type=int, default=12)
    given = parser.parse_args()
    with TemporaryDirectory() as folder, serving(desk := open_demo(Path(folder))) as site:
        # Generated addresses must lead nowhere, so the server can neither look up nor connect.
        refusal = {"side_effect": OSError("no network")}
        with (
            patch("socket.getaddrinfo", **refusal),
            patch.object(socket.socket, "connect", **refusal),
        ):
            run = (given.schemathesis, site)
            failed = fuzz(*run, site.token, given.examples, "--exclude-path-regex", LAST)
            admin = add_account(desk, "fuzzer", "a fictional password")
            for area in ("sources", "accounts", "session"):
                token = issue_token(desk, admin.key, area).secret
                failed |= fuzz(*run, token, given.examples, "--include-path-regex", f"^/api/{area}")
        sys.exit(bool(failed))


if __name__ == "__main__":
    main()
