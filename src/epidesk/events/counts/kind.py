"""Whether a number of cases is a running total or only what is new."""

from epidesk.events.counts.count import Count
from epidesk.events.counts.survey import Survey
from epidesk.events.event import CasesKind

_RUNNING = {"so_far", "this_year", "start", "as_of", "since"}


def cases_kind(cases: Count, survey: Survey) -> CasesKind:
    alike = [c for c in survey.counts if c.value == cases.value and c.measure == cases.measure]
    cues = survey.cues(cases.sentence)
    is_new = any("new" in count.qualities for count in [cases, *cases.parts])
    if is_new or cases.form == "ordinal":
        return "new" if is_new else "cumulative"
    is_running = not cues.isdisjoint(_RUNNING)
    if "recent" in cues and not is_running and "total" not in cases.qualities:
        return "new"
    if is_running and "recent" not in cues:
        return "cumulative"
    if any("new" in count.qualities and not survey.is_past(count) for count in alike):
        return "new"
    return "new" if _is_instalment(cases, survey) else "cumulative"


def _is_instalment(cases: Count, survey: Survey) -> bool:
    """Notices such as those on MERS give a period's cases, and then a far larger sum since years."""
    if cases.when and cases.when.kind == "week":
        return "total" not in cases.qualities and "from" not in survey.cues(cases.sentence)
    is_notified = cases.when is not None or cases.value < 3
    return (
        is_notified
        and "outbreak" not in survey.cues(cases.sentence)
        and any(
            count.measure == "cases"
            and count.value > 5 * cases.value
            and survey.is_worldwide(count)
            and "confirmed" in count.qualities
            for count in survey.counts
        )
    )
