"""Plain text."""

from epidesk.document import Document
from epidesk.readers.ids import make_id
from epidesk.readers.incoming import Incoming, Results


def read(incoming: Incoming) -> Results:
    text = incoming.text().strip()
    yield Document(make_id(incoming.url, text), text=text, url=incoming.url)
