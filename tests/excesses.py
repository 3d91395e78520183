"""Input past each stated limit. Run as a script, it offers each under a memory cap and prints what happened, as JSON.

The files are small or sparse, and claim to be far larger than the cap: one that was believed would run out of memory.
"""

import base64
import json
import os
import struct
import sys
import tempfile
import time
import warnings
import zipfile
import zlib
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import psutil
import puppets

import assets
import ldtk_files
import model_files
import sprite_files
import tonewright
from systems import home_in
from tonewright.exchange.exports.sheets.as_sprite import LARGEST_SPRITE
from tonewright.exchange.formats import tiff
from tonewright.exchange.formats.maps import reader as maps
from tonewright.exchange.formats.maps import tiled
from tonewright.exchange.formats.models import obj, vox
from tonewright.exchange.formats.models import reader as model_reader
from tonewright.exchange.formats.models.fbx import meshes as fbx_meshes
from tonewright.exchange.formats.palettes import reader as palettes
from tonewright.exchange.formats.sprites import timeline
from tonewright.projects import limits
from tonewright.projects.looks import printing
from tonewright.projects.settings import view
from tonewright.render.measuring import screenshot
from tonewright.world.assets import model as models
from tonewright.world.assets import textures
from tonewright.world.scene.pools import MAX_POOLS
from tonewright.world.scene.stand_ins import MAX_STAND_INS

HEADROOM = 256 * 2**20  # beyond what the process has mapped once it has started
HUGE = 10**9


@dataclass(frozen=True)
class Limit:
    subject: str
    most: float
    unit: str
    excesses: tuple[Callable[[], object], ...]

    @property
    def stated(self):
        amount = self.most / {"MB": 2**20, "GB": 2**30}.get(self.unit, 1)
        return f"{'±' * self.unit.startswith('±')}{amount:,.0f} {self.unit.lstrip('±')}".strip()


def _setting(path, value):
    return lambda: tonewright.load("stage", {path: value})


def _numbers(path, most):
    return _setting(path, most + 1), _setting(path, HUGE * 10)


def _lists(path, most, entry):
    """One too many. The limit should be given even if they are nonsense: reading a million would take gigabytes."""
    return [_setting(path, [each] * (most + 1)) for each in (entry, None)]


def _tables(path, most, entry):
    return [_setting(path, {f"n{number}": each for number in range(most + 1)}) for each in (entry, None)]


def _render(size=(8, 8), **options):
    return lambda: tonewright.Renderer("flat").render(tonewright.load("stage"), size, **options)


def _import(name, content, kind=None):
    """`content` makes the file's bytes."""
    return lambda: tonewright.import_file(tonewright.load("stage"), assets.written(Path(name), content()), kind)


def _noted(excess):
    """For a file that opens without its excess. The warning stands for a refusal."""

    def attempt():
        with warnings.catch_warnings(record=True, action="always") as caught:
            excess()
        if caught:
            raise tonewright.TonewrightError(str(caught[0].message))

    return attempt


def _sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)
    return name


def _png_claiming(side):
    header = b"IHDR" + struct.pack(">II5B", side, side, 8, 0, 0, 0, 0)
    return assets.png_of([[0]])[:12] + header + struct.pack(">I", zlib.crc32(header)) + assets.png_of([[0]])[33:]


def _tiff_claiming(side, samples=1):
    tags = {256: side, 257: side, 258: 32, 259: 8, 262: 1, 273: 8, 277: samples, 278: side, 279: 1, 339: 3}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    return b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def _many_triangles(count):
    model = assets.Gltf()
    model.json["accessors"][0] = {"count": 3 * count, "type": "VEC3", "componentType": 5126}
    return model.binary()


def _many_nodes():
    model, count = assets.Gltf(), limits.MAX_NODES + 2
    model.json["nodes"] += [{}] * count
    model.json["scenes"][0]["nodes"] = list(range(count))
    return model.binary()


def _many_copies():
    model = assets.Gltf()
    model.json["accessors"].append({"count": HUGE, "type": "VEC3", "componentType": 5126})
    model.node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}
    return model.binary()


def _many_morphs():
    model = assets.Gltf()
    model.json["accessors"].append({"count": 30_000, "type": "VEC3", "componentType": 5126})
    model.primitive |= {"attributes": {"POSITION": 1}, "targets": [{"POSITION": 1}] * 10_000}
    return model.binary()


def _many_keys():
    model = assets.Gltf()
    model.json["accessors"].append({"count": HUGE, "type": "SCALAR", "componentType": 5126})
    channel = {"sampler": 0, "target": {"node": 0, "path": "scale"}}
    model.json["animations"] = [{"channels": [channel], "samplers": [{"input": 1, "output": 1}]}]
    return model.binary()


def _vox_copies(copies, voxels):
    group = assets.vox_chunk(b"nGRP", 0, {}, copies, np.ones(copies, "<i4").tobytes())
    return assets.vox((1, 1, 1), np.ones((voxels, 4), np.uint8), group, assets.vox_chunk(b"nSHP", 1, {}, 1, 0, {}))


def _packed_claiming(size):
    model = model_files.meshopt_gltf()
    model.json["bufferViews"][0]["extensions"][model_files.MESHOPT]["count"] = size // 12 + 1
    return model.binary()


def _sheet(directions, frame):
    details = {"clips": ["all"], "frames": limits.MAX_CLIP_FRAMES}
    changes = {"export.sheet": {"directions": directions, "frame": frame}, "export.sheet_details": details}
    project, renderer = puppets.puppets(Path(), changes=changes), tonewright.Renderer("flat")
    with mock.patch.object(tonewright.Renderer, "kind", "gl"):  # OpenGL does not fit under the cap, and is not reached
        tonewright.export(project, "sheet", "a.png", renderer=renderer)


def _one_more_large_model():
    """Real ones would not fit under the cap, so each is given an array that only counts as large."""

    def large(asset):
        padding = np.broadcast_to(np.uint8(0), limits.MAX_MODEL_BYTES // 2)
        return replace(models.model_of(asset), triangle_parts=padding)

    project = tonewright.load("stage")
    with mock.patch.object(model_reader, "model_of", large):
        for name in ("first.obj", "second.obj"):
            project = tonewright.import_file(project, assets.written(Path(name), assets.PYRAMID))


def _many_layers():
    side = limits.MAX_MAP_TILES
    layer = {"width": side, "height": side, "data": "AAAA", "encoding": "base64", "compression": "zlib"}
    return assets.tmj(*[layer] * (tiled._MOST_CELLS // side**2 + 1))


def _many_kinds():
    codes = np.arange(maps._MOST_KINDS + 128).reshape(-1, 128)
    return assets.png_of(np.dstack([codes % 256, codes // 256, codes * 0]))


def _large_frame():
    assets.written(Path("sheet.png"), assets.one_of_each()["blob.png"])
    return {"frames": [assets.aseprite_frame(0, 8, 8) | {"sourceSize": {"w": HUGE, "h": HUGE}}]}


def _aseprite_claiming(side, layers=1, canvas=8):
    cels = [sprite_files.cel(number, [[sprite_files.RED]], claimed=(side, side)) for number in range(layers)]
    return sprite_files.aseprite([sprite_files.layer()] * layers + cels, size=(canvas, canvas))


def _gif_claiming(canvas, last_frame, count):
    """Each frame asks for its area to be cleared afterwards, which takes memory."""
    frames = (b"!\xf9\4\x08\0\0\0\0," + struct.pack("<4xHHB", side, side, 0) + b"\2\2D\1\0" for side in (1, last_frame))
    first, last = frames
    return b"GIF89a" + struct.pack("<HHB8x", canvas, canvas, 128) + first * (count - 1) + last + b";"


def _tall_pile():
    side, height = limits.MAX_MAP_TILES, tiled._MOST_CELLS // limits.MAX_MAP_TILES**2 + 1
    return ldtk_files.ldtk(ldtk_files.level(ldtk_files.tiles(*[(0, 0, 0)] * height), size=(8 * side, 8 * side)))


def _bundle(files, claimed=0):
    with zipfile.ZipFile("bundle.zip", "w") as bundle:
        for name in ("a.tonewright", *map(str, range(files - 1))):
            bundle.writestr(name, "")
        bundle.infolist()[0].file_size = claimed
    return tonewright.load("bundle.zip")


def _one_more_own_sprite():
    full = {f"sprites.own_{number + 1}.drawing": [["0"]] for number in range(limits.MAX_OWN_SPRITES)}
    file = assets.written(Path("blob.png"), assets.one_of_each()["blob.png"])
    return tonewright.import_file(tonewright.load("stage", full), file)


def _paint_claiming(side):
    return {"left": 0, "top": 0, "png": base64.b64encode(_png_claiming(side)).decode()}


def _limit(subject, most, unit, *excesses):
    return Limit(subject, most, unit, excesses)


_SIDE, _COLOURS = limits.MAX_IMAGE_SIDE, [f"#{code:06x}" for code in range(limits.MAX_PALETTE_COLOURS + 1)]
# fmt: off
LIMITS = (
    _limit("A project or preset file", limits.MAX_PROJECT_BYTES, "MB",
           lambda: tonewright.load(_sparse("a.tonewright", limits.MAX_PROJECT_BYTES + 1)),
           lambda: tonewright.load(_sparse("a.tonewright", 4 * HUGE)),
           lambda: tonewright.apply_preset(tonewright.load("stage"), _sparse("a.preset.json", 4 * HUGE))),
    _limit("Terrain, a side", limits.MAX_TERRAIN_CELLS, "cells", *_numbers("terrain.cells", limits.MAX_TERRAIN_CELLS)),
    _limit("Painted height", limits.MAX_LEVEL, "levels",
           lambda: tonewright.paint(tonewright.load("stage"), "flatten", [(0, 0)], level=limits.MAX_LEVEL + 1)),
    _limit("A painted layer, from the centre", limits.MAX_PAINT_REACH, "samples",
           *(_setting("paint.layers.clearing.map", _paint_claiming(side))
             for side in (limits.MAX_PAINT_REACH + 1, 100_000))),
    _limit("A position, from the centre", view.MAX_REACH, "±m", *_numbers("things.0.x", view.MAX_REACH)),
    _limit("Blades of grass", limits.MAX_BLADES, "", *_numbers("grass.blades", limits.MAX_BLADES)),
    _limit("Placed things", limits.MAX_THINGS, "", *_lists("things", limits.MAX_THINGS, {})),
    _limit("Lamps (with those that things carry, any more stay dark)", limits.MAX_LAMPS, "",
           _setting("things", [{"kind": "lamp"}] * (limits.MAX_LAMPS + 1))),
    _limit("Lamps shown as flat pools (those nearest the view shine)", MAX_POOLS, ""),
    _limit("Scattered models (any more are thinned evenly)", MAX_STAND_INS, ""),
    _limit("Keys on a strip of the day's colours", limits.MAX_DAY_KEYS, "",
           *_lists("light.colours.sun", limits.MAX_DAY_KEYS, (0, "#ffffff"))),
    _limit("Attachments on one thing", limits.MAX_ATTACHMENTS, "",
           *_lists("things.0.attachments", limits.MAX_ATTACHMENTS, {"model": "a", "bone": "b"})),
    _limit("Bones and parts of a model that moves (with more, it keeps still)", limits.MAX_BONES, ""),
    _limit("Bones that move one vertex of an FBX (the strongest are kept)", fbx_meshes._MOST_INFLUENCES, ""),
    _limit("Files that one model borrows clips from", limits.MAX_CLIP_FILES, "",
           *(_setting("models.a", {"file": "a.glb", "clip_files": [each] * (limits.MAX_CLIP_FILES + 1)})
             for each in ("b.glb", None))),
    _limit("A thing's lift", limits.MAX_LIFT, "±m", *_numbers("things.0.lift", limits.MAX_LIFT)),
    _limit("Swatches in a pack", limits.MAX_SWATCHES, "",
           *_tables("packs.a.swatches", limits.MAX_SWATCHES, {})),
    _limit("Ramps of your own", limits.MAX_OWN_RAMPS, "",
           *_tables("ramps", limits.MAX_OWN_RAMPS, {})),
    _limit("Swatch colours in a scene (any more share the nearest one's ramp)", limits.MAX_GROWN_RAMPS, ""),
    _limit("A sprite's own colours (near twins merge)", limits.MAX_SPRITE_COLOURS, ""),
    _limit("Points in a path", limits.MAX_PATH_POINTS, "",
           *_lists("things.0.path", limits.MAX_PATH_POINTS, (0, 0)),
           *_lists("things.0.times", limits.MAX_PATH_POINTS, 0)),
    _limit("Wanderers", limits.MAX_MOVERS, "", *_numbers("creatures.wanderers", limits.MAX_MOVERS)),
    _limit("Overlays", limits.MAX_OVERLAYS, "", *_lists("overlays", limits.MAX_OVERLAYS, {})),
    _limit("An overlay's text", limits.MAX_TEXT, "characters",
           _setting("overlays", [{"text": "x" * (limits.MAX_TEXT + 1)}])),
    _limit("A name", limits.MAX_NAME, "characters", _setting("bookmarks", {"x" * (limits.MAX_NAME + 1): {}})),
    _limit("Colours in a palette", limits.MAX_PALETTE_COLOURS, "",
           _setting("look.pixel.palette", _COLOURS), _import("a.hex", lambda: "\n".join(_COLOURS))),
    _limit("Inks in a print", printing.MAX_PRINT_TONES, "",
           _setting("look.print.ramp", _COLOURS[: printing.MAX_PRINT_TONES + 1])),
    _limit("Points on a print's tone curve", printing.MAX_CURVE_POINTS, "",
           *_lists("look.print.curve", printing.MAX_CURVE_POINTS, (0, 0))),
    _limit("Colours taken from a screenshot (near twins merge)", screenshot.MOST_COLOURS, ""),
    _limit("Tiles in a comparison", limits.MAX_TILES, "", _setting("compare.values", [1] * (limits.MAX_TILES + 1))),
    _limit("Masks over a reference", limits.MAX_MASKS, "",
           _setting("match.masks", [[0, 0, 1, 1]] * (limits.MAX_MASKS + 1))),
    _limit("Variants", limits.MAX_VARIANTS, "",
           *_tables("variants", limits.MAX_VARIANTS, {"light.hour": 23})),
    _limit("A game's resolution, a side", limits.MAX_GAME_SIDE, "pixels",
           *(_setting("output.game", (side, 180)) for side in (limits.MAX_GAME_SIDE + 1, HUGE))),
    _limit("A picture or heightmap, read or written, a side", limits.MAX_IMAGE_SIDE, "pixels",
           _render((_SIDE + 1, _SIDE + 1)), *_numbers("output.width", _SIDE),
           *(_import("a.png", partial(_png_claiming, side), kind)
             for side in (_SIDE + 1, 100_000) for kind in (None, "heightmap", "texture", "plate", "source")),
           *(_import("a.gif", partial(_gif_claiming, 8, 65535, count)) for count in (1, 2)),
           _import("a.tif", partial(_tiff_claiming, 100_000))),
    _limit("Pixels to a texel", limits.MAX_SCALE, "", _render(scale=limits.MAX_SCALE + 1)),
    _limit("A pan", limits.MAX_PAN, "±pixels", _render(pan=(0, limits.MAX_PAN + 1))),
    _limit("Time", limits.MAX_SECONDS, "±s", _render(time=limits.MAX_SECONDS + 1)),
    _limit("Frames in an animation", limits.MAX_FRAMES, "", *_numbers("export.animation.last", limits.MAX_FRAMES)),
    _limit("Frames of one clip on a sheet, from one direction", limits.MAX_CLIP_FRAMES, "",
           *_numbers("export.sheet_details.frames", limits.MAX_CLIP_FRAMES)),
    _limit("Frames on a sheet", limits.MAX_SHEET_FRAMES, "", partial(_sheet, 16, 8)),
    _limit("A sheet's frames together, with its matching sheets", limits.MAX_SHEET_PIXELS, "pixels",
           partial(_sheet, 1, 1024)),
    _limit("A sheet's figure, a side (a larger one is drawn as in the scene)", LARGEST_SPRITE, "texels"),
    _limit("Bones whose places a sheet gives", limits.MAX_SHEET_BONES, "",
           *_lists("export.sheet_details.bones", limits.MAX_SHEET_BONES, "a")),
    _limit("Eyes placed on a sheet", limits.MAX_SHEET_EYES, "",
           *_lists("export.sheet_details.eyes", limits.MAX_SHEET_EYES, (0, 0, 0))),
    _limit("An imported file, other than a picture", limits.MAX_ASSET_BYTES, "MB",
           *(lambda name=name: tonewright.inspect(_sparse(name, limits.MAX_ASSET_BYTES + 1))
             for name in ("a.obj", "a.glb", "a.vox", "a.raw", "a.tmx", "a.json", "a.aseprite", "a.ldtk"))),
    _limit("A model's meshopt data, unpacked", limits.MAX_ASSET_BYTES, "MB",
           _import("a.glb", partial(_packed_claiming, limits.MAX_ASSET_BYTES))),
    _limit("A palette file", palettes._LARGEST, "MB", lambda: tonewright.inspect(_sparse("a.gpl", 4 * HUGE))),
    _limit("A TIFF, unpacked", tiff._MOST_BYTES, "MB", _import("a.tif", partial(_tiff_claiming, _SIDE, 2))),
    _limit("Sprites of your own", limits.MAX_OWN_SPRITES, "", _one_more_own_sprite),
    _limit("A sprite, a side (an imported one is shrunk to fit)", limits.MAX_SPRITE_SIDE, "pixels",
           _setting("sprites.oak.drawing", [["0" * (limits.MAX_SPRITE_SIDE + 1)]])),
    _limit("Frames in a sprite (an imported one keeps its first)", limits.MAX_SPRITE_FRAMES, "",
           _setting("sprites.oak.drawing", [["0"]] * (limits.MAX_SPRITE_FRAMES + 1))),
    _limit("An imported sprite sheet, a side", timeline.LARGEST_SHEET, "pixels",
           _import("a.png", partial(_png_claiming, timeline.LARGEST_SHEET + 1), "sprite"),
           _import("a.gif", partial(_gif_claiming, 8, 5000, 2))),
    _limit("A frame of an Aseprite file or sheet, a side", timeline.LARGEST_FRAME, "pixels",
           _import("sheet.json", _large_frame), _import("a.aseprite", partial(_aseprite_claiming, 1, canvas=65535))),
    _limit("A cel or a tileset in an Aseprite file", timeline.LARGEST_SHEET**2, "pixels",
           _import("a.aseprite", partial(_aseprite_claiming, 65535))),
    _limit("An imported animation, over its frames and layers", timeline.MOST_PIXELS, "pixels",
           _import("a.aseprite", partial(_aseprite_claiming, timeline.LARGEST_SHEET, 17)),
           _import("a.gif", partial(_gif_claiming, 2048, 1, 65))),
    _limit("A map, a side", limits.MAX_MAP_TILES, "tiles",
           _import("a.tmj", lambda: assets.tmj(width=100_000, height=100_000)),
           _import("a.ldtk", lambda: ldtk_files.ldtk(ldtk_files.level(size=(HUGE, HUGE)))),
           _import("a.png", partial(_png_claiming, limits.MAX_MAP_TILES + 1), "map")),
    _limit("Tiles in all of a map's layers", tiled._MOST_CELLS, "", _import("a.tmj", _many_layers),
           _import("a.ldtk", _tall_pile)),
    _limit("Kinds of tile in a map", maps._MOST_KINDS, "", _import("a.png", _many_kinds, "map")),
    _limit("Files in one import", limits.MAX_IMPORT_FILES, "",
           lambda: tonewright.import_files(tonewright.load("stage"),
                                           [f"{number}.glb" for number in range(limits.MAX_IMPORT_FILES + 1)])),
    _limit("Triangles in a model", limits.MAX_TRIANGLES, "",
           *(_import("a.glb", partial(_many_triangles, count)) for count in (limits.MAX_TRIANGLES + 1, HUGE))),
    _limit("Textures in a model (any more are left out)", textures.MOST_TEXTURES, ""),
    _limit("Nodes, or copies of a mesh, in a model", limits.MAX_NODES, "",
           _import("a.glb", _many_nodes), _import("a.glb", _many_copies)),
    _limit("Parts in an OBJ (with more, it is one part)", obj._MOST_PARTS, ""),
    _limit("Voxels in a model", vox._MOST_VOXELS, "", _import("a.vox", partial(_vox_copies, 21, 1_000_000))),
    _limit("Nodes in a voxel scene", vox._MOST_VISITS, "", _import("a.vox", partial(_vox_copies, vox._MOST_VISITS, 1))),
    _limit("Vertices in all of a model's morph targets (a glTF opens without them)", limits.MAX_MORPH_VERTICES,
           "", _noted(_import("a.glb", _many_morphs))),
    _limit("Keys in all of a model's clips (a glTF opens without the clips past it)", limits.MAX_KEYS, "",
           _noted(_import("a.glb", _many_keys))),
    _limit("A project's models together, in memory", limits.MAX_MODEL_BYTES, "GB", _one_more_large_model),
    _limit("A bundle, unpacked", limits.MAX_BUNDLE_BYTES, "GB", partial(_bundle, 1, limits.MAX_BUNDLE_BYTES + 1)),
    _limit("Files in a bundle", limits.MAX_BUNDLE_FILES, "", partial(_bundle, limits.MAX_BUNDLE_FILES + 1)),
)
# fmt: on


def _outcome(excess):
    started = time.perf_counter()
    try:
        excess()
        refusal, failure = None, "it was accepted"
    except tonewright.TonewrightError as error:
        refusal, failure = str(error), None
    except Exception as error:
        refusal, failure = None, repr(error)
    return {"refusal": refusal, "failure": failure, "seconds": time.perf_counter() - started}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= home_in(folder)
        tonewright.load("stage")
        if sys.platform == "linux":  # Wine enforces no cap, so there only the refusals are checked
            process = psutil.Process()
            process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + HEADROOM,) * 2)
        json.dump({limit.subject: [_outcome(each) for each in limit.excesses] for limit in LIMITS}, sys.stdout)
