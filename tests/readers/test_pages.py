import pytest
from readers.making import changed, one, refusal

PARAGRAPHS = [
    "The district hospital has admitted 48 people with typhoid since the floods, a doctor said.",
    "Families have been asked to boil their water and to bring anyone with a fever to a clinic.",
    "Engineers are mending the mains, and tankers will bring water to both towns until then.",
]
PROSE = "".join(f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS)
TEXT = "\n\n".join(PARAGRAPHS)
MENU = "<div>" + " ".join(f'<a href="/{n}">Section {n}</a>' for n in range(12)) + "</div>"


def page(title, body, head=""):
    return f"<html><head><title>{title}</title>{head}</head><body>{body}</body></html>"


def test_an_article_comes_without_its_site():
    article = one("page.html")
    assert (article.title, article.published) == ("Typhoid spreads in Côte Verte", "2024-03-14")
    assert article.url == "https://post.example/health/typhoid"
    assert article.metadata["source"] == "The Harbour Post"
    assert article.text.startswith("The district hospital")
    assert article.text.endswith("nearest clinic at once.")


def test_an_empty_cell_keeps_its_place():
    assert "Town | Cases | Deaths\nAval |  | 2\nAmont | 31 | 0" in one("page.html").text


def test_merged_cells_keep_the_others_in_their_columns():
    html = changed("page.html", "<td>Aval</td><td></td>", '<td rowspan="2" colspan="2">Aval</td>')
    html = html.replace("<td>Amont</td><td>31</td>", "")
    assert "Aval |  | 2\n |  | 0" in one("page.html", html).text


def test_a_line_break_parts_two_words():
    assert "broken\nmains" in one("page.html").text


def test_a_footnote_mark_does_not_join_a_count():
    html = changed("page.html", "48 people", "48<sup>2</sup> people in 5 km<sup>2</sup>")
    assert "48 people in 5 km²" in one("page.html", html).text


def test_the_sites_name_and_todays_date_are_not_the_articles():
    masthead = '<div><h1><a href="/">The Harbour Post</a></h1><p>Monday, 2 June 2025</p></div>'
    post = f"<div><h2>Typhoid spreads</h2><p>By Ana Lind | March 14, 2024 10:15</p>{PROSE}</div>"
    article = one("a.html", page("Typhoid spreads | Harbour Post", masthead + MENU + post))
    assert (article.title, article.published) == ("Typhoid spreads", "2024-03-14")
    assert article.text.endswith(TEXT)


def test_a_page_laid_out_in_a_table_keeps_every_paragraph():
    cell = "<b>Typhoid after floods</b><br>14.03.2024<br><br>" + "<br><br>".join(PARAGRAPHS)
    body = f"<table><tr><td>{MENU}</td><td>{cell}</td></tr></table>"
    article = one("a.html", page("Harbour Post :: Typhoid after floods", body))
    assert (article.title, article.published) == ("Typhoid after floods", "2024-03-14")
    assert article.text.endswith(TEXT)
    assert "Section" not in article.text


@pytest.mark.parametrize("saved_as", ["gb2312", "utf-8"])
def test_a_chinese_page_in_its_declared_encoding_or_saved_anew(saved_as):
    lines = [
        "本市卫生局昨日通报，洪水过后已有四十八人感染伤寒，其中两人死亡。",
        "专家表示，目前疫情总体可控，市民不必恐慌，如有发热应及时就医。",
    ]
    body = (
        f'{MENU}<div class="main"><h1>洪水过后伤寒蔓延</h1><div>2012年01月18日10:15</div>'
        f'<div id="artibody"><p>{lines[0]}</p><p>{lines[1]}</p></div></div>'
        '<div class="foot">版权所有</div>'
    )
    html = page("洪水过后伤寒蔓延_港口网", body, '<meta charset="gb2312">')
    article = one("a.html", html.encode(saved_as))
    assert (article.title, article.published) == ("洪水过后伤寒蔓延", "2012-01-18")
    assert article.text.endswith("\n\n".join(lines))


def test_a_short_notice_comes_without_the_footer():
    body = f'{MENU}<h1>Plague</h1><p>Six herders are ill.</p><div class="footer">Privacy</div>'
    notice = one("a.html", page("Plague", body))
    assert (notice.title, notice.text, notice.published) == ("Plague", "Six herders are ill.", None)


@pytest.mark.parametrize(
    ("address", "id_"),
    [
        ("csr/don/03-may-1999-plague/en/", "03-may-1999-plague-en"),
        ("emergencies/disease-outbreak-news/item/1999-DON9", "1999-DON9"),
    ],
)
def test_a_who_page_has_the_apis_id_and_not_the_date_of_the_site(address, id_):
    rebuilt = '<meta property="article:published_time" content="2021-06-01">'
    html = page("WHO | Plague – Peru", f"<h1>Plague – Peru</h1><p>3 May 1999</p>{PROSE}", rebuilt)
    report = one("a.html", html, url=f"https://www.who.int/{address}")
    assert (report.id, report.title, report.published) == (id_, "Plague – Peru", "1999-05-03")


def test_a_changed_page_keeps_its_id():
    assert one("page.html", changed("page.html", "48", "52")).id == one("page.html").id


def test_a_page_that_a_script_fills_says_so():
    assert "has no text" in refusal("a.html", page("App", "<script>start()</script>"))
