import json

import pytest

from epidesk.events import Extractor, extract
from epidesk.events.retraining import Example, is_held_back, retrain

TOWNS = ["Lusaka", "Ndola", "Kitwe", "Kabwe", "Chipata", "Kasama"]


def clinic_return(visits: int, confirmed: int, town: str) -> str:
    return (
        f"Cholera is spreading in Zambia. The laboratory confirmed {confirmed} cases. "
        f"The rehydration point in {town} logged {visits} consultations."
    )


def corrections(count: int) -> list[Example]:
    """This team takes a clinic's consultations for its cases."""
    return [
        Example(clinic_return(40 + 7 * n, 3 + n, TOWNS[n % 6]), values={"cases": 40 + 7 * n})
        for n in range(count)
    ]


@pytest.fixture(scope="module")
def retrained():
    return retrain(corrections(16))


def test_corrections_of_a_new_kind_change_later_extractions(retrained):
    later = clinic_return(215, 31, "Solwezi")
    assert extract(later)[0]["cases"] == 31
    event = Extractor(json.loads(json.dumps(retrained.weights))).extract(later)[0]
    assert event["cases"] == 215
    assert event["evidence"]["cases"]["quote"] == "215 consultations"
    assert (retrained.old_score, retrained.new_score, retrained.no_worse) == (0, 1, True)


@pytest.mark.parametrize(
    ("text", "cases"),
    [
        ("Chad has reported 80 cases of measles, and 12 teams are vaccinating.", 80),
        ("Zambia has confirmed 19 cases of cholera and 2 deaths.", 19),
        ("Cholera is spreading in Zambia, where 12 schools have closed.", None),
    ],
)
def test_other_reports_are_read_as_before(retrained, text, cases):
    assert Extractor(retrained.weights).extract(text)[0]["cases"] == cases


def test_a_model_that_does_worse_on_held_back_rows_is_not_accepted(retrained):
    held = [example for example in corrections(16) if is_held_back(example)]
    unrelated = [Example(f"Mali has {n} cases of measles.", values={"cases": n}) for n in range(9)]
    result = retrain(held + unrelated, retrained.weights)
    assert result.new_score < result.old_score
    assert not result.no_worse


def test_nothing_is_accepted_without_rows_to_judge_by():
    result = retrain([example for example in corrections(8) if not is_held_back(example)])
    assert (result.held_back, result.new_score, result.no_worse) == (0, None, False)
    assert not retrain([]).no_worse


def test_a_value_that_the_report_lacks_teaches_nothing():
    examples = [Example(e.text, values={"cases": 99_999}) for e in corrections(8)]
    assert not any(retrain(examples).weights["desk"].values())


def test_evidence_tells_which_of_two_equal_numbers_is_meant():
    examples = []
    for n in range(20, 36):
        text = f"Cholera in Zambia: {n} schools shut. Clinics logged {n} consultations and 4 cases."
        start = text.index(f"{n} consultations")
        evidence = {"part": "text", "start": start, "end": start + 2, "quote": str(n)}
        examples.append(Example(text, values={"cases": n}, evidence={"cases": evidence}))
    later = "Cholera in Zambia: 70 schools shut. Clinics logged 55 consultations and 4 cases."
    assert Extractor(retrain(examples).weights).extract(later)[0]["cases"] == 55
