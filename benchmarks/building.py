"""With 5,000 things: what selecting or dragging one costs, against a plain frame. It needs a display.

Each is an event sent to the real window, and then everything up to the frame that shows it. In a plain frame only the
clock moves. They take turns in short runs, so that other work on the machine slows all alike.
"""

import time
from collections import defaultdict

import numpy as np
from qtpy.QtCore import QEvent, QPointF, Qt
from qtpy.QtGui import QMouseEvent
from qtpy.QtWidgets import QApplication

import tonewright
from timing import report
from tonewright.projects.limits import MAX_THINGS
from windows import opened, wait

ROUNDS, STEPS, WARMING = 4, 7, 4
ALLOWED = 1.2
CLUTTER = ("barrel", "crate", "fence", "bench", "cart")
LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


def town(has_land: bool):
    """The village kit's pieces, strewn over 220 m. The first two are cottages that stand apart, in the middle."""
    kit, places = tonewright.load("village").models, np.random.default_rng(0).uniform(-110, 110, (2 * MAX_THINGS, 2))
    places = [(0, 18), (12, 18), *places[np.abs(places - (4, 18)).max(1) > 14][: MAX_THINGS - 2].tolist()]
    things = [
        {"kind": "model", "model": CLUTTER[n % 5] if n % 50 > 1 else "cottage", "x": x, "z": z, "turn": n * 7 % 360}
        for n, (x, z) in enumerate(places)
    ]
    changes = {
        "models": {name: kit[name] for name in (*CLUTTER, "cottage")},
        "things": things,
        "terrain": {"cells": 160, "hills": 20, "river": {"width": 0}} if has_land else {"shape": "none"},
        "camera": {"target": (4, 7 * has_land, 18), "yaw": 0, "pitch": 45, "texels_per_metre": 10},
    }
    return tonewright.load("valley", changes)


class Hands:
    """Each kind of work is a generator, which yields whenever it has done something that needs a frame."""

    def __init__(self, window) -> None:
        self.studio, self.viewport, self.frames = window.studio, window.studio.viewport, 0
        self.viewport.frameSwapped.connect(lambda: setattr(self, "frames", self.frames + 1))

    def await_frame(self) -> None:
        before = self.frames
        self.viewport.update()
        while self.frames == before:
            QApplication.processEvents()

    def settle(self) -> None:
        self.await_frame()
        while self.studio.worlds.is_busy:
            wait(0.02)
        self.await_frame()

    def send(self, kind: QEvent.Type, at: QPointF) -> None:
        button = NO_BUTTON if kind == QEvent.Type.MouseMove else LEFT
        held = NO_BUTTON if kind == QEvent.Type.MouseButtonRelease else LEFT
        QApplication.sendEvent(self.viewport, QMouseEvent(kind, at, at, button, held, Qt.KeyboardModifier.NoModifier))

    def roof_of(self, index: int) -> QPointF:
        toolbox = self.studio.toolbox
        mapping = toolbox.view_mapping()
        return mapping.on_screen(toolbox.layout(mapping.land).origins[[index]] + (1.5, 4, 0))[0]

    def tick(self) -> None:
        self.studio.playback.seek(self.studio.playback.time + 1 / 60)

    def idling(self):
        self.studio.toolbox.select(None)
        while True:
            yield self.tick

    def panning(self):
        def pan() -> None:
            x, y, z = self.studio.project.camera.target
            self.studio.document.edit({"camera.target": (x + 0.2, y, z)}, "Pan", self)

        self.studio.toolbox.select(None)
        try:
            while True:
                yield pan
        finally:
            self.studio.document.history.undo()

    def selecting(self):
        def click(index: int, at: QPointF) -> None:
            self.tick()
            self.send(QEvent.Type.MouseButtonPress, at)
            self.send(QEvent.Type.MouseButtonRelease, at)
            assert self.studio.toolbox.selected == index

        roofs = [self.roof_of(0), self.roof_of(1)]
        while True:
            for index, at in enumerate(roofs):
                yield lambda index=index, at=at: click(index, at)

    def dragging(self, levels_land: bool = False):
        def move() -> None:
            before = self.studio.project.things[0]
            self.tick()
            self.send(QEvent.Type.MouseMove, at)
            assert self.studio.project.things[0] != before

        document, start = self.studio.document, self.studio.project
        document.edit({"things.0.levels_land": levels_land}, "Level")
        self.studio.toolbox.select(None)
        self.settle()
        self.send(QEvent.Type.MouseButtonPress, at := self.roof_of(0))
        try:
            while True:
                at = at - QPointF(10, 0)
                yield move
        finally:
            self.send(QEvent.Type.MouseButtonRelease, at)
            document.apply(start, "Put back")

    def times(self, work) -> list[tuple[float, float]]:
        """Milliseconds that pass, and those of the processor, which a busy machine disturbs less."""
        found = []
        for _ in range(WARMING + STEPS):
            step = next(work)
            started = np.array([time.perf_counter(), time.process_time()])
            step()
            self.await_frame()
            found.append(1000 * (np.array([time.perf_counter(), time.process_time()]) - started))
        work.close()
        self.settle()
        return found[WARMING:]


def measure(hands: Hands, has_land: bool) -> None:
    hands.studio.document.apply(town(has_land), "Build")
    hands.settle()
    wait(3)  # for the thumbnails
    works = {
        "A plain frame": (hands.idling, None),
        "  a pan": (hands.panning, None),
        "  selecting one": (hands.selecting, ALLOWED),
        "  dragging one": (hands.dragging, ALLOWED),
        **({"  dragging one that levels the land": (lambda: hands.dragging(True), None)} if has_land else {}),
    }
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for subject, (work, _) in works.items():
            times[subject] += hands.times(work())
    print(f"{'On land' if has_land else 'With no land'}, at {'×'.join(map(str, hands.viewport.pixel_size))}")
    plain = np.median(times["A plain frame"], 0)
    for subject, (_, allowed) in works.items():
        cost, (slow, _) = np.median(times[subject], 0), np.percentile(times[subject], 95, 0)
        ratio, of_processor = cost / plain
        figure = f"{cost[0]:.0f} ms, {ratio:.2f}×; 95% {slow:.0f}; CPU {of_processor:.2f}×"
        report(subject, figure, ratio <= allowed if allowed else None)


if __name__ == "__main__":
    with opened("empty") as window:
        window.resize(1920, 1080)
        window.studio.playback.set_playing(False)
        window.docks.bring_forward("Outliner")
        window.studio.toolbox.choose("select")
        hands = Hands(window)
        for has_land in (True, False):
            measure(hands, has_land)
