"""Takes the manual's picture of the Godot demo. It needs what scripts/test-engines installs, and a display."""

import sys
import tempfile
from pathlib import Path

from PIL import Image

import tonewright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from running_godot import run_godot  # noqa: E402

SCRIPT = """main.look.pixels_to_a_texel = 2
await shoot("demo", 3)"""

with tempfile.TemporaryDirectory() as home:
    tonewright.export(tonewright.load("village"), "godot", game := Path(home, "game"))
    Image.fromarray(run_godot(game, SCRIPT, (960, 540))["demo"]).save(ROOT / "docs/images/godot.png", optimize=True)
