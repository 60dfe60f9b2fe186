from playwright.sync_api import expect

from support.reports import report


def test_from_a_search_to_a_read_alert(page, raised):
    page.goto("/search?q=%22tracing%22+cholera")
    page.get_by_role("link", name="Alert me").click()
    page.locator("#offered").get_by_role("button", name="Add the rule").click()
    expect(page.locator("#rule-5")).to_contain_text('Search: "tracing" cholera')
    page.locator("#rule-5").get_by_role("link", name="Edit").click()
    page.get_by_role("textbox", name="Search").first.fill("tracing")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#rule-5")).to_contain_text("Search: tracing")

    raised(report("a", "2026-03-03", title="<b>Cholera</b> in Haiti"))
    page.goto("/alerts")
    expect(page.locator("#unread-alerts")).to_have_text("2")
    assert page.evaluate(
        "(n => n.scrollWidth <= n.clientWidth)(document.querySelector('.top nav'))"
    )
    with page.expect_response("**/api/me/alerts/read"):
        page.get_by_role("link", name="<b>Cholera</b> in Haiti", exact=True).click()
    expect(page).to_have_title("<b>Cholera</b> in Haiti · EpiDesk")
    page.goto("/alerts")
    expect(page.locator("#unread-alerts")).to_have_text("1")
    page.keyboard.press("a")
    expect(page.locator(".heading")).to_contain_text("0 unread")


def test_a_topic_offers_its_rule(page):
    page.goto("/topics/1/results")
    page.get_by_role("link", name="Alert me").click()
    page.locator("#offered").get_by_role("button", name="Add the rule").click()
    expect(page.locator("#rule-5")).to_contain_text("Topic: Inbox")


def test_adding_testing_and_editing_a_channel(page, servers, client):
    hook = servers()
    page.goto("/alerts/channels")
    form = page.locator("#add-webhook")
    form.get_by_label("Address, which").fill(hook.address)
    form.get_by_label("A jump in a count").check()
    form.get_by_role("button").click()
    page.get_by_role("button", name="Send a test").click()
    expect(page.locator("#channel-1")).to_contain_text("working")
    assert [body["test"] for body in hook.bodies] == [True]
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("When").first.select_option("daily")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#channel-1")).to_contain_text("Daily digest")
    (channel,) = client.ok("GET /api/alerts/channels")
    assert (channel["rules"], channel["lacks_secret"]) == ([2], False)
