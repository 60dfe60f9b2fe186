import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epidesk.text.sentences import sentence_spans


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(text)]


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Ade saw 1.5 million people.¦ The U.S. Navy helped.¦ It was E. coli.",
        "They flew to the U.S.¦ The rest stayed.",
        "Stand am 3. Mai 2024.¦ Es gab ca. 40 Fälle.",
        "See Fig. 2 and Jan. 5.¦ 12 people died.",
        "Situation at a glance¦On 3 May nine fell ill.¦Two died.",
        'She said "Stop."¦ Nobody did!¦ Why?',
        "Update¦\nTotal cases: 7¦\nDeaths: 3¦\n- one item¦\n- another",
        "Province | Cases¦\nnorth | 4¦\nsouth | 5",
        "A heading¦\r\n\r\nand a paragraph",
        "1. Wash hands.¦\n2. Boil water.",
        "疫情扩大。¦三人死亡。",
    ],
)
def test_splits_at_the_marks(marked):
    assert sentences(marked.replace("¦", "")) == [part.strip() for part in marked.split("¦")]


@pytest.mark.parametrize("width", range(50, 90, 3))
def test_wrapping_changes_nothing(width):
    text = (
        "The Ministry of Health of North Arland reported 412 cases between 3 March and 9 April "
        "2024 in Upper Vale, Lower Vale and Port Ellis. Officials from Health Aid International "
        "visited 14 villages on Monday and counted 31 deaths."
    )
    wrapped = sentences(textwrap.fill(text, width))
    assert [sentence.replace("\n", " ") for sentence in wrapped] == sentences(text)


@given(st.text(alphabet='aB3 .!\n\r\t:-。"') | st.text())
def test_spans_are_ordered_trimmed_and_lose_nothing(text):
    pieces = sentences(text)
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())
