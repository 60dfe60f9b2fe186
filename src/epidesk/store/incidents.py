"""Incident sheets, their rows, and the reports that the rows link to."""

from epidesk.store.database import Connection


def linked_documents(db: Connection) -> list[int]:
    """The keys of the reports that some row links to, whenever they were added."""
    query = """
        SELECT key FROM documents
        WHERE address IN (SELECT address FROM incident_links) AND NOT withdrawn ORDER BY key
    """
    return [row[0] for row in db.execute(query)]
