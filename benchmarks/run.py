"""Runs benchmarks by name, each in a process of its own. With no names, it runs all but the monkey."""

import sys
from pathlib import Path

from timing import command_cost

NAMES = (
    "frames", "releases", "lighting", "passes", "driver", "grass", "edits", "painting", "ground", "printing",
    "stylize", "scaling", "launch", "editor", "building", "characters", "importing", "large_pictures", "animations",
    "sheets", "engine", "godot", "limits", "monkey",
)  # fmt: skip

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"{', '.join(sorted(unknown))}: no such benchmark; choose from {', '.join(NAMES)}")
for name in sys.argv[1:] or NAMES[:-1]:
    print(f"\n{name.upper()}", flush=True)
    print(f"In all: {command_cost([sys.executable, Path(__file__).with_name(f'{name}.py')])} at most", flush=True)
