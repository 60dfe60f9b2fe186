import pytest
from readers.making import one, refusal

SPOKEN = "Never pay an official to speed up a permit.\n\nReport a gift from a café owner."


@pytest.mark.parametrize("name", ["talk.srt", "talk.vtt"])
def test_subtitles_join_into_sentences_that_keep_their_times(name):
    talk = one(name)
    assert (talk.title, talk.text, talk.metadata["file"]) == ("talk", SPOKEN, name)
    assert talk.metadata["positions"] == [[0, "00:00:01"], [22, "00:00:03"], [45, "00:01:10"]]


def test_rolling_captions_say_each_line_once():
    cues = "00:01.000 --> 00:02.000\nnever pay\n\n00:02.000 --> 00:03.000\nnever pay\nan official"
    assert one("a.vtt", f"WEBVTT\n\n{cues}").text == "never pay an official"


def test_xml_keeps_the_path_to_each_passage():
    course = one("course.xml")
    assert (course.title, course.text) == ("Gifts and favours", f"Gifts and favours\n\n{SPOKEN}")
    start, path = course.metadata["positions"][-1]
    assert course.text[start:] == "Report a gift from a café owner."
    assert path == "/course/slide[2]/narration"


@pytest.mark.parametrize(
    "xml",
    [
        '<talk><text start="1">Never pay</text><text start="3">an official.</text></talk>',
        '<tt xmlns="urn:tt"><p begin="1s">Never pay<br/>an official.</p></tt>',
        "<talk><s><w>Never</w><w>pay</w><w>an</w><w>official</w><w>.</w></s></talk>",
        '<course><slide id="s 1" narration="Never pay an official."/></course>',
        "<course><![CDATA[Never&nbsp;pay <b>an</b> official.]]></course>",
    ],
)
def test_any_xml_with_text_in_it(xml):
    assert one("a.xml", xml).text == "Never pay an official."


def test_xml_without_text_says_so():
    assert "holds no text" in refusal("a.xml", '<course><slide id="1"/></course>')
