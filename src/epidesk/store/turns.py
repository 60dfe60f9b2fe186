"""Fair turns at writing.

SQLite keeps no queue: a waiting writer looks again every 0.1 s, and so hardly ever gets in between
the transactions of an import. Here a process's threads queue in order, and processes pass a gate.
Whoever holds the gate writes next, together with the threads that were queuing behind it.
The turns only set the order. It is SQLite's own lock that keeps the data safe.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Condition

_SECONDS_BETWEEN_LOOKS = 0.005


class Turns:
    def __init__(self, gate: Path, patience: float) -> None:
        self._gate, self._patience = gate, patience
        self._changed = Condition()
        self._queue: deque[object] = deque()
        # Those for whom this process holds the gate.
        self._admitted: set[object] = set()
        self._held = ExitStack()

    @contextmanager
    def taken(self, begin: Callable[[], object]) -> Iterator[None]:
        """Wait, call `begin` and run the block. Raises TimeoutError when patience runs out."""
        me = object()
        try:
            with self._changed:
                self._queue.append(me)
                if not self._changed.wait_for(lambda: self._queue[0] is me, self._patience):
                    raise TimeoutError
            if me in self._admitted:
                begin()
            else:
                self._begin_at_gate(begin)
            self._pass_gate(me)
            yield
        finally:
            with self._changed:
                self._pass_gate(me)
                self._queue.remove(me)
                self._changed.notify_all()

    def _begin_at_gate(self, begin: Callable[[], object]) -> None:
        from filelock import FileLock

        gate = FileLock(self._gate, thread_local=False)
        with ExitStack() as holding:
            holding.enter_context(gate.acquire(self._patience, _SECONDS_BETWEEN_LOOKS))
            begin()
            self._admit_queue(holding.pop_all())

    def _admit_queue(self, held: ExitStack) -> None:
        with self._changed:
            self._held = held
            self._admitted = set(self._queue)

    def _pass_gate(self, me: object) -> None:
        with self._changed:
            self._admitted.discard(me)
            if not self._admitted:
                self._held.close()
