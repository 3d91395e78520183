"""Lets the monkey loose on the editor, and exits 1 if anything goes wrong. Linux only; it needs a display."""

import argparse
import faulthandler
import importlib
import os
import pkgutil
import sys
import tempfile
import time
from dataclasses import astuple
from pathlib import Path

from timing import report

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))  # ahead of this folder, since both have a `monkey`
os.environ.setdefault("LP_NUM_THREADS", "0")  # for pictures this small, Mesa's threads cost more than they save

from PIL import Image
from qtpy.QtCore import Qt

import tonewright
from monkey import Monkey
from monkey.growth import empty_caches, objects_by_kind, steady_growth
from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow
from tonewright.projects.files import to_text

ROUND = 250  # actions from one fresh start to the next
STAGES = 5  # growth is counted at the end of each
HANG = 900  # seconds for a round, after which the run stops and shows where it was
SLACK = {
    "megabytes": 25,
    "heap_megabytes": 10,
    "python_objects": 2000,
    "projects": 10,
    "qt_objects": 20,
    "threads": 0,
    "gl_objects": 5,
    "gl_programs": 0,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--actions", type=int, default=10_000)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--skip", type=int, default=0, help=f"leaves out this many actions, a multiple of {ROUND}")
parser.add_argument("--draw-one-in", type=int, default=4, metavar="N", help="the window is held for the other actions")
parser.add_argument(
    "--faults", type=Path, help="a folder in which to keep the project at each fault, and any wrong frame"
)
options = parser.parse_args()
kept = options.faults and options.faults.absolute()
faulthandler.enable()
for module in pkgutil.walk_packages(tonewright.__path__, "tonewright."):  # or one that loads late would count as growth
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)


def note_fault(text: str) -> None:
    skip = max(monkey.action - 1, options.skip) // ROUND * ROUND
    faults.append(f"{text}\nReplay with: --seed {options.seed} --skip {skip} --actions {ROUND}")
    print(faults[-1], end="\n\n", flush=True)
    if kept:
        kept.mkdir(parents=True, exist_ok=True)
        (kept / f"{options.seed}-{monkey.action}.tonewright").write_text(to_text(monkey.document.stored), "utf-8")
        if monkey.evidence is not None:
            Image.fromarray(monkey.evidence).save(kept / f"{options.seed}-{monkey.action}.png")


faults, counts, kinds, programs = [], [], [], [set()]
rounds = [min(ROUND, options.actions - done) for done in range(0, options.actions, ROUND)]
stage_ends = {len(rounds) * (stage + 1) // STAGES for stage in range(STAGES)} if len(rounds) >= STAGES else set()
with tempfile.TemporaryDirectory() as home:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = home
    application = start_application()
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    apply_style(application)
    window = MainWindow()
    window.files.open("empty")
    window.show()
    monkey, started = Monkey(window, Path(home), options.seed, options.draw_one_in), time.monotonic()
    monkey.first_action, monkey.on_new_fault = options.skip, note_fault
    print("".join(f"{title:>15}" for title in ("actions", "seconds", *SLACK)))
    with monkey.watching():
        monkey.start_afresh()
        for number, actions in enumerate(rounds, 1):
            faulthandler.dump_traceback_later(HANG, exit=True)
            monkey.play(actions)
            count = monkey.start_afresh()
            if number in stage_ends:
                programs.append(programs[-1] | empty_caches(monkey.viewport))
                counts.append(count := monkey.start_afresh())
                kinds.append(objects_by_kind(window))
            figures = (monkey.action, time.monotonic() - started, *astuple(count))
            print("".join(f"{each:15.0f}" for each in figures), "caches emptied" * (number in stage_ends), flush=True)
            if number in stage_ends and len(kinds) > 1:
                print("Gained:", *(f"{kind} {more};" for kind, more in (kinds[-1] - kinds[-2]).most_common(12)))
    window.close()

print("\nActions, and the processor's seconds that followed them:")
print(", ".join(f"{name} {count} ({monkey.seconds[name]:.0f})" for name, count in monkey.counts.most_common()))
print("The slowest:", "; ".join(f"{seconds:.1f} s at {number}, {what}" for seconds, number, what in monkey.slowest))
for message, count in monkey.qt_warnings.most_common():
    print(f"Qt warned {count} times, first {monkey.first_warned[message]}: {message}")
print(*faults, sep="\n\n")
is_long = options.actions >= 8 * ROUND
verdicts = []
for subject, figure, holds in (
    *((name.capitalize(), count, count > 0 if is_long else None) for name, count in sorted(monkey.reached.items())),
    ("The processor's seconds for an action", f"{time.process_time() / options.actions:.3f}", None),
    ("Exceptions", len(monkey.exceptions), not monkey.exceptions),
    ("GL errors", len(monkey.gl_errors), not monkey.gl_errors),
    (f"Undoing and redoing all, {monkey.undo_checks} times", f"{monkey.steps_undone} steps", None),
    (
        f"Wrong frames, in those and {monkey.fresh_frames} drawn afresh",
        len(monkey.wrong_frames),
        not monkey.wrong_frames,
    ),
):
    report(subject, str(figure), holds)
    verdicts.append(holds is not False)
if counts:
    for name, slack in SLACK.items():
        figures = [getattr(each, name) for each in counts]
        verdicts.append(bool((growth := steady_growth(figures)) <= slack))
        report(
            f"Steady growth in {name.replace('_', ' ')}",
            f"{growth:+.0f} of {figures[-1] - figures[0]:+.0f}",
            verdicts[-1],
        )
    late, total = len(programs[-1] - programs[-2]), len(programs[-1])
    verdicts.append(late < total / (2 * STAGES))
    report("Shader programs first needed in the last stage", f"{late} of {total}", verdicts[-1])
else:
    print(f"Growth is judged only over {STAGES * ROUND} actions or more.")
sys.exit(not all(verdicts))
