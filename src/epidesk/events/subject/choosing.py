"""Choose what a report is about: first the disease and the country, then what rests on them."""

from epidesk.events.diseases import Disease, Lexicon, lexicon
from epidesk.events.event import Evidence
from epidesk.events.places import Country, Place, country
from epidesk.events.subject.ending import ending_options
from epidesk.events.subject.model import Pick, SubjectModel, load_model
from epidesk.events.subject.report import Report
from epidesk.events.subject.result import Choice, Subject
from epidesk.events.subject.what import disease_options, subtype_options
from epidesk.events.subject.where import country_options, place_options
from epidesk.events.subject.whether import outbreak_options
from epidesk.events.subject.whom import host_options


def choose_subject(
    title: str,
    text: str,
    *,
    names: Lexicon | None = None,
    language: str | None = None,
    model: SubjectModel | None = None,
) -> Subject:
    """Either part may be empty. A bulletin's section can be given as a report of its own."""
    report = Report(title, text, names or lexicon(), language)
    model = model or load_model()
    what = model["disease"].pick(disease_options(report))
    disease = report.disease_called(what.value)
    nation, place = _choose_where(report, model)
    outbreak = model["outbreak"].pick(outbreak_options(report, disease), what.chance)
    subtype: Choice[str | None] = Choice(None, what.confidence)
    host = subtype
    ended = Choice(False, what.confidence)
    if disease:
        subtype = _as_text(model["subtype"].pick(subtype_options(report, disease), what.chance))
        host = _choose_host(report, model, disease, what)
        code = nation.value.code if nation.value else None
        ended = _as_truth(model["ended"].pick(ending_options(report, disease, code)))
    return Subject(
        outbreak=_as_truth(outbreak),
        disease=Choice(disease, what.confidence, what.source),
        subtype=subtype,
        host=host,
        country=nation,
        place=place,
        ended=ended,
        language=report.language,
        diseases=report.diseases,
        places=report.places,
    )


def _choose_where(
    report: Report, model: SubjectModel
) -> tuple[Choice[Country | None], Choice[Place | None]]:
    where = model["country"].pick(country_options(report))
    if not where.source:
        return Choice(None, where.confidence), Choice(None, where.confidence)
    code = where.source.mention.country
    nation = Choice(country(code), where.confidence, report.evidence_of(where.source))
    within = model["place"].pick(place_options(report, code), where.chance)
    if not within.source:
        return nation, Choice(None, within.confidence)
    evidence = report.evidence_of(within.source)
    return nation, Choice(within.source.mention.place, within.confidence, evidence)


def _choose_host(
    report: Report, model: SubjectModel, disease: Disease, what: Pick[Evidence]
) -> Choice[str | None]:
    host = model["host"].pick(host_options(report, disease), what.chance)
    # Where no word names the host, the disease's name is what implies it.
    return Choice(str(host.value), host.confidence, host.source or what.source)


def _as_text(pick: Pick[Evidence]) -> Choice[str | None]:
    return Choice(str(pick.value) if pick.value else None, pick.confidence, pick.source)


def _as_truth(pick: Pick[Evidence]) -> Choice[bool]:
    return Choice(bool(pick.value), pick.confidence, pick.source)
