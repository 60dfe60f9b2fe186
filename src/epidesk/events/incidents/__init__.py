"""A team's incident spreadsheet, as people keep it, resolved into plain values."""

from epidesk.events.incidents.headings import COLUMN_FIELDS, ColumnField
from epidesk.events.incidents.incident import Incident
from epidesk.events.incidents.layout import Choice, Column
from epidesk.events.incidents.resolving import Sheet, resolve_sheet

__all__ = ["COLUMN_FIELDS", "Choice", "Column", "ColumnField", "Incident", "Sheet", "resolve_sheet"]
