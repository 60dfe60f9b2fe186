"""The shape of a source: its settings, and the batches in which it delivers."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from epidesk.document import Deletion, Document
from epidesk.errors import EpiDeskError, Problem
from epidesk.sources.http import HttpClient
from epidesk.sources.keys import without_keys
from epidesk.urls import is_web_url

Item = Document | Deletion | Problem
State = dict[str, Any]
Settings = Mapping[str, str]
# A batch's items and its `expected`.
Delivery = tuple[list[Item], int | None]


@dataclass(frozen=True, slots=True)
class Batch:
    """Store `state` in the same transaction as `items`, and pass it to the next fetch."""

    items: list[Item]
    state: State
    # How many documents this fetch should bring in all, if that is known.
    expected: int | None = None


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    label: str
    required: bool = False
    default: str = ""
    # Gives the value as it is stored, or raises ValueError with what is wrong.
    parse: Callable[[str], str] = str
    # Whether another value means other documents, so that collection must begin again.
    selects: bool = True


@dataclass(frozen=True, slots=True)
class SourceKind:
    label: str
    collection: str
    settings: tuple[Setting, ...]
    # Keeps the state that it is given up to date with each list of items that it yields.
    collect: Callable[[HttpClient, Settings, State, date], Iterator[Delivery]]

    def check(self, settings: Mapping[str, str | None]) -> dict[str, str]:
        """The settings, tidied and with defaults, or an EpiDeskError that says what is wrong."""
        names = [setting.name for setting in self.settings]
        for name, value in settings.items():
            if value and name not in names:
                raise EpiDeskError(
                    f"{self.label} has no setting {name!r}, only {', '.join(names)}."
                )
        checked = {}
        for setting in self.settings:
            value = (settings.get(setting.name) or "").strip() or setting.default
            if setting.required and not value:
                raise EpiDeskError(f"{self.label} needs the setting {setting.name!r}.")
            try:
                checked[setting.name] = value and setting.parse(value)
            except ValueError as error:
                raise EpiDeskError(f"{self.label}: {setting.name!r} {error}.") from None
        return checked

    def fetch(
        self, client: HttpClient, settings: Settings, state: State, today: date
    ) -> Iterator[Batch]:
        """What is new since `state` ({} at first). If the service fails, a Problem ends the run."""
        settings = self.check(settings)
        selection = {each.name: settings[each.name] for each in self.settings if each.selects}
        if state.get("selection") != selection:
            state = {"selection": selection}
        working = copy.deepcopy(state)
        expected = None
        try:
            for items, expected in self.collect(client, settings, working, today):
                state = copy.deepcopy(working)
                yield Batch(items, state, expected)
        except EpiDeskError as error:
            cause = f"{str(error).rstrip('.')}. The next fetch goes on from here."
            yield Batch([Problem(self.label, cause)], state, expected)


def base_address(default: str) -> Setting:
    return Setting("url", "Address of the service", default=default, parse=_parse_address)


def _parse_address(text: str) -> str:
    if not is_web_url(text):
        raise ValueError("must be an http or https address")
    if without_keys(text) != text or "?" in text or "#" in text:
        raise ValueError("must be a plain address, with no query, key or password")
    return text.rstrip("/")


def parse_first_day(text: str) -> str:
    """A year, month or day, as the ISO date on which it begins."""
    match = re.fullmatch(r"([12]\d{3})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text)
    try:
        if match:
            return date(*(int(part or 1) for part in match.groups())).isoformat()
    except ValueError:
        pass
    raise ValueError("must be a year, month or day, such as 2024, 2024-03 or 2024-03-15")
