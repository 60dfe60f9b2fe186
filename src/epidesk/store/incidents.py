"""Incident sheets, their rows, and the reports that the rows link to."""

from epidesk.store.database import Connection


def linked_documents(db: Connection) -> list[int]:
    """The keys of the reports that some row links to, whenever they were added."""
    query = "SELECT DISTINCT document FROM incident_reports WHERE document IS NOT NULL ORDER BY 1"
    return [row[0] for row in db.execute(query)]
