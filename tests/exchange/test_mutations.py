"""Damaged files end in a result or in an error that names them, in bounded memory."""

import json
import os
import random
import re
import tracemalloc

import imagecodecs
import numpy as np
import pytest

import model_files
import sprite_files
import tonewright
from assets import (
    PYRAMID,
    Gltf,
    ase,
    aseprite_frame,
    hill,
    packed_ids,
    png_of,
    riff,
    tiff_of,
    tmj,
    tmx,
    tmx_layer,
    vox_scene,
    written,
)  # fmt: skip
from ldtk_files import SHADING, int_grid, ldtk, level, tiles
from tonewright.exchange.formats.sprites.reader import read_animation
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.life import Indexing

ROUNDS = int(os.environ.get("TONEWRIGHT_MUTATIONS", 40))
MOST_BYTES = 64 * 2**20
ART = np.random.default_rng(0).integers(100, 256, (8, 8, 4))
IDS = [[1, 2, 0], [3, 3, 1]]
TILESET = (
    '<tileset firstgid="1" tilewidth="2" tileheight="2" spacing="1" margin="1"><image source="art.png" trans="ff00ff"/>'
    '<wangsets><wangset><wangcolor name="sand"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>'
    "</tileset>"
)
CHUNK = {"x": -2, "y": 4, "width": 3, "height": 2, "data": packed_ids(IDS, "zstd")}
TAG = {"name": "a", "from": 0, "to": 1, "direction": "pingpong"}
MATERIALS = "newmtl a\nKd 0.5 0.2 1\nmap_Kd -s 2 2 -o 1 0 art.png\nd 0.5\nmap_d art.png\nKe 1 0 1\nmap_Ke art.png\n"
SPLIT_SHEET = {
    "frames": {f"a ({name}) #a {x}.ase": aseprite_frame(x, 3, 4) for name in "bc" for x in (0, 1)},
    "meta": {
        "image": "art.png",
        "frameTags": [TAG],
        "layers": [{"name": "b", "cels": [{"frame": 1, "zIndex": 1}]}, {"name": "c", "blendMode": "screen"}],
    },
}
LEVEL = level(tiles((0, 0, 1), (0, 0, 2), grid=4), tiles((2, 0, 0), uid=SHADING), int_grid(IDS, __pxTotalOffsetX=8))
INDEXED = [
    sprite_files.old_palette(ART[0].tolist()),
    sprite_files.tileset(0, ART[:2, :2, :2] % 8),
    sprite_files.layer(is_group=True, opacity=250),
    sprite_files.layer(depth=1, tileset=0),
    sprite_files.layer(mode=12),
    sprite_files.tilemap_cel(1, [[1, 1 | sprite_files.TRANSPOSE]]),
    sprite_files.cel(2, [[1, 2]], is_packed=False, z_index=-1),
]
TILE = (hill(8) * 300_000 + 2**23).astype(">u4")[..., None].view(np.uint8)[..., 1:]
ORIGINALS = {
    "a.aseprite": sprite_files.hopping_aseprite(),
    "indexed.ase": sprite_files.aseprite(INDEXED, [sprite_files.linked_cel(1, 0)], size=(4, 2), bits=8, flags=3),
    "a.gif": sprite_files.animation(sprite_files.hopping(), "GIF", 100),
    "a.apng": sprite_files.animation(sprite_files.hopping(), "PNG", 100),
    "a.webp": sprite_files.animation(sprite_files.hopping(), "WEBP", 100),
    "split.json": json.dumps(SPLIT_SHEET),
    "a.ldtk": json.dumps(ldtk(LEVEL, level(x=24, layerInstances=None, externalRelPath="b.ldtkl"), picture="art.png")),
    "b.ldtkl": json.dumps(LEVEL),
    "bare.pal": bytes(range(192)),
    "alpha.gpl": "GIMP Palette\nChannels: RGBA\n0 0 0 0 Clear\n16 18 28 255\n",
    "a.gpl": "GIMP Palette\nName: a\n0 0 0 Black\n16 18 28\n",
    "a.hex": "#10121c\nffe0a0b0\n",
    "jasc.pal": "JASC-PAL\n0100\n2\n0 0 0\n16 18 28\n",
    "riff.pal": riff([(1, 2, 3), (4, 5, 6)]),
    "a.act": bytes(range(256)) * 3 + b"\0\x10\0\0",
    "a.ase": ase([("RGB", [0, 0.5, 1]), ("LAB", [0.5, 9, 9]), ("CMYK", [0, 1, 1, 0])], grouped=True),
    "a.raw": (hill(8) * 65535).astype("<u2").tobytes(),
    "a.tif": tiff_of(hill(4).astype("f4"), compression="lzw", metadata=None),
    "a.json": json.dumps(
        {"frames": [aseprite_frame(0, 3, 4, 1, 2)] * 2, "meta": {"image": "art.png", "frameTags": [TAG]}}
    ),
    "a.tmx": tmx(f"{TILESET}<group>{tmx_layer(IDS)}</group>{tmx_layer(IDS, 'zlib')}{tmx_layer(IDS, 'xml')}"),
    "a.tmj": json.dumps(tmj({"encoding": "base64", "compression": "zstd", "chunks": [CHUNK]}, infinite=True)),
    "a.gltf": Gltf().textured(ART, texture={"extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}).text(),
    "a.glb": Gltf().textured(ART).binary(),
    "a.obj": f"mtllib a.mtl\nusemtl a\n{PYRAMID}vt 0 1\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1 -2/1/1\n",
    "a.mtl": MATERIALS,
    "a.vox": vox_scene(),
    "rigged.gltf": model_files.rigged_gltf().text(),
    "meshopt.glb": model_files.meshopt_gltf().binary(),
    "draco.glb": model_files.draco_gltf().binary(),
    "a.fbx": model_files.rigged_fbx(picture="art.png"),
    "a.hgt": np.where(hill(8) > 0.95, -32768, hill(8) * 600 - 20).astype(">i2").tobytes(),
    "signed.r16": np.where(hill(8) > 0.95, 30000, hill(8) * 600 - 90).astype("<i2").tobytes(),
    "tile.png": png_of(TILE),
    "tile.webp": imagecodecs.webp_encode(TILE.copy(), lossless=True),
    "white.tif": tiff_of((hill(8) * 65535).astype("u2"), photometric="miniswhite", metadata=None),
    "big.tif": tiff_of(ART.astype("u1"), bigtiff=True, byteorder=">", metadata=None),
    "grey.tif": tiff_of((hill(16) * 255).astype("u1"), compression="lzw", metadata=None),
}
IN_A_CHILD = ("draco.glb", "a.fbx")  # each round starts a process
NAMED_BY = {"a.mtl": "a.obj", "b.ldtkl": "a.ldtk"}
ODD_VALUES = b"0 -1 7 1000 65536 2147483648 99999999999999999999 1e308 -1e999 0.5 nan null [] {} true".split()
ODD_WORDS = (b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\0\0\1\0", b"\2\0\0\0")


def mutated(content, chance):
    for _ in range(chance.randint(1, 2)):
        start = chance.randrange(len(content) + 1)
        end = start + chance.randint(1, 12)
        edits = [
            (start, start + 1, chance.randbytes(1)),
            (start & ~3, (start & ~3) + 4, chance.choice(ODD_WORDS)),
            (start, end, chance.choice([b"", content[start:end] * 2])),
            (start, len(content), b""),
        ]
        if values := list(re.finditer(rb"\b\d+\b", content)):  # most other changes to text only break its syntax
            edits += [(*chance.choice(values).span(), chance.choice(ODD_VALUES))] * (8 if content.isascii() else 1)
        start, end, new = chance.choice(edits)
        content = content[:start] + new + content[end:]
    return content


@pytest.mark.filterwarnings(
    "ignore::tonewright.projects.errors.TonewrightWarning",
    "ignore:::PIL.TiffImagePlugin",
    "ignore:Invalid APNG",
    "error::RuntimeWarning",
)
@pytest.mark.parametrize("name", ORIGINALS)
@pytest.mark.sampled(3)
def test_a_mutated_file_gives_a_result_or_a_clear_error(tmp_path, name):
    written(tmp_path / "art.png", png_of(ART))
    for each in {*NAMED_BY, *NAMED_BY.values()}:
        written(tmp_path / each, ORIGINALS[each])
    original = written(tmp_path / name, ORIGINALS[name]).read_bytes()
    path, chance = tmp_path / NAMED_BY.get(name, name), random.Random(name)
    kind = tonewright.inspect(path)["kind"]
    tracemalloc.start()
    try:
        for _ in range(ROUNDS // 4 if name in IN_A_CHILD else ROUNDS):
            written(tmp_path / name, mutated(original, chance))
            try:
                assert read_animation(path, Indexing()) if kind == "sprite" else tonewright.inspect(path, kind)
            except TonewrightError as error:
                assert str(error).startswith(f"{path}: ")
            assert tracemalloc.get_traced_memory()[1] < MOST_BYTES
    finally:
        tracemalloc.stop()
