"""Uses the settings and options of sprite sheets."""

import contextlib
import json
import sys
from pathlib import Path

import tonewright
from tonewright import cli

PUPPET = Path(__file__).parent / "assets" / "puppet.gltf"
FIRST = {"subject": "puppet", "directions": 2, "frame": 24, "normals": True, "depth": True}
DETAILS = {
    "hidden": [], "shown": [], "eyes": [[0.2, 1.8, 0.3]],
    "clips": ["Walk", "Dash"], "rate": 4, "frames": 0, "turn": 90, "pitch": 20, "zoom": 0, "in_place": True,
    "front_light": 0.5, "clean_up": True, "steady": True, "padding": 1, "emission": True, "shadow": True, "bones": ["Hand"],
    "godot": True, "aseprite": True, "gifs": True, "numbered": True,
    "cuts.Walk.start": 0.25, "cuts.Walk.end": 0.75, "cuts.Walk.frames": 3,
}  # fmt: skip
CHOICES = {"outline": ("none", "inner", "outer"), "layout": ("grid", "packed"), "cuts.Walk.plays": ("auto", "loop", "once")}


def command(line):
    sys.argv = ["tonewright", *line.split()]
    with contextlib.suppress(SystemExit):
        cli.main()


def tags(path):
    return [(tag["name"], tag["to"] - tag["from"] + 1) for tag in json.loads(Path(path).read_text())["meta"]["frameTags"]]


project = tonewright.load("empty", {"models.puppet.file": str(PUPPET)})
project = tonewright.change(project, {"export.kind": "sheets", "export.sheets.hero": {}})
for first, details in (("export.sheet", "export.sheet_details"), ("export.sheets.hero",) * 2):
    project = tonewright.change(project, {f"{first}.{name}": value for name, value in FIRST.items()})
    project = tonewright.change(project, {f"{details}.{name}": value for name, value in DETAILS.items()})
    for name, choices in CHOICES.items():
        for choice in choices:
            project = tonewright.change(project, {f"{details}.{name}": choice})

names = {path.name for path in tonewright.export(project, "sheets", "sprites")}
assert names >= {"hero.png", "hero_shadow.png", "hero.tres", "hero.aseprite", "hero_Walk.gif", "hero_Dash_180_003.png"}
assert tags("sprites/hero.json") == [("Walk_0", 3), ("Walk_180", 3), ("Dash_0", 4), ("Dash_180", 4)]

tonewright.save(tonewright.change(project, {"export.sheet_details": {}}), "hero.tonewright")
command("export hero.tonewright sheet -o idle.png --clips Idle --fps 3 --directions 1 --hide , --layout packed --also godot")
assert tags("idle.json") == [("Idle_0", 6)] and Path("idle.tres").exists()
command("export hero.tonewright sheet -o all.png --setup hero --clips all --clip-frames 2 --directions 1")
assert tags("all.json") == [("Idle_0", 2), ("Walk_0", 3), ("Dash_0", 2)]
