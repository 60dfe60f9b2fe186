from playwright.sync_api import expect

SHEET = (
    "Country,Disease,Cases,Revised,Link\n"
    "Chad,Measles,4,44,https://a.example/chad\n"
    "<img src=x onerror=x>,Cholera,>9,99,\n"
)


def upload(page, text):
    file = {"name": "<b>list.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.set_input_files("#sheet-file", file)


def test_the_api(client):
    files = {"file": ("list.csv", SHEET)}
    preview = client.ok("POST /api/incidents/preview", files=files)
    assert [column["fields"] for column in preview["columns"]][2:4] == [["cases"], []]
    assert client.ok("GET /api/incidents/sheets") == []
    key = client.ok("POST /api/incidents/sheets", files=files, data={"cases": "D"})["sheet"]["key"]
    rows = client.ok(f"GET /api/incidents/sheets/{key}/rows?only_problems=true")
    assert [row["incident"]["cases"] for row in rows["items"]] == [99]
    refused = client.post("/api/incidents/sheets", files=files, data={"cases": "Sum"})
    assert "no column “Sum”" in refused.json()["detail"]
    client.ok(f"DELETE /api/incidents/sheets/{key}")
    assert client.get(f"/api/incidents/sheets/{key}/rows").status_code == 404


def test_preview_change_a_column_import_remove_and_undo(desk, page):
    desk.add_documents([{"text": "Chad has 44 cases of measles.", "url": "https://a.example/chad"}])
    page.goto("/incidents")
    upload(page, "")
    expect(page.locator("#toast")).to_contain_text("empty")
    upload(page, SHEET)
    expect(page.locator("#preview select[name=cases]")).to_have_value("Cases")
    page.select_option("#preview select[name=cases]", "Revised")
    expect(page.locator("#preview td[data-label=Cases]")).to_have_text(["44", "99"])
    page.click("#import")
    expect(page.locator("#incidents td[data-label=Cases]")).to_have_text(["44", "99"])
    expect(page.locator("#incidents a[href='/documents/1']")).to_be_visible()
    expect(page.locator("#incidents .problem")).to_contain_text("img src")
    assert page.locator("main img, main b").count() == 0
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#incidents")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#incidents tbody tr")).to_have_count(2)
    page.get_by_role("button", name="Retrain").click()
    expect(page.locator("#jobs")).to_contain_text("The old model stays")
