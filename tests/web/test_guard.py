import httpx
import pytest

from loopback import Reply, Server
from support.reports import THREE


@pytest.fixture
def stranger(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
        yield client


def test_only_a_browser_that_followed_the_link_gets_in(site, stranger):
    for path in ("/", "/api/events", "/openapi.json", "/signin?token=wrong", "/signin?token=é"):
        assert stranger.get(path).status_code == 401
    cookie = stranger.get(site.sign_in_link).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite" in cookie
    assert stranger.get("/api/events").status_code == 200


def test_other_hosts_and_origins_are_refused(site, client):
    assert client.get("/", headers={"Host": "rebound.example.org"}).status_code == 400
    pasted = {"text": "Fictional."}
    for headers in ({"Origin": "https://example.org"}, {"Sec-Fetch-Site": "same-site"}):
        assert client.post("/api/documents/text", json=pasted, headers=headers).status_code == 403
    assert client.post("/api/documents/text", json=pasted, headers={"Origin": site.url}).is_success


def test_every_reply_has_a_strict_policy(client, stranger):
    for reply in (client.get("/"), client.get("/nowhere"), stranger.get("/")):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_typed_address_cannot_reach_loopback(client):
    with Server({"/a": Reply(THREE[0]["text"])}) as server:
        job = client.finished(client.ok("POST /api/documents/url", {"url": f"{server.url}/a"}))
    assert job["status"] == "failed" and "127.0.0.1" in job["problems"][0]
    assert not server.requests
