"""When the next request to a host may go."""

import contextlib
import email.utils
import math
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Protocol

from epidesk.errors import EpiDeskError


class Clock(Protocol):
    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


@dataclass
class Turn:
    """One host's queue. Whoever holds the turn may lengthen the pause that follows it."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    ready_at: float = -math.inf
    pause: float = 0.0


class Pacer:
    def __init__(self, max_wait: float, clock: Clock = time) -> None:
        self._max_wait = max_wait
        self._clock = clock
        self._turns: dict[str, Turn] = {}

    @contextlib.contextmanager
    def turn(self, host: str, pause: float) -> Iterator[Turn]:
        """Wait for the host. The pause counts from the reply, so no delay can bunch requests."""
        turn = self._turns.setdefault(host, Turn())
        with turn.lock:
            wait = turn.ready_at - self._clock.monotonic()
            if wait > self._max_wait:
                raise EpiDeskError(
                    f"the server asks for a pause of {wait:,.0f} seconds, and the longest wait is "
                    f"{self._max_wait:g}; try again later"
                )
            if wait > 0:
                self._clock.sleep(wait)
            turn.pause = pause
            try:
                yield turn
            finally:
                turn.ready_at = self._clock.monotonic() + turn.pause


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a reply asks us to stay away, at most a day; 0 if it does not say."""
    value = headers.get("retry-after", "").strip()
    seconds = 0.0
    if value.isascii() and value.replace(".", "", 1).isdigit():
        seconds = float(value)
    elif until := _http_date(value):
        # The server's own Date keeps a wrong clock on either side out of the sum.
        now = _http_date(headers.get("date", "")) or datetime.now(UTC)
        seconds = (until - now).total_seconds()
    return min(max(seconds, 0.0), 86_400.0)


def _http_date(text: str) -> datetime | None:
    try:
        moment = email.utils.parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
