from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epidesk.events.dates.reading import Published
from epidesk.events.language.numerals import read_numeral
from epidesk.events.passage import Passage


def meanings(text, language="en", published=None):
    sentence = Passage("", text, published, [], language).sentences[1]
    return list(sentence.meanings.values())


@given(st.integers(0, 10**9), st.sampled_from(["", ",", ".", " ", "\xa0", "\u202f", "'"]))
def test_digits_in_any_grouping(number, mark):
    assert [found.value for found in meanings(f"{number:,} cases".replace(",", mark))] == [number]


@pytest.mark.parametrize(
    ("language", "words", "value"),
    [
        ("en", "three hundred and forty two", 342),
        ("en", "twenty first", 21),
        ("en", "1.4 million", 1_400_000),
        ("en", "2.5", None),
        ("de", "zweitausenddreihundertvierzehn", 2314),
        ("de", "1,2 millionen", 1_200_000),
        ("fr", "soixante et onze", 71),
        ("fr", "deux cent quatre vingt dix sept", 297),
        ("es", "mil quinientos treinta y dos", 1532),
        ("es", "medio millón", 500_000),
    ],
)
def test_numbers_in_words(language, words, value):
    numeral = read_numeral(words.split(), 0, language)
    assert (numeral.value, numeral.end) == (value, len(words.split()))


@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%d.%m.%Y", "%d %B %Y", "%B %d, %Y", "%d-%b-%Y", "%a %d %b", "%d %B"]
    ),
)
def test_a_date_in_any_spelling(day, spelling):
    published = Published(date.fromordinal(day.toordinal() + 40), is_exact=True)
    assert [found.day for found in meanings(f"As of {day:{spelling}}.", "en", published)] == [day]


@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)))
def test_a_week_stands_for_its_last_day(day):
    year, week, _ = day.isocalendar()
    (found,) = meanings(f"Up to week {week} of {year}.")
    assert found.day == date.fromisocalendar(year, week, 7)
