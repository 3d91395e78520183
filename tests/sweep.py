"""Takes each setting in the schema through its values, in small copies of the examples with every switch on."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import houses
import numpy as np
import puppets
from PIL import Image, ImageSequence

import assets
import tonewright
from tonewright.exchange.contact_sheet import contact_sheet
from tonewright.exchange.exports.job import ExportJob, export_shot
from tonewright.exchange.exports.kinds import EXPORTERS, run_export
from tonewright.exchange.linking import Linker
from tonewright.projects.bookmarks import at_bookmark
from tonewright.projects.edits import with_values
from tonewright.projects.schema import ANY_KEY, all_settings, children
from tonewright.projects.settings.life import OWN_SPRITES
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer

UNSEEN = {
    **{
        f"export.{owner}.{name}": "it changes no picture here; tests/exchange/test_sheet_export.py checks it"
        for owner in ("sheet_details", "sheets.NAME")
        for name in ("hidden", "shown", "eyes", "bones", "godot", "aseprite", "gifs", "cuts.NAME.plays")
    },
    "terrain.heights.encoding": "both packings give one shape of land; tests/exchange/test_height_guesses.py checks it",
    "themes.NAME.base": "it supplies a theme's defaults, which tests/projects/test_edits.py checks",
    "things.NAME.name": "it is for the outliner",
    "things.NAME.group": "it is for the outliner",
    "things.NAME.locked": "it is for the editor's tools",
    **{
        spec.path: "it says how a match was made, which tests/render/test_matching.py checks"
        for spec in all_settings(("match",))
    },
    "variants": "they show only when one is applied, which tests/projects/test_variants.py checks",
    "compare.pinned": "it is for the editor's wipe, which tests/editor/test_variants.py checks",
    "export.each_variant": "it writes other files, which tests/render/test_framing.py checks",
    "export.kind": "it is what Export again repeats, which tests/editor/test_exporting.py checks",
    "export.file": "it is where Export again writes, which tests/editor/test_exporting.py checks",
}
# The greatest value that the tests try, where the setting's own is slow. benchmarks/limits.py tries that.
CEILINGS = {
    "terrain.cells": 40,
    "grass.blades": 9000,
    "output.width": 400,
    "output.height": 300,
    "export.animation.seconds": 0.4,
    "export.sheet.frame": 90,
    "export.sheets.NAME.frame": 90,
    **{
        f"export.{owner}.{name}": most
        for owner in ("sheet_details", "sheets.NAME")
        for name, most in {
            "frames": 3,
            "rate": 8,
            "zoom": 6,
            "cuts.NAME.frames": 3,
            "cuts.NAME.start": 0.5,
            "cuts.NAME.end": 0.5,
        }.items()
    },
    "export.animation.first": 2,
    "export.animation.last": 1,
}
# Two values for each setting that is not a number, a switch or a choice.
SAMPLES = {
    "terrain.heightmap": (None, "hill.raw"),
    "terrain.span": (None, (0, 1)),
    "terrain.map": (None, "tiles.tmx"),
    "terrain.map_materials": ({}, {"1": "snow", "3": "rock"}),
    "ground.textures": ({}, {"grass": "photo.png"}),
    "light.bands.edges": ((), (0.1, 1.9, 2)),
    "look.pixel.palette": ((), ("#000000", "#ffffff")),
    "look.print.ramp": (("#000000", "#ffffff"), ("#002040", "#ff8000") * 8),
    "look.print.curve": ((), ((0.2, 0.8),)),
    "camera.target": ((-5000, -5000, -5000), (0, 5, 0), (5000, 5000, 5000)),
    "themes.NAME.ramps.NAME.locked": ({}, dict.fromkeys(range(5), "#ff00ff")),
    "themes.NAME.plants": ({}, {"saguaro": 2.5}),
    "theme.preset": ("temperate", "winter"),
    "theme.second": ("autumn", "winter"),
    "sprites.NAME.enabled": (True, False),
    "sprites.NAME.ramps": (None, ("water", "bloom")),
    "sprites.NAME.ink": (True, False),
    "sprites.NAME.drawing": (None, [["0"]], [["3a" * 48] * 96] * 32),
    "sprites.NAME.file": (None, "blob.png"),
    "sprites.NAME.indexing.tag": ("stand", "sit"),
    "models.NAME.file": ("pyramid.obj", "bars.vox"),
    "sky.backdrop": ("#000000", "#ffffff"),
    "ramps.NAME.locked": ({}, dict.fromkeys(range(5), "#ff00ff")),
    **{
        f"{owner}.swatches.NAME.{key}": values
        for owner in ("packs.NAME", "things.NAME")
        for key, values in {
            "colour": (None, "#2040ff"),
            "ramp": (None, "water"),
            "outline": (0, 2),
            "dither": (0, 2),
            "glows": (None, True),
        }.items()
    },
    "packs.NAME.swatches.NAME.source": (None, "#102030"),
    "things.NAME.swatches": ({}, {"red": {"colour": "#2040ff"}}),
    "models.NAME.pack": ("models", "other"),
    "models.NAME.clip_files": ((), ("Walk.gltf",)),
    "models.NAME.hidden": ((), ("east",)),
    "sprites.NAME.model": (None, "pyramid"),
    "things.NAME.stretch": ((0.02, 0.02, 0.02), (1, 1, 1), (50, 50, 50)),
    "things.NAME.model": ("pyramid", "bars"),
    "things.NAME.outline_colour": (None, "#ff00ff"),
    "things.NAME.ramp": (None, "water"),
    "things.NAME.light_colour": ("#ff0000", "#0000ff"),
    "things.NAME.light_height": (None, 0, 40),
    "things.NAME.light_flicker": (None, 0, 1),
    "things.NAME.light_hours": (None, (3, 4)),
    "sprites.NAME.sways": (True, False),
    **{f"light.colours.{strip}": ((), ((12, "#ff2020"),)) for strip in ("sun", "moon", "ambient", "shadow")},
    "things.NAME.clip": ("Idle", "Walk"),
    "things.NAME.walk_clip": ("Idle", "Walk"),
    "things.NAME.clip_time": (None, -1e9, 0.5, 1e9),
    "things.NAME.attachments": ((), ({"model": "ball", "bone": "Hand"},) * 8),
    "things.NAME.path": ((), ((0, 0), (5, 5)), ((-5000, -5000), (5000, 5000))),
    "things.NAME.times": ((), (0, 2), (-1e9, 1e9)),
    "overlays.NAME.text": ("", "Moor", "W" * 500),
    "overlays.NAME.picture": (None, "photo.png"),
    "overlays.NAME.marks": ((), (1, 2, 3, 32)),
    "source.picture": (None, "photo.png"),
    "compare.vary": ("light.hour", "camera.yaw"),
    "compare.rows": ("", "camera.yaw"),
    "compare.row_values": (("1",), ("1", "2")),
    "output.game": (None, (16, 16), (300, 200)),
    "compare.values": (("9",), ("9", "18")),
    "export.sheet.subject": ("pyramid", "bars"),
    "export.sheets.NAME.subject": ("puppet", "twin"),
    **{f"export.{owner}.clips": ([], ["Walk"]) for owner in ("sheet_details", "sheets.NAME")},
    **{f"export.{owner}.pitch": (0, 90) for owner in ("sheet_details", "sheets.NAME")},
    "paint.layers.NAME.map": (None, "as it is"),
}
_VISIBLE_STEP, _VISIBLE_PIXELS = 6, 12  # of 255, and in a frame of 240 × 150

_SMALL = {
    "terrain.cells": 32,
    "output": {"width": 240, "height": 150},
    "time.moment": 2.03,
    **{f"look.{look}.rows": 150 for look in ("pixel", "print", "plain")},
}
_VALLEY = {"camera.texels_per_metre": 5, "light.rays.strength": 1, "scatter.animals": 2.5, "birds.count": 60}
_MEADOW = {"grass.blades": 5000, "grass.radius": 30, "grass.flowers": 20, "creatures.wanderers": 30, "things": []}
_PRINT = {"look.print.cells": 30, "camera.target": (0, 5, 0), "things": [{"kind": "walker", "light": 13}]}
_PRINT |= {"sprites.oak.enabled": True, "themes.temperate.plants.oak": 2}
_THINGS = [
    {"kind": "model", "model": "pyramid", "x": -3, "size": 2, "path": [(0, 0), (5, 0)]},
    {"kind": "walker", "model": "pyramid", "x": 3, "z": 2, "path": [(0, 0), (5, 0)]},
    {"kind": "deer", "model": "pyramid", "x": 1, "z": -3, "size": 2},
]
_STAGE = {
    "terrain.cells": 16,
    "camera.texels_per_metre": 12,
    "grass.blades": 300,
    "light.hour": 19.5,
    "models": {"pyramid": {"file": "pyramid.obj", "scale": 1}, "bars": {"file": "bars.vox"}},
    "things": _THINGS,
    "bookmarks": {"a": {"target": (0, 4, 0)}, "b": {"projection": "perspective", "pitch": 12}},
}
_HOUSES = {
    "camera": houses.CAMERA,
    "models.house": {"file": "house.gltf", "origin": "file"},
    "packs.models.swatches.red": {"source": houses.ROOF},
    "ramps.paint": {},
    "things": [
        {"kind": "model", "model": "house", "x": -3, "swatches": {"red": {"outline": 1}}},
        {"kind": "model", "model": "house", "x": 0.2, "z": -2, "size": 0.8},
        {"kind": "model", "model": "house", "x": 4, "ramp": "paint"},
        {"kind": "model", "model": "panel", "x": 2, "z": 4},
    ],
    "models.panel": {"file": "panel.gltf"},
    "theme.preset": "dusk",
}
_NIGHT = {
    "light.hour": 22,
    "look.pixel.colours": 24,
    "things": [
        {"kind": "campfire", "light": 9, "x": 3, "z": 3, "light_cone": 200},
        {"kind": "embers", "x": -3, "z": 3, "size": 2},
        {"kind": "plinth", "x": 2, "z": 6.5},
    ],
}
_RAINY = _VALLEY | {"weather": {"rain": 0.5, "mist": 0.4}, "camera.texels_per_metre": 8}
_PUPPETS = {
    "camera": houses.CAMERA,
    "time.moment": 2.43,
    "models": {name: {"file": f"{name}.gltf"} for name in ("puppet", "ball")},
    "things": [
        {"kind": "model", "model": "puppet"} | each for each in ({"clip": "Dash"}, {"path": [(-4, 0), (-4, 9)]})
    ],
}
_FILES = {
    "terrain": {"cells": 16, "heightmap": "hill.raw", "raw": {"width": 32}, "map": "tiles.tmx", "river": {"width": 0}},
    "terrain.heights.wild_samples": "keep",  # read in the wrong depth, it has some, and would warn
    "sprites.own_1": {"file": "noise.png", "indexing": {"columns": 2, "rows": 2}},
    "sprites.own_2": {"file": "sheet.json"},
    "things": [{"kind": "own_1", "x": -6, "z": 6}, {"kind": "own_2", "x": 6, "z": -6, "size": 4}],
    "camera.texels_per_metre": 8,
}
_TWINS = "".join(  # two named parts, both to one side of the file's origin
    f"o {name}\nv {x} 0 0\nv {x + 3} 0 0\nv {x} 4 0\nv {x} 0 3\nf -4 -2 -3\nf -3 -2 -1\nf -1 -2 -4\n"
    for name, x in (("west", 1), ("east", 5))
)
_BUILDING = {
    "models": {"pyramid": {"file": "twins.obj"}},
    "things": [{"kind": "cottage", "x": -9, "z": -9}, {"kind": "model", "model": "pyramid", "lift": 3}],
    "scatter": {"woodland": 1, "density": 2},
    "theme.preset": "temperate",
    "camera.texels_per_metre": 5,
}
_BUILDING_FIRST = (
    *("models.NAME.origin", "models.NAME.hidden", "sprites.NAME.model", "scatter.avoids_things"),
    *("things.NAME.grounded", "things.NAME.levels_land"),
)
_OVERLAYS = [{"kind": "title", "text": "Moor", "size": 0.3}, {"kind": "plate", "size": 0.6, "x": 0.2}]
_EXPORT = {
    "output": {"width": 96, "height": 64},
    "export.animation": {"seconds": 0.1, "rate": 20},
    "export.sheet.directions": 1,
    "export.scale": 2,
    "camera.texels_per_metre": 3,
    "compare": {"vary": "light.hour", "values": [9, 18], "rows": "seed", "row_values": [1]},
    "variants": {"early": {"light.hour": 8}, "foggy": {"sky.fog": 1}},
}
_SHEET = {"clips": ["all"], "rate": 4, "turn": 40, "cuts": {"Walk": {}}}
_SHEETS = {
    "models": {"puppet": {"file": "puppet.gltf"}, "twin": {"file": "puppet.gltf", "scale": 0.5}},
    "things": [{"kind": "model", "model": "puppet"}],
    "camera.texels_per_metre": 12,
    "export": {"sheet": {"directions": 2}, "sheet_details": _SHEET, "sheets": {"hero": _SHEET | {"directions": 2}}},
}
# Each is an example, its changes, and the settings to try it for first. Any other setting tries them in this order.
SCENES = {
    "valley": ("valley", _VALLEY, ("look.edges.ink",)),
    "meadow": ("meadow", _MEADOW, ("grass", "wind", "sky", "creatures", "camera.distance", "camera.fov")),
    "frontier": (
        "frontier",
        {"terrain.sea": 0.2, "theme.blend": 0.5, "camera.target": (0, 4, 0)},
        ("theme.", "ground.crags"),
    ),
    "blended": ("valley", _VALLEY | {"theme.blend": 0.5, "look.pixel.colours": 12}, ("look.pixel.each_theme",)),
    "moor": ("moor", _PRINT, ("look.print", "sprites.NAME.ink")),
    "puppets": (
        "empty",
        _PUPPETS,
        ("things.NAME.clip", "things.NAME.walk", "things.NAME.in_place", "things.NAME.attach"),
    ),
    "borrower": (
        "empty",
        _PUPPETS | {"models": {"puppet": {"file": "unmoving.gltf"}}, "things": _PUPPETS["things"][1:]},
        ("models.NAME.clip_files",),
    ),
    "stage": ("stage", _STAGE, ("things", "models", "bookmarks")),
    "houses": ("empty", _HOUSES, ("packs", "ramps", "things.NAME.swatches", "look.edges.", "sky.backdrop")),
    "night": (
        "stage",
        _NIGHT,
        ("things.NAME.light", "things.NAME.amount", "light.glow", "light.colours.moon", "look.pixel.lamp"),
    ),
    "unlit night": ("stage", _NIGHT | {"things": []}, ("look.pixel.keeps",)),
    "printed night": ("stage", _NIGHT | {"look.kind": "print", "look.print.cells": 30}, ("look.print.pools",)),
    "own palette": (
        "valley",
        _VALLEY | {"light.hour": 19, "look.pixel.palette": houses.PALETTE},
        ("look.pixel.follows", "look.pixel.tints"),
    ),
    "rainy": ("valley", _RAINY, ("weather.puddles", "weather.mist_height")),
    "imports": ("stage", _FILES, ("sprites.NAME.indexing", "terrain.raw", "terrain.span", "terrain.map")),
    "oblong": (
        "stage",
        {
            "terrain": {
                "cells": 16,
                "heightmap": "hill.raw",
                "raw": {"width": 16},
                "levels": 12,
                "river": {"width": 0},
            },
            "camera.texels_per_metre": 5,
        },
        ("terrain.fit",),
    ),
    "flawed": (
        "stage",
        {
            "terrain": {"cells": 16, "heightmap": "flawed.hgt", "levels": 12, "heights": {"wild_samples": "drop"}},
            "camera.texels_per_metre": 5,
        },
        ("terrain.heights",),
    ),
    "overlays": ("stage", {"terrain.cells": 16, "overlays": _OVERLAYS}, ("overlays",)),
    "building": ("valley", _BUILDING, _BUILDING_FIRST),
    "picture": ("stage", {"terrain.cells": 16, "source.picture": "photo.png"}, ("source",)),
    "painted": ("valley", _VALLEY, ("paint",)),
    "sheets": ("empty", _SHEETS, ("export.sheet_details", "export.sheets")),
    "exports": ("stage", _STAGE | _EXPORT, ("export", "compare")),
}


def every_setting():
    """The schema's, and those of the entries of its lists."""
    for spec in all_settings():
        yield from children((*spec.keys, ANY_KEY)) or [spec]


def values_of(spec, is_capped=True):
    """Those that must all be drawn: both ends of a number, every choice, or the samples."""
    if spec.kind in ("int", "float"):
        return spec.low, CEILINGS.get(spec.path, spec.high) if is_capped else spec.high
    if spec.kind != "other" and spec.path != "things.NAME.swatches":
        return [each for each in spec.choices if each not in OWN_SPRITES] or (False, True)
    keys = spec.keys[2:] if spec.keys[0] == "bookmarks" else ()
    path = ".".join(("camera", *keys)) if keys else spec.path
    return SAMPLES["themes.NAME.ramps.NAME.locked" if path.endswith(".locked") else path]


def values_between(spec):
    """For a number whose ends meet, as a compass's do, or lie beyond what a scene has."""
    if spec.kind == "int":
        return (spec.low + 1,)
    return (spec.low + (spec.high - spec.low) * share for share in (0.37, 0.5)) if spec.kind == "float" else ()


def differ(first, second):
    """Visibly. Each is a list of pictures."""
    if [each.shape for each in first] != [each.shape for each in second]:
        return True
    steps = (np.atleast_3d(np.abs(a.astype(int) - b)).max(-1) for a, b in zip(first, second, strict=True))
    return any((each >= _VISIBLE_STEP).sum() >= _VISIBLE_PIXELS for each in steps)


@dataclass
class Sweep:
    folder: Path

    def __post_init__(self):
        assets.written(self.folder / "twins.obj", _TWINS)
        noise = assets.png_of(np.random.default_rng(1).integers(0, 256, (128, 128, 3)))
        flawed = (assets.hill(32) * 500).astype(">i2")
        flawed[4:12, 4:12], flawed[20, 20] = -32768, 30000  # a void and a spike
        for name, content in (assets.one_of_each() | {"noise.png": noise, "flawed.hgt": flawed.tobytes()}).items():
            assets.written(self.folder / name, content)
        houses.house_file(self.folder)
        puppets.puppet_models(self.folder)
        assets.written(self.folder / "Walk.gltf", puppets.download_gltf().text())
        assets.written(self.folder / "unmoving.gltf", puppets.unmoving_gltf().text())
        houses.panel_file(self.folder)

    @cached_property
    def scenes(self):
        made = {
            name: with_values(tonewright.load(example), _SMALL | changes, self.folder / "project")
            for name, (example, changes, _) in SCENES.items()
        }
        return made | {"painted": tonewright.paint(made["painted"], "raise", [(0, 0)], size=20)}

    def places(self, spec):
        """Each scene that has the setting, with its keys there."""
        for name in sorted(SCENES, key=lambda name: not spec.path.startswith(SCENES[name][2])):
            project = self.scenes[name]
            if spec.path.startswith(SCENES["sheets"][2]):
                pairs = zip(("", *spec.keys), spec.keys, strict=False)
                yield "sheets", tuple({"sheets": "hero", "cuts": "Walk"}.get(owner, key) for owner, key in pairs)
                return
            entries = {
                "themes": [project.theme_name],
                "sprites": [each for each, sprite in project.sprites.items() if sprite.file]
                or ["birch" if spec.keys[-1] == "redrawn" else "oak"],
                "paint": project.paint.layers,
            }.get(spec.keys[0], getattr(project, spec.keys[0]))
            inner = "red" if "swatches" in spec.keys else None
            if ANY_KEY not in spec.keys:
                yield name, spec.keys
                continue
            for entry in map(str, range(len(entries))) if isinstance(entries, tuple) else entries:
                names = iter([entry, inner or entry])
                yield name, tuple(next(names) if key == ANY_KEY else key for key in spec.keys)

    def pictures(self, renderer, scene, keys, value):
        """What a user would see of the setting. None if a file could not be read that way."""
        project, notes = self.scenes[scene], []
        if value != "as it is":
            project = with_values(project, {keys: value}, self.folder / "project")
        linker = Linker(notes.append)
        project = linker.linked(project)
        if project.source.picture and not isinstance(renderer, FlatRenderer):
            renderer = FlatRenderer()
        if keys[0] == "bookmarks":
            project = at_bookmark(project, keys[1])
        if keys[0] == "export":
            kind = keys[1].removesuffix("_details")
            found = self._exported(renderer, project, kind if kind in EXPORTERS else "picture", linker)
        elif keys[0] == "compare":
            found = [np.asarray(contact_sheet(project, Shot((240, 150)), renderer.image))]
        else:
            found = [np.asarray(renderer.image(project, export_shot(project)))]
        return None if notes else found

    def _exported(self, renderer, project, kind, linker):
        path = Path(mkdtemp(dir=self.folder)) / ("out" if kind == "sheets" else "out.png")
        job = ExportJob(project, path, export_shot(project), renderer.image, True, linker, builder=renderer.builder)
        found = []
        for file in run_export(kind, job):
            if file.suffix == ".png":
                with Image.open(file) as picture:
                    found += [np.asarray(frame) for frame in ImageSequence.Iterator(picture)]
        return found
