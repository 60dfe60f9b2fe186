"""Small fictional collections."""

import pytest

from epidesk.desk.topics.definitions import add_topic

OFFERS = [
    "Offer the inspector a cash gift before the audit.",
    "A bribe for the customs officer speeds the permit.",
    "Slip the mayor an envelope of cash for the contract.",
    "The agent paid bribes to the hospital buyer in cash.",
    "Send the official a secret gift of cash for his signature.",
    "Bribing the clerk with cash wins the tender.",
]
CHORES = [
    "Wash the glassware after each experiment.",
    "Water the plants in the lobby on Mondays.",
    "Wipe the benches when the shift ends.",
    "Empty the bins and sweep the floor.",
    "Dust the shelves in the reading room.",
    "Mop the corridor after the shift.",
]
CLOSING = "Thank you for taking this course."


@pytest.fixture
def courses(desk, tmp_path):
    """Six transcripts, each of a chore, an offer and the same closing sentence."""
    folder = tmp_path / "courses"
    folder.mkdir()
    for number, sentences in enumerate(zip(CHORES, OFFERS, strict=True)):
        slides = "".join(f"<slide>{text}</slide>" for text in (*sentences, CLOSING))
        (folder / f"course{number}.xml").write_text(f"<course>{slides}</course>")
    desk.add(folder, collection="courses")
    return folder


@pytest.fixture
def bribery(desk, courses):
    return add_topic(desk, "Bribery", unit="sentences", collections=["courses"], terms=["brib*"])


@pytest.fixture
def item_of(desk):
    """item_of(topic, words) names the one text of a topic that holds these words."""
    from epidesk.desk.topics.results import result_page

    def find(topic, words):
        entries = result_page(desk, topic.key, size=1000).items
        (item,) = [entry.item for entry in entries if words in f"{entry.title}\n{entry.text}"]
        return item

    return find


@pytest.fixture
def reviewed(desk, bribery, item_of):
    """The topic, with a verdict on every offer and every chore."""
    from epidesk.desk.topics.reviewing import judge

    verdicts = [(item_of(bribery, text), text in OFFERS) for text in OFFERS + CHORES]
    for item, relevant in verdicts:
        judge(desk, bribery.key, item, "relevant" if relevant else "irrelevant")
    return bribery


@pytest.fixture
def report():
    """report(id, disease, country, cases, day) is a fictional outbreak report."""

    def make(name, disease, country, cases, day, site="news.example.org"):
        return {
            "id": name,
            "title": f"{disease.capitalize()} outbreak in {country}",
            "text": f"The health ministry of {country} has reported a total of {cases} cases "
            f"of {disease} since the outbreak began.",
            "published": day,
            "url": f"https://{site}/{name}",
        }

    return make
