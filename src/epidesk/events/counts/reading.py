"""Reads what each number of a sentence counts, from the cues around it."""

from epidesk.events.counts import cue_sets as sets
from epidesk.events.counts.count import STATUSES, Count
from epidesk.events.language.numerals import Numeral
from epidesk.events.passage import Sentence

_IMPLIED = {"a": 1, "no": 0, "both": 2}
_LONGEST_PHRASE = 10
_LONGEST_ASIDE = 30
_LONGEST_CLAUSE = 14
_LABEL_REACH = 28
_YEARS = range(1900, 2100)


def read_counts(sentence: Sentence, language: str) -> list[Count]:
    """Every whole number, stated or implied. Those that are years get the cue "year" instead."""
    counts: list[Count] = []
    for position, cue in enumerate(sentence.cues):
        if cue == "num":
            count = _stated(sentence, position, language, counts[-1] if counts else None)
        elif cue in _IMPLIED:
            count = _implied(sentence, position, language)
        else:
            continue
        if count:
            counts.append(count)
    return counts


def count_at(sentence: Sentence, position: int, value: int, form: str) -> Count:
    token = sentence.tokens[position]
    return Count(value, sentence, position, position + 1, token.start, token.end, form)


def _stated(sentence: Sentence, position: int, language: str, last: Count | None) -> Count | None:
    numeral = sentence.tokens[position].meaning
    if not isinstance(numeral, Numeral) or numeral.value is None:
        return None
    count = count_at(sentence, position, numeral.value, numeral.form)
    _read_phrase(count, language)
    lead = _lead(count)
    if _is_year(count, lead):
        sentence.cues[position] = "year"
        return None
    count.approximate = count.form == "round" or sentence.cue(position - 1) in ("about", "over")
    if _names_or_measures(count, last):
        count.measure = "other"
    elif count.form == "ordinal" and count.head not in (*sets.SINGULAR, "cases", "people"):
        return None
    elif count.measure != "other":
        _read_clause(count, lead, last)
    return count


def _implied(sentence: Sentence, position: int, language: str) -> Count | None:
    """ "A case", "a 40-year-old man", "no deaths", "both patients"."""
    cue = sentence.cues[position]
    count = count_at(sentence, position, _IMPLIED[cue], cue)
    _read_phrase(count, language)
    if cue == "a":
        is_french_case = sentence.tokens[count.stop - 1].word in ("cas", "décès", "mort", "malade")
        is_modifier = sentence.cue(count.stop) in ("rate", "number", "area", "thing")
        if is_modifier or not (count.head in sets.SINGULAR or is_french_case):
            return None
    if count.measure not in ("cases", "deaths", "people", "unknown"):
        return None
    _read_predicate(count)
    if count.measure == "people" and sentence.cue(position - 1) in ("killed", "ill"):
        count.measure, count.basis = sets.VERBS[sentence.cue(position - 1)], "verb"
    _mark_animals(count)
    is_vague = count.measure == "unknown" or (cue == "no" and count.measure == "people")
    return None if is_vague or count.measure == "other" else count


def _read_phrase(count: Count, language: str) -> None:
    """Walks from the number over its modifiers to its noun."""
    sentence, at = count.sentence, _after_aside(count.sentence, count.position + 1)
    qualities: set[str] = set()
    unknown_words = 0
    for _ in range(_LONGEST_PHRASE):
        cue, following = sentence.cue(at), sentence.cue(at + 1)
        if cue in sets.NOUNS and not _modifies(cue, following):
            _take_noun(count, at, qualities, language)
            return
        if cue in sets.QUALITIES:
            qualities.add(cue)
            if not unknown_words:
                count.qualities.add(cue)
                count.stop = at + 1
        elif cue == "animal":
            qualities.add(cue)
        elif cue == "num" and following == "time" and sentence.cue(at + 2) == "age":
            at += 2
        elif cue == "word" and language in ("en", "de") and unknown_words < 2:
            unknown_words += 1
            if language == "en" and sentence.tokens[at].word.endswith("s") and following != "cases":
                break
        elif cue == "of" and at == count.position + 1 and count.form != "a":
            if following in ("the", "these", "they"):
                qualities.add("partitive")
                at += 1
        elif cue == "of_which" and at == count.position + 1 and count.form != "a":
            qualities.add("partitive")
            count.qualities.add("partitive")
        elif cue == "(":
            at = max(at, _after_aside(sentence, at) - 1)
        elif not _joins_modifiers(sentence, at, bool(unknown_words)):
            break
        at += 1
    if unknown_words and sentence.cue(count.position + 1) == "word":
        count.head = "word"


def _modifies(cue: str, following: str) -> bool:
    """ "Poultry workers" are people, "equine cases" are cases and "case contacts" are contacts."""
    if cue in ("animal", "one_person", "group", "nation"):
        return following in sets.NOUNS and following not in ("time", "age", "percent", "area")
    return cue in ("case", "sample") and following in ("contact", "thing")


def _joins_modifiers(sentence: Sentence, at: int, after_unknown: bool) -> bool:
    cue, before = sentence.cue(at), sentence.cue(at - 1)
    if cue in sets.CONJUNCTIONS:
        listed = before in sets.QUALITIES or before in sets.CONJUNCTIONS or before == "disease"
        return listed and sentence.cue(at + 1) in (*sets.QUALITIES, "and", "or", "disease")
    if cue == "reported":
        return not after_unknown and before not in sets.PLACES
    if cue in ("died", "ill", "hospital"):
        return sentence.cue(at + 1) in sets.NOUNS
    return cue in sets.BEFORE_NOUN or cue in sets.NOUNS


def _after_aside(sentence: Sentence, at: int) -> int:
    """The position after brackets that open here, else this one."""
    if sentence.cue(at) == "(" and ")" in (aside := sentence.cues[at : at + _LONGEST_ASIDE]):
        return at + aside.index(")") + 1
    return at


def _take_noun(count: Count, at: int, qualities: set[str], language: str) -> None:
    sentence = count.sentence
    count.head, count.basis = sentence.cues[at], "noun"
    count.measure = sets.NOUNS[count.head]
    if count.measure == "people" and sentence.cue(at - 1) in sets.VERBS:
        count.measure = sets.VERBS[sentence.cue(at - 1)]
    # "Cas confirmés et probables"; in English, "cases confirmed" is read as a predicate.
    while language not in ("en", "de") and count.measure != "other":
        is_listed = sentence.cue(at) in STATUSES and sentence.cue(at + 2) in STATUSES
        step = 2 if is_listed and sentence.cue(at + 1) in sets.CONJUNCTIONS else 1
        if sentence.cue(at + step) not in sets.QUALITIES:
            break
        at += step
        qualities.add(sentence.cues[at])
    count.qualities |= qualities
    if count.measure == "people" and (count.statuses or sentence.cue(at - 1) == "disease"):
        count.measure = "cases"
    if "fatal" in qualities and count.measure in ("cases", "people"):
        count.measure = "deaths"
    count.stop, count.end = at + 1, sentence.tokens[at].end


def _lead(count: Count) -> int:
    """The position of the word before the number and its hedges."""
    at = count.position - 1
    while count.sentence.cue(at) in sets.HEDGES:
        at -= 1
    return at


def _is_year(count: Count, lead: int) -> bool:
    sentence = count.sentence
    token = sentence.tokens[count.position]
    if count.value not in _YEARS or token.end - token.start != 4:
        return False
    before = sentence.cue(lead)
    if before == "of" and sentence.cue(lead - 1) == "total" and count.basis == "noun":
        return False
    if lead < count.position - 1:
        return sentence.cue(lead) == "since"
    if not count.position and not sentence.number and count.basis != "noun":
        return True
    if count.measure in ("cases", "deaths", "people", "animals", "samples"):
        return before in ("in", "since", "during", "time") or count.head in sets.SINGULAR
    is_linked = before in ("to", "at") and sentence.cue(lead - 1) != "year"
    told = {"rose", "number"}.intersection(sentence.cues[max(0, lead - _LABEL_REACH) : lead + 1])
    return not (count.statuses or before in (":", "rose") or (is_linked and told))


def _names_or_measures(count: Count, last: Count | None) -> bool:
    """Whether it is an age, a price, a rate's base or part of a name such as "figure 2"."""
    sentence, at = count.sentence, count.position
    before, after = sentence.cue(at - 1), sentence.cue(at + 1)
    following = [
        cue for cue in sentence.cues[count.stop : count.stop + 5] if cue not in ("of", "disease")
    ]
    is_rate = following[:1] == ["each"] or following[:3] in (
        ["for", "num", "thing"],
        ["by", "each", "num"],
    )
    if before in ("currency", "each") or is_rate:
        return True
    if count.basis == "noun":
        return False
    if before in ("label", "age", "under", "case", "disease") or after == "percent":
        return True
    if before in ("of", "between", "over", "from", "is") and sentence.cue(at - 2) in (
        "age",
        "rate",
    ):
        return True
    if after in ("to", "mark", "and", "or") and sentence.cue(at + 2) == "num":
        return sets.NOUNS.get(sentence.cue(at + 3)) == "other" and after != "and"
    is_listed = before in ("to", "mark", "and") and last is not None and last.position == at - 2
    return is_listed and last is not None and last.measure == "other"


def _read_clause(count: Count, lead: int, last: Count | None) -> None:
    sentence = count.sentence
    before = sentence.cue(lead)
    if before == "total" or (
        before in ("of", "to", "is", ":") and sentence.cue(lead - 1) == "total"
    ):
        count.qualities.add("total")
    is_free = not last or last.stop <= lead
    if is_free and (before == "new" or (before == "confirmed" and not count.statuses)):
        count.qualities.add(before)
    verb = sentence.cue(lead - 1) if before == "new" else before
    is_open = count.measure == "people" or (count.measure, count.head) == ("unknown", "none")
    if is_open and verb in ("killed", "ill", "died", "watched", "hospital"):
        count.measure, count.basis = sets.VERBS[verb], "verb"
    elif count.basis == "none" and count.head == "none" and _is_linked(sentence, lead):
        _read_label(count, lead, last)
    if last and _is_whole(count, last) and last.measure != "other":
        count.qualities.add("whole")
        if count.measure in ("animals", "samples"):
            last.measure = "animals" if "animal" in count.qualities else count.measure
    elif count.basis not in ("verb", "label") and count.measure != "animals":
        _read_predicate(count)
    if count.measure == "people" and count.predicate == "none":
        _read_earlier_verb(count, lead, last)
    if count.basis in ("none", "status") and count.head == "none" and count.predicate != "ill":
        _inherit(count, last)
    _mark_animals(count)


def _is_linked(sentence: Sentence, lead: int) -> bool:
    before = sentence.cue(lead)
    return before in sets.LINKS or (
        before == "of" and sentence.cue(lead - 1) in ("total", "deaths")
    )


def _read_label(count: Count, lead: int, last: Count | None) -> None:
    """ "The number of confirmed cases has risen to 9", "Deaths: 9"."""
    sentence = count.sentence
    is_rise = last is not None and last.position == lead - 1 and last.basis != "noun"
    floor = max(lead - _LABEL_REACH, last.stop if last and not is_rise else 0)
    cues = sentence.cues[floor : lead + 1]
    if "but" in cues or ";" in cues:
        cues = cues[max(at for at, cue in enumerate(cues) if cue in ("but", ";")) :]
    telling = [cue for cue in cues if cue in _LABELS]
    if not telling:
        count.qualities |= {"total"}.intersection(cues)
        return
    nouns = [cue for cue in telling if cue in ("cases", "deaths", "contact", "rate", "animal")]
    count.head = "died" if "died" in telling else (nouns or telling)[-1]
    start = max(0, cues.index(count.head) - 5)
    count.qualities |= sets.QUALITIES.intersection(cues[start:]) - {"past"}
    count.measure = sets.NOUNS.get(count.head) or sets.VERBS.get(count.head) or "other"
    count.basis = "label"
    if pair := _paired_nouns(cues):
        count.head, count.measure = pair[0], sets.NOUNS[pair[0]]
        count.qualities.add("first_of_pair")
    if count.measure == "cases" and "fatal" in count.qualities:
        count.measure = "deaths"


def _paired_nouns(cues: list[str]) -> tuple[str, str] | None:
    """ "The numbers of cases and deaths are 19 and 5"."""
    for first, joint, second in zip(cues, cues[1:], cues[2:], strict=False):
        if joint in ("and", "or") and {first, second} == {"cases", "deaths"}:
            return first, second
    return None


_LABELS = {*sets.VERBS, "case", "cases", "death", "deaths", "contact", "sample", "rate", "animal"}


def _read_predicate(count: Count) -> None:
    """ "Nine of the patients have died", "nine tested positive"."""
    sentence = count.sentence
    at = _after_aside(sentence, count.position + 1 if count.basis == "none" else count.stop)
    if sentence.cues[at : at + 3] in (["of", "num", "time"], ["age", "of", "num"]):  # "de 58 ans"
        at += 3
    if sentence.cue(at) == "," and sentence.cue(at + 1) in ("word", "including", "age"):
        aside = sentence.cues[at + 1 : at + _LONGEST_CLAUSE]
        at += aside.index(",") + 2 if "," in aside and count.measure == "people" else 0
    clause = []
    at = _after_whole(sentence, at) if at == count.position + 1 else at
    for cue in sentence.cues[at : at + _LONGEST_CLAUSE]:
        if cue in sets.CLAUSE_ENDS:
            break
        clause.append(cue)
    if (
        count.measure == "people"
        and "contact" in clause[:5]
        and "with" not in sentence.cues[at : at + 8]
    ):
        count.measure = "other"
    if count.measure == "people" and clause[:2] in (["is", "disease"], ["with", "disease"]):
        clause.insert(0, "ill")
    verbs = [cue for cue in clause if cue in sets.VERBS]
    if not verbs or "not" in clause[: clause.index(verbs[0])]:
        return
    decisive = [cue for cue in verbs[:2] if cue in ("died", "fatal", "negative")]
    if verbs[0] in ("tested", "ill"):
        decisive += [cue for cue in verbs[1:2] if cue == "confirmed"]
    count.predicate = (decisive or verbs)[0]
    if count.predicate in STATUSES and not count.statuses:
        count.qualities.add(count.predicate)
    measure = sets.VERBS[count.predicate]
    if count.measure == "people" or (count.measure == "unknown" and count.head == "none"):
        is_status = count.measure == "unknown" and count.stop > count.position + 1
        count.measure, count.basis = measure, "status" if is_status else "predicate"
    elif count.measure == "unknown" and clause.index(count.predicate) < 6 and count.form != "a":
        count.measure, count.basis = measure, "unknown_noun"  # "Nine picnickers fell ill"
    elif count.measure == "cases" and measure == "deaths" and clause.index(count.predicate) < 5:
        count.measure, count.basis = measure, "predicate"


def _after_whole(sentence: Sentence, at: int) -> int:
    """In "two of the six have died" and "two of whom died", the verb is about the two."""
    if sentence.cue(at) == "of_which":
        return at + 1 + (sentence.cue(at + 1) == "num")
    if sentence.cue(at) in ("of", "among"):
        whole = at + 1 + (sentence.cue(at + 1) in ("the", "these"))
        return whole + 1 if sentence.cue(whole) == "num" else at
    return at


def _is_whole(count: Count, last: Count | None) -> bool:
    if not last or count.position - last.stop > 3:
        return False
    between = count.sentence.cues[last.stop : count.position]
    is_bare = last.head == "none" or between[:1] == ["among"]
    return is_bare and between[:1] in (["of"], ["of_which"], ["among"])


def _read_earlier_verb(count: Count, lead: int, last: Count | None) -> None:
    """ "The deaths of nine people", "gestorben sind bisher neun Menschen"."""
    for cue in reversed(count.sentence.cues[max(lead - 5, last.stop if last else 0) : lead + 1]):
        if cue in ("died", "killed", "death", "deaths", "ill", "cases", "confirmed"):
            count.measure, count.basis = "deaths" if cue in sets.DYING else "cases", "verb"
            return


def _inherit(count: Count, last: Count | None) -> None:
    """A bare number counts what the one before it does: "9 deaths in Kano and 4 in Lagos"."""
    sentence, at = count.sentence, count.position
    if not last or last.measure == "other":
        return
    is_bracketed = (sentence.cue(at - 1), sentence.cue(at + 1)) == ("(", ")")
    if "first_of_pair" in last.qualities and sentence.cue(at - 1) in ("and", "or"):
        count.measure, count.basis = "deaths" if last.measure == "cases" else "cases", "label"
    elif is_bracketed and last.position == at - 2:  # "Benin: 424 (56)" gives cases (deaths).
        count.measure, count.basis = "deaths", "pair"
    elif last.basis != "pair" and (count.basis == "none" or last.measure in ("deaths", "animals")):
        is_part = count.basis == "status" and sentence.cue(at - 1) not in ("(", "and", ",")
        if (
            not is_part and "total" not in count.qualities - last.qualities
        ) or count.basis == "none":
            count.measure, count.basis = last.measure, "inherited"


def _mark_animals(count: Count) -> None:
    """ "Equine cases" and "cases of anthrax in cattle" are not human ones."""
    if count.measure not in ("cases", "deaths") or "human" in count.qualities:
        return
    sentence = count.sentence
    if count.head in sets.PEOPLE:
        count.qualities.add("of_people")
        return
    if "animal" in count.qualities:
        count.measure = "animals"
    preposition = ""
    for at in range(count.stop, min(count.stop + _LONGEST_PHRASE, len(sentence.cues))):
        cue = sentence.cues[at]
        if cue == "animal" and preposition and sentence.cue(at + 1) not in sets.PEOPLE:
            count.measure = "animals"
        elif cue in sets.PEOPLE and preposition:
            count.qualities.add("of_people")
            return
        elif cue in ("in", "among", "at", "of", "between"):
            preposition = cue
        elif cue not in _BEFORE_HOST or (cue == "word" and sentence.cue(at + 1) != "animal"):
            return


_BEFORE_HOST = {"disease", "infection", "word", "ill", "the", "a", "is", "reported", "confirmed"}
