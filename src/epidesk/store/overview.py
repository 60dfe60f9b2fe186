"""Outbreaks and numbers of reports, under the filters of the event table."""

from epidesk.store.database import Connection
from epidesk.store.event_table import TABLES, EventFilter, conditions
from epidesk.store.outbreaks import Outbreak, outbreak_from


def _matching(wanted: EventFilter) -> tuple[str, dict[str, object]]:
    where, values = conditions(wanted)
    if not values:
        return "reports > 0", values
    return f"reports > 0 AND key IN (SELECT e.outbreak FROM {TABLES} WHERE {where})", values


def count_outbreaks(db: Connection, wanted: EventFilter) -> int:
    where, values = _matching(wanted)
    return int(db.execute(f"SELECT count(*) FROM outbreaks WHERE {where}", values).fetchone()[0])


def outbreaks(db: Connection, wanted: EventFilter, limit: int, offset: int) -> list[Outbreak]:
    """Those with a matching event, the last reported first."""
    where, values = _matching(wanted)
    rows = db.execute(
        f"SELECT * FROM outbreaks WHERE {where} ORDER BY last DESC, key DESC"
        " LIMIT :limit OFFSET :offset",
        values | {"limit": limit, "offset": offset},
    )
    return [outbreak_from(row) for row in rows]


def neighbours(db: Connection, outbreak: Outbreak, limit: int) -> list[Outbreak]:
    """Those that it is likeliest to be one with: the same disease or country, near in time."""
    rows = db.execute(
        """
        SELECT * FROM outbreaks
        WHERE reports > 0 AND key != :key AND (disease = :disease OR country = :country)
        ORDER BY max(0, julianday(first) - julianday(:last), julianday(:first) - julianday(last))
            + 365 * (disease != :disease) + 730 * (country != :country)
        LIMIT :limit
        """,
        {name: getattr(outbreak, name) for name in ("key", "disease", "country", "first", "last")}
        | {"limit": limit},
    )
    return [outbreak_from(row) for row in rows]


def events_by_country(db: Connection, wanted: EventFilter) -> dict[str, int]:
    return _tally(db, wanted, "e.country")


def events_by_day(db: Connection, wanted: EventFilter) -> dict[str, int]:
    """By the date that the filter bounds. Some are known only to the year or month."""
    return _tally(
        db, wanted, "substr(d.added, 1, 10)" if wanted.dates == "added" else f"e.{wanted.dates}"
    )


def _tally(db: Connection, wanted: EventFilter, value: str) -> dict[str, int]:
    where, values = conditions(wanted)
    query = f"SELECT {value}, count(*) FROM {TABLES} WHERE {where} AND {value} NOT NULL GROUP BY 1"
    return dict(map(tuple, db.execute(query, values)))
