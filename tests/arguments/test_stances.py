"""Every claim here is fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epidesk.arguments import stance
from epidesk.arguments.stance_words import TAGGED_WORDS
from epidesk.errors import EpiDeskError

GOOD, BAD, SAME = "favourable", "unfavourable", "no difference"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Zorvatinib reduced mortality.", GOOD),
        ("Zorvatinib prolonged survival without more bleeding.", GOOD),
        ("Zorvatinib was well tolerated.", GOOD),
        ("Pain was worse with placebo than with zorvatinib.", GOOD),
        ("Zorvatinib increased mortality.", BAD),
        ("Zorvatinib reduced survival.", BAD),
        ("Zorvatinib produces nausea.", BAD),
        ("Zorvatinib cannot be recommended.", BAD),
        ("Zorvatinib did not improve survival.", SAME),
        ("Zorvatinib was as effective as quelomab.", SAME),
        ("The arms did not differ.", SAME),
        ("Zorvatinib improved survival but increased bleeding.", None),
        ("Whether zorvatinib improves survival is unknown.", None),
        ("Larger trials of its benefit are needed.", None),
        ("Zorvatinib raised levels of marker Q.", None),
        ("Bleeding was more common with zorvatinib.", BAD),
        ("Zorvatinib was associated with a higher risk of stroke.", BAD),
        ("Zorvatinib should be avoided in children.", BAD),
        ("With zorvatinib, surgery could be avoided.", None),
        ("Zorvatinib gave greater pain reduction.", None),
        ("Patients at increased risk of stroke were hard to enrol.", None),
        ("Older patients had more pain.", None),
        ("This matters because marshpox causes seizures.", None),
        ("The harmful effects of zorvatinib are discussed.", None),
        ("Future work may improve survival.", None),
        ("Clinics should offer better advice.", None),
        ("Fever was similar in both arms, but marker Q was higher with zorvatinib.", None),
        ("There were no side effects.", None),
        ("Zorvatinib had no adverse effect on sleep.", SAME),
        ("Zorvatinib can be considered equivalent to quelomab.", SAME),
        ("", None),
    ],
)
def test_stance_on_the_main_subject(claim, expected):
    assert stance(claim) == expected
    assert stance(claim.upper()) == expected


@pytest.mark.parametrize(
    ("claim", "term", "expected"),
    [
        ("Zorvatinib was superior to quelomab.", "Zorvatinib", GOOD),
        ("Zorvatinib was superior to quelomab.", "quelomab", BAD),
        ("Zorvatinib caused more bleeding than quelomab.", "quelomab", GOOD),
        ("Zorvatinib was as effective as quelomab.", "quelomab", SAME),
        ("Zorvatinib, but not quelomab, reduced pain.", "quelomab", SAME),
        ("Zorvatinib (ZVB) reduced pain.", "ZVB", GOOD),
        ("Zorvatinib prevents quelomab-induced nausea.", "quelomab", BAD),
        ("Zorvatinib reduced pain in patients with marshpox.", "marshpox", None),
        ("Zorvatinib reduced pain.", "pain", None),
        ("Zorvatinib resistance increased mortality.", "Zorvatinib", None),
        ("Zorvatinib resistance increased mortality.", "Zorvatinib resistance", BAD),
        ("Zorvatinib-resistant marshpox increased mortality.", "Zorvatinib", None),
        ("Resistance to zorvatinib increased mortality.", "zorvatinib", None),
        ("Zorvatinib plasma concentrations were similar.", "Zorvatinib", None),
        ("Serum levels of zorvatinib did not differ.", "zorvatinib", None),
        ("Zorvatinib receptor blockers reduced pain.", "Zorvatinib", GOOD),
        ("Quelomab as an adjunct to zorvatinib causes nausea.", "zorvatinib", None),
        ("Quelomab was superior to placebo and as good as zorvatinib.", "zorvatinib", None),
    ],
)
def test_stance_on_a_term(claim, term, expected):
    start = claim.index(term)
    assert stance(claim, (start, start + len(term))) == expected


@pytest.mark.parametrize("about", [(-1, 2), (3, 3), (4, 2), (0, 99)])
def test_a_term_outside_the_claim_is_refused(about):
    with pytest.raises(EpiDeskError, match="not inside the claim"):
        stance("It helped.", about)


known = [word.replace("_", " ") for words in TAGGED_WORDS.values() for word in words.split()]
words = st.sampled_from(known) | st.sampled_from(["not", "but", "(", ")", "-", ","]) | st.text()


@given(st.lists(words, max_size=20).map(" ".join).filter(bool), st.data())
def test_any_span_of_any_text_gets_an_answer(claim, data):
    start = data.draw(st.integers(0, len(claim) - 1))
    end = data.draw(st.integers(start + 1, len(claim)))
    assert stance(claim, (start, end)) in (GOOD, BAD, SAME, None)
    assert stance(f"  {claim}\n", (start + 2, end + 2)) == stance(claim, (start, end))
    assert stance(f"  {claim}\n") == stance(claim)
