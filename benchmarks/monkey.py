"""Lets the monkey loose on the editor, and exits 1 if anything goes wrong. Linux only; it needs a display."""

import argparse
import faulthandler
import os
import sys
import tempfile
import time
from dataclasses import astuple
from pathlib import Path

from timing import report

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))  # ahead of this folder, since both have a `monkey`

from qtpy.QtCore import Qt

from monkey import Monkey
from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow

ROUND = 500  # actions between counts
# How far the second half's least may lie above the first half's most. Caches fill early; a leak goes on.
SLACK = {
    "megabytes": 25,
    "heap_megabytes": 10,
    "python_objects": 2000,
    "qt_objects": 20,
    "threads": 0,
    "gl_objects": 5,
    "gl_programs": 4,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--actions", type=int, default=10_000)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
faulthandler.enable()

with tempfile.TemporaryDirectory() as home:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = home
    application = start_application()
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    apply_style(application)
    window = MainWindow()
    window.files.open("stage")
    window.show()
    monkey, started, counts = Monkey(window, Path(home), options.seed), time.monotonic(), []
    print("".join(f"{title:>15}" for title in ("actions", "seconds", *SLACK)))
    with monkey.watching():
        while True:
            counts.append(monkey.start_afresh())
            figures = (monkey.counts.total(), time.monotonic() - started, *astuple(counts[-1]))
            print("".join(f"{figure:15.0f}" for figure in figures), flush=True)
            if monkey.counts.total() >= options.actions:
                break
            monkey.play(min(ROUND, options.actions - monkey.counts.total()))
    window.close()

print(", ".join(f"{name} {count}" for name, count in monkey.counts.most_common()))
for message, count in monkey.qt_warnings.most_common():
    print(f"Qt warned {count} times: {message}")
report("Exceptions", str(len(monkey.exceptions)), not monkey.exceptions)
report("GL errors", str(len(monkey.gl_errors)), not monkey.gl_errors)
undone = f"Wrong frames, undoing and redoing all {monkey.undo_checks} times ({monkey.steps_undone} steps)"
report(undone, str(len(monkey.wrong_frames)), not monkey.wrong_frames)
has_grown = False
if len(counts) > 8:
    for name, slack in SLACK.items():
        figures = [getattr(each, name) for each in counts]
        middle, quarter = len(figures) // 2, len(figures) // 4
        growth = min(figures[-quarter:]) - max(figures[:middle])
        report(
            f"Growth in {name.replace('_', ' ')}, last quarter against first half", f"{growth:+.0f}", growth <= slack
        )
        has_grown |= growth > slack
else:
    print(f"Growth is judged only over {8 * ROUND} actions or more.")
sys.exit(bool(monkey.faults) or has_grown)
