"""Forcing a folder's export, as a user's script would."""

import contextlib
import runpy
import sys
from pathlib import Path

import tonewright

readme = Path("forced/README.md")
readme.parent.mkdir()
readme.write_text("mine")
tonewright.export(project=tonewright.load("stage", {"terrain.cells": 16}), kind="kit", path="forced", force=True)
assert readme.read_text("utf-8") != "mine"

readme.write_text("mine")
sys.argv = ["tonewright", "export", "stage", "kit", "-o", "forced", "--force"]
with contextlib.suppress(SystemExit):
    runpy.run_module("tonewright", run_name="__main__")
assert readme.read_text("utf-8") != "mine"
