"""The labelled reports that the event choosers learn from, and which of them are held out."""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from train_events_fiction import fictional_reports

from epidesk.events.diseases import lexicon
from epidesk.events.figures import CHOSEN_FIELDS
from epidesk.events.study import Study, study
from epidesk.events.subject import SubjectModel
from epidesk.events.teaching import Labelled

SETS = ("who_georgetown", "who_model_labelled", "news_model_labelled")
HELD_OUT_YEARS = {"1998", "2002", "2005", "2010", "2015", "2023"}
OWN_LABELS = Path(__file__).with_name("train_events_labels.jsonl")
# Georgetown's labels never say "not stated", so those that can weigh more.
WEIGHTS = dict(zip(SETS, (1, 1.5, 2), strict=True)) | {"fictional": 0.35}
# A row that names one country is weak evidence that the others' counts are no events.
UNLISTED_COUNTRY_WEIGHT = 0.3

Report = dict[str, Any]


@dataclass(frozen=True)
class Row:
    id: str
    # The year of a WHO report, else a share of the news; empty for a fictional report.
    group: str
    study: Study
    outbreaks: list[Labelled]


def read_set(data: Path, name: str) -> list[Report]:
    folder = data / ("ranking/news" if name in ("daniel", "padiweb") else "events")
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [{"title": "", "published": None, "set": name} | json.loads(line) for line in lines]


def is_held_out(report: Report) -> bool:
    if report["set"].startswith("who"):
        return report["published"][:4] in HELD_OUT_YEARS
    return zlib.crc32(report["id"].encode()) % 3 == 0


def labelled_reports(data: Path, without_held_out: bool) -> list[Report]:
    """Each report once. Where two sets label a field, the later one in SETS has the say."""
    reports: dict[str, Report] = {}
    for name in SETS:
        for report in read_set(data, name):
            earlier = reports.get(report["id"], {}).get("gold", {})
            reports[report["id"]] = report | {"gold": earlier | report["gold"]}
    for report in own_labelled(data):
        earlier = reports.get(report["id"], {}).get("gold", {})
        reports[report["id"]] = report | {"gold": earlier | report["own"]}
    kept = [
        r for r in reports.values() if not (without_held_out and is_scored(r) and is_held_out(r))
    ]
    return kept + fictional_reports()


def is_scored(report: Report) -> bool:
    return report["set"] in SETS


def own_labelled(data: Path) -> Iterator[Report]:
    """Model-labelled for this project. None of them is a held-out row."""
    labels = [json.loads(line) for line in OWN_LABELS.read_text("utf-8").splitlines()]
    for name in sorted({label["set"] for label in labels}):
        reports = {report["id"]: report for report in read_set(data, name)}
        yield from (
            reports[each["id"]] | {"own": each["gold"]} for each in labels if each["set"] == name
        )


def labelled_rows(
    data: Path, without_held_out: bool, model: SubjectModel | None = None
) -> list[Row]:
    reports = labelled_reports(data, without_held_out)
    return [row_of(report, study_report(report, model)) for report in reports if teaches(report)]


def teaches(report: Report) -> bool:
    return not report["gold"].keys().isdisjoint([*CHOSEN_FIELDS, "per_country"])


def study_report(report: Report, model: SubjectModel | None) -> Study:
    return study(report["text"], report["title"], report["published"], lexicon(), model)


def row_of(report: Report, found: Study) -> Row:
    if report["set"].startswith("who"):
        group = report["published"][:4]
    else:
        group = f"news {zlib.crc32(report['id'].encode()) // 3 % 3}"
    outbreaks = list(_outbreaks(report, found))
    return Row(report["id"], "" if report["set"] == "fictional" else group, found, outbreaks)


def _outbreaks(report: Report, found: Study) -> Iterator[Labelled]:
    gold, key = report["gold"], found.focus
    countries = gold.get("country", [])
    by_country = gold.get("per_country", {})
    if len(countries) == 1:
        key = key._replace(country=countries[0])
    known = {field: gold[field] or [None] for field in CHOSEN_FIELDS if field in gold}
    if report["set"] == SETS[0] and "own" not in report and len(known.get("cases", ())) > 1:
        # Georgetown's rows accept the largest kind of case too, but the sum is what is wanted.
        stated = {count.value for count in found.survey.counts}.intersection(known["cases"])
        known["cases"] = [max(stated)] if stated else known["cases"]
    if key.country in by_country:
        known.setdefault("cases", by_country[key.country])
    yield Labelled(found, key, known, 1 if "own" in report else WEIGHTS[report["set"]])
    for country in found.survey.countries:
        if country != key.country and (by_country or (countries and country not in countries)):
            focus = key._replace(country=country, is_key=False)
            cases = by_country.get(country, [None])
            if country in by_country or country not in countries:
                weight = WEIGHTS.get(report["set"], 1) if by_country else UNLISTED_COUNTRY_WEIGHT
                yield Labelled(found, focus, {"cases": cases}, weight)
