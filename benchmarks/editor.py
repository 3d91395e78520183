"""The editor's memory after hard use, and its processor use while paused. Linux only; it needs a display."""

import os
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
from qtpy.QtCore import QEventLoop, QTimer

from timing import report
from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow
from tonewright.projects.settings.theme import BUILT_IN_THEMES

IDLE_SECONDS = 5


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


with tempfile.TemporaryDirectory() as home:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = home
    application = start_application()
    apply_style(application)
    window = MainWindow()
    window.files.open("valley")
    window.show()
    studio, titles = window.studio, list(window.docks.panels)
    studio.playback.set_playing(True)
    for run in range(60):
        window.docks.bring_forward(titles[run % len(titles)])
        theme = BUILT_IN_THEMES[run % len(BUILT_IN_THEMES)]
        studio.document.edit({"seed": run, "theme.preset": theme, "camera.yaw": run % 24 * 15}, "Edit")
        wait(0.3)
    studio.playback.set_playing(False)
    window.docks.bring_forward("Seed")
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
    studio.document.history.setClean()
    window.close()
