"""Hands the result of work on another thread to an object that may be closed at any moment."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import TypeVar

from qtpy.compat import isalive
from qtpy.QtCore import QObject, Qt, Signal

Result = TypeVar("Result")


class _Relay(QObject):
    """It is never deleted. Emitting a signal of an object while the window's thread deletes it would crash."""

    sent = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, delivery: Callable[[], None]) -> None:
        delivery()


_relay = cache(_Relay)


def when_done(work: "Future[Result]", receiver: QObject, take: Callable[["Future[Result]"], None]) -> None:
    """Calls `take` on the window's thread, unless the work was cancelled or `receiver` is gone by then."""
    relay = _relay()

    def deliver(done: "Future[Result]") -> None:
        if isalive(receiver) and not done.cancelled():  # type: ignore[no-untyped-call]
            take(done)

    work.add_done_callback(lambda done: relay.sent.emit(lambda: deliver(done)))
