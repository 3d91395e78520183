"""How long input waits, processor use while paused, and memory after hard use. Linux only; it needs a display."""

import resource
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread

import numpy as np
from qtpy.QtCore import QObject, Qt, Signal

from timing import report
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from windows import opened, wait

IDLE_SECONDS = 5


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


class Probe(QObject):
    """Sends itself events from another thread, as a mouse would, and notes how long each waits."""

    sent = Signal(float, int)

    def __init__(self, viewport) -> None:
        super().__init__()
        self.frames, self.waits = 0, []
        viewport.frameSwapped.connect(lambda: setattr(self, "frames", self.frames + 1))
        self.sent.connect(self._take, Qt.ConnectionType.QueuedConnection)

    def _take(self, sent: float, frames: int) -> None:
        self.waits.append((1000 * (time.perf_counter() - sent), self.frames - frames))

    def run(self, seconds: float) -> str:
        def send() -> None:
            while time.perf_counter() < end:
                self.sent.emit(time.perf_counter(), self.frames)
                time.sleep(0.013)

        self.waits, before, end = [], self.frames, time.perf_counter() + seconds
        Thread(target=send).start()
        wait(seconds + 0.3)
        usual, longest = np.percentile(self.waits, (50, 100), axis=0)
        self.most_frames = longest[1]
        rate = (self.frames - before) / (seconds + 0.3)
        return (
            f"{rate:.0f} frames/s; input waits {usual[0]:.0f} ms, at most {longest[0]:.0f} ms or {longest[1]:.0f} frame"
        )


if sys.argv[1:] == ["village"]:
    with opened("village") as window:
        window.studio.playback.set_playing(True)
        while not window.studio.viewport.samples:
            wait(0.2)
        for run in range(40):
            window.studio.document.edit({"camera.target": (run / 4, 2, 0), "light.hour": 18 + run // 10}, "Pan")
            wait(0.25)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        report("Peak memory with the village open, playing and panning", f"{peak:.0f} MB", peak <= 600)
    sys.exit()

subprocess.run([sys.executable, __file__, "village"], check=True)
with opened("valley") as window:
    studio, titles = window.studio, list(window.docks.by_title)
    studio.playback.set_playing(True)
    probe = Probe(studio.viewport)
    wait(3)
    report("Playing, with the histogram", probe.run(5), probe.most_frames <= 1)
    window.docks.bring_forward("Presets")
    report("  and while presets get their thumbnails", probe.run(5), probe.most_frames <= 1)
    for run in range(60):
        window.docks.bring_forward(titles[run % len(titles)])
        theme = BUILT_IN_THEMES[run % len(BUILT_IN_THEMES)]
        studio.document.edit({"seed": run, "theme.preset": theme, "camera.yaw": run % 24 * 15}, "Edit")
        wait(0.3)
    studio.playback.set_playing(False)
    window.docks.bring_forward("Land")
    wait(4)

    started = time.process_time()
    wait(IDLE_SECONDS)
    busy = (time.process_time() - started) / IDLE_SECONDS
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    report("Processor use while paused", f"{busy:.2%} of a core", busy < 0.005)
    report("Peak memory over 60 seeds, themes and turns", f"{peak:.0f} MB", peak < 500)

    window.files.may_discard = lambda: True
    window.files.open("meadow")
    wait(3)
    before = resident_megabytes()
    studio.document.edit({"grass.blades": 1_000_000}, "Edit")
    studio.worlds.newest(studio.project)
    ticks = [time.perf_counter()]
    while studio.worlds.is_busy and len(ticks) < 10_000:
        wait(0.005)
        ticks.append(time.perf_counter())
    wait(5)
    stall, more = max(np.diff(ticks[:-1]), default=0) * 1000, resident_megabytes() - before
    report("A million blades: longest stall while building", f"{stall:.0f} ms")
    report("A million blades: memory, once drawn", f"{more:.0f} MB more", more < 300)
