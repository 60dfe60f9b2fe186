"""Replay the WHO reports in date order through the real rules, and count the alerts.

python benchmarks/alerts.py $DATA [--terms-from YEAR]
"""

import argparse
import gzip
import json
import time
from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from epidesk.desk.alerts.delivery import send_due
from epidesk.desk.alerts.raising import raise_alerts
from epidesk.desk.alerts.reading import alert_page
from epidesk.desk.alerts.rules import add_rule, list_rules
from epidesk.desk.collecting.intake import Intake
from epidesk.desk.terms import refresh_terms
from epidesk.desk.topics.relevance import refresh_relevance
from epidesk.desk.workspace import Workspace
from epidesk.document import Document

# These years are loaded in one go, as an archive.
FIRST_YEAR = "2000"
IDLE_CALLS = 200


class MovedDesk(Workspace):
    day = f"{FIRST_YEAR}-01-10"

    def now(self):
        return f"{self.day}T12:00:00+00:00"


def reports_by_day(data):
    by_day = defaultdict(list)
    with gzip.open(data / "events" / "who_georgetown.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            fields = (row[name] for name in ("id", "title", "text", "published", "url"))
            by_day[row["published"]].append(Document(*fields))
    return dict(sorted(by_day.items()))


def replay(desk, by_day, terms_from):
    for day, reports in by_day.items():
        is_new_month = day[:7] != desk.day[:7]
        desk.day = day
        Intake(desk).take(reports)
        refresh_relevance(desk)
        if day >= terms_from and is_new_month:
            refresh_terms(desk)
        raise_alerts(desk)


def weeks_covered(days):
    """The Mondays of the years that the data holds, up to its last report."""
    years, first = {day[:4] for day in days}, date.fromisoformat(f"{min(days)[:4]}-01-01")
    span = (first + timedelta(n) for n in range((date.fromisoformat(max(days)) - first).days + 1))
    return {monday(day.isoformat()) for day in span if str(day.year) in years}


def monday(day):
    parsed = date.fromisoformat(day[:10])
    return parsed - timedelta(parsed.weekday())


def print_row(name, days, weeks):
    counts = Counter(map(monday, days))
    weekly = [counts[week] for week in weeks]
    silent = weekly.count(0) / len(weekly)
    print(
        f"| {name} | {sum(weekly):,} | {sum(weekly) / len(weekly):.2f} | {median(weekly):g} "
        f"| {max(weekly)} | {silent:.0%} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--terms-from", default="2020", help="List terms monthly from this year.")
    parser.add_argument("--save", type=Path, help="Write the alerts to this file.")
    options = parser.parse_args()
    by_day = reports_by_day(options.data)
    live = {day: reports for day, reports in by_day.items() if day >= FIRST_YEAR}
    with TemporaryDirectory() as folder:
        desk = MovedDesk(folder)
        usual = {rule.key for rule in list_rules(desk) if rule.kind != "term"}
        add_rule(desk, "unusual", {"days": 7}, "Unusual number, by the week")
        add_rule(desk, "search", {"query": "Ebola OR Marburg"})
        add_rule(desk, "topic", {"topic": "Inbox"})
        archive = [report for day in by_day if day not in live for report in by_day[day]]
        Intake(desk).take(archive)
        print(f"The archive of {len(archive)} reports raised {raise_alerts(desk)} alerts")
        replay(desk, live, options.terms_from)
        alerts, rules = alert_page(desk, size=10**6).items, list_rules(desk)
        began = time.process_time()
        for _ in range(IDLE_CALLS):
            send_due(desk)
        idle = (time.process_time() - began) / IDLE_CALLS
    weeks = weeks_covered(live)
    term_weeks = weeks_covered([day for day in live if day >= options.terms_from])
    print(f"{len(weeks)} weeks; {len(term_weeks)} for terms")
    print("| | In all | Mean a week | Median | Most | Weeks with none |\n|---|---|---|---|---|---|")
    print_row("Reports", [day for day in live for _ in live[day]], weeks)
    for rule in rules:
        days = [alert.raised for alert in alerts if alert.rule == rule.key]
        print_row(rule.name, days, term_weeks if rule.kind == "term" else weeks)
    print_row("The usual rules on events", [a.raised for a in alerts if a.rule in usual], weeks)
    print("Rules that failed:", [rule.name for rule in rules if rule.last_error])
    print(f"Idle chore: {idle * 1000:.1f} CPU ms; all: {time.process_time():.0f} CPU s")
    if options.save:
        lines = (
            json.dumps(
                [a.raised[:10], a.rule_name, a.title, a.reason, [p.quote for p in a.evidence]]
            )
            for a in reversed(alerts)
        )
        options.save.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
