from contextlib import ExitStack

import pytest

from epidesk.desk.people.accounts import add_account
from epidesk.desk.people.sessions import issue_token
from support.serving import client_for

PASSWORD = "a fictional password"


@pytest.fixture
def team(desk, site):
    """A client for each role, whose account is named after it."""
    with ExitStack() as stack:
        clients = {}
        for role in ("admin", "analyst", "viewer"):
            token = issue_token(desk, add_account(desk, role, PASSWORD, role).key, "tests").secret
            clients[role] = stack.enter_context(client_for(site, token))
        yield clients
