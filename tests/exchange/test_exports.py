import errno
import json
import os
import signal
import struct
import zipfile
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import get_args
from unittest import mock

import numpy as np
import pytest
from PIL import Image, ImageSequence

import tonewright
from systems import IS_WINDOWS, WITHOUT_GL
from tonewright.exchange.exports.job import ExportJob, export_shot
from tonewright.exchange.exports.kinds import EXPORTERS, run_export
from tonewright.exchange.exports.palettes import PALETTE_WRITERS, palette_of
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.formats.sprites.reader import read_sheet
from tonewright.exchange.linking import Linker
from tonewright.projects.settings.exporting import ExportKind
from tonewright.projects.settings.life import Indexing
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.colour.spaces import packed_colours, to_hex

SMALL = {"output": {"width": 128, "height": 80}, "terrain.cells": 24, "camera.target": (0, 4, 0)}
HOSTILE = '../<b>"it\'s" & \\ ${x}'
WEDGE = "mtllib wedge.mtl\nv 0 0 0\nv 3 0 0\nv 0 0 1\nv 0 2 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 4/1\nf 2 3 4\nf 3 1 4\n"


@pytest.fixture
def export(renderer, valley, tmp_path):
    def export(kind, name, changes=(), project=None, progress=lambda _: None):
        linker = Linker()
        project = linker.linked(tonewright.change(project or tonewright.change(valley, SMALL), dict(changes)))
        job = ExportJob(
            project,
            tmp_path / name,
            export_shot(project),
            renderer.image,
            True,
            linker,
            progress,
            builder=renderer.builder,
        )
        export.job = job
        return run_export(kind, job)

    return export


@pytest.fixture
def staged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("assets")
    (folder / "skins").mkdir()
    (folder / "wedge.obj").write_text(WEDGE)
    (folder / "wedge.mtl").write_text("newmtl skin\nmap_Kd skins/red.png\n")
    Image.new("RGB", (2, 2), "#c83030").save(folder / "skins/red.png")
    return tonewright.import_file(tonewright.load("stage", {"output": SMALL["output"]}), folder / "wedge.obj")


def frames_of(path):
    with Image.open(path) as reel:
        return [(np.asarray(frame.convert("RGBA")), frame.info["duration"]) for frame in ImageSequence.Iterator(reel)]


def steps(frames):
    return [
        np.abs(after.astype(int) - before).mean()
        for before, after in zip(frames, [*frames[1:], frames[0]], strict=True)
    ]


def test_every_kind_has_an_exporter():
    assert tuple(EXPORTERS) == get_args(ExportKind)


@pytest.mark.parametrize("suffix", [".gif", ".apng", ".webp"])
@pytest.mark.parametrize("transparent", [False, True])
def test_an_animation_has_its_frames_delays_and_exact_colours(export, suffix, transparent):
    changes = {
        "export.animation.seconds": 0.2,
        "export.animation.rate": 30,
        "export.transparent": transparent,
        "camera.texels_per_metre": 3,
    }
    expected = [np.asarray(Image.open(path).convert("RGBA")) for path in export("animation", "frames", changes)]
    frames, delays = zip(*frames_of(export("animation", f"loop{suffix}", changes)[0]), strict=True)
    assert len(frames) == 6 and sum(delays) == pytest.approx(200, abs=0.01)
    assert all(np.array_equal(one * (one[..., 3:] > 0), other) for one, other in zip(frames, expected, strict=True))
    assert (expected[0][..., 3] == 0).any() == transparent and not export.job.warnings


def test_frames_that_repeat_are_all_kept(export):
    changes = {"export.animation.seconds": 0.15, "camera.target": (300, 0, 0)}
    frames = [frame for frame, _ in frames_of(export("animation", "still.gif", changes)[0])]
    assert len(frames) == 3 and max(steps(frames)) == 0


@pytest.mark.parametrize("motion", ["loop", "turntable", "day", "bookmarks"])
def test_every_motion_ends_where_it_began(export, meadow, motion):
    views = {name: dict(meadow.camera) | {"yaw": yaw} for name, yaw in (("near", 10), ("far", 80))}
    changes = {
        "export.animation": {"motion": motion, "seconds": 2, "rate": 5},
        "bookmarks": views,
        "grass.blades": 3000,
        "time.loop": 0,
    }
    paths = export("animation", "reel.png", changes | {"output": SMALL["output"]}, meadow)
    *within, seam = steps([np.asarray(Image.open(path)) for path in paths])
    assert [path.name for path in paths[::9]] == ["reel_0001.png", "reel_0010.png"]
    assert seam <= 1.02 * max(within) and max(within) > 0.5


def test_a_range_gives_the_same_frames_as_the_whole(export):
    whole = export("animation", "whole", {"export.animation.seconds": 0.25})
    part = export("animation", "part", {"export.animation": {"seconds": 0.25, "first": 3, "last": 4}})
    assert [(each.name, each.read_bytes()) for each in part] == [(each.name, each.read_bytes()) for each in whole[2:4]]
    with pytest.raises(tonewright.SettingError, match="within 1 to 5"):
        export("animation", "past", {"export.animation": {"seconds": 0.25, "first": 3, "last": 9}})


def test_a_gif_with_too_many_colours_says_so(export):
    export("animation", "plain.gif", {"look.kind": "plain", "export.animation.seconds": 0.1})
    assert "reduced to 256" in export.job.warnings[0]


def test_pictures_can_be_indexed_native_transparent_and_several(export, draw, valley):
    wanted = {"picture": {"each": "theme", "indexed": True}, "scale": 2, "native": True, "transparent": True}
    paths = export("picture", "shot.png", {"export": wanted, "camera.texels_per_metre": 1.5})
    assert [path.stem for path in paths] == [f"shot_{name}" for name in valley.themes]
    picture = Image.open(paths[2])
    pixels, solid = np.asarray(picture.convert("RGBA")), np.asarray(picture.convert("RGBA"))[..., 3] > 0
    assert picture.mode == "P" and 0.2 < solid.mean() < 0.9
    expected = draw({"theme.preset": "winter"}, (64, 40), project=export.job.project)
    assert np.array_equal(pixels[solid][:, :3], expected[solid])
    assert tonewright.load(paths[2]).theme.preset == "winter"


def test_a_sheet_turns_about_a_steady_pivot(export, staged):
    paths = export("sheet", "hero.png", {"export.sheet": {"directions": 4, "normals": True, "depth": True}}, staged)
    colour, normals, depth = (np.asarray(Image.open(path)) for path in paths[:3])
    data, frames = json.loads(paths[3].read_text("utf-8")), np.split(colour[..., 3] > 0, 4, axis=1)
    assert len(read_sheet(paths[3], Indexing()).every_duration) == 4
    assert np.array_equal(colour[..., 3], normals[..., 3]) and np.array_equal(colour[..., 3], depth[..., 3])
    assert np.isin(
        packed_colours(colour[colour[..., 3] > 0]), packed_colours(palette_of(export.job.project).colours)
    ).all()
    assert not any(frame[[0, -1]].any() or frame[:, [0, -1]].any() for frame in frames)
    pivot = data["meta"]["slices"][0]["keys"][0]["pivot"]["x"]
    reaches = [np.flatnonzero(frame.any(0))[[0, -1]] + 0.5 - pivot for frame in frames]
    np.testing.assert_allclose(reaches[0], -reaches[2][::-1], atol=1.01)
    assert np.ptp(reaches[0]) > 2 * np.ptp(reaches[1])


@pytest.mark.parametrize("look", ["pixel", "print"])
def test_a_prop_makes_a_sheet_in_any_look(export, look):
    picture = np.asarray(
        Image.open(
            export("sheet", "a.png", {"look.kind": look, "export.sheet": {"subject": "Cottage", "directions": 2}})[0]
        )
    )
    assert 0.2 < (picture[..., 3] > 0).mean() < 0.9 and np.ptp(picture[picture[..., 3] > 0][:, :3]) > 80


@pytest.mark.parametrize("suffix", PALETTE_WRITERS)
def test_a_palette_comes_back_unchanged(valley, tmp_path, suffix):
    tonewright.export(valley, "palette", tmp_path / f"first{suffix}")
    back = tonewright.import_file(valley, tmp_path / f"first{suffix}", "palette")
    palette = palette_of(valley)
    assert back.look.pixel.palette == tuple(map(to_hex, palette.colours))
    assert np.array_equal(palette_of(back).colours, palette.colours)
    assert palette.groups == sorted(palette.groups, key=palette.groups.index)


def test_the_atlases_agree_with_their_json(export):
    picture, index, notes = export("atlas", "atlas.png")
    colours, codes, data = (
        np.asarray(Image.open(picture)),
        np.asarray(Image.open(index)),
        json.loads(notes.read_text("utf-8")),
    )
    tag = next(tag for tag in data["meta"]["frameTags"] if tag["name"] == "oak")
    box = data["frames"][tag["from"]]["frame"]
    inside = np.s_[box["y"] : box["y"] + box["h"], box["x"] : box["x"] + box["w"]]
    solid = codes[inside][..., 3] > 0
    named = [
        data["meta"]["ramps"][tag["ramps"][slot // 255]][tone // 85]
        for tone, slot in codes[inside][solid][:, :2].tolist()
    ]
    assert named == [to_hex(each[:3]) for each in colours[inside][solid]] and len(named) > 300


@pytest.mark.parametrize("shape", ["terraced", "smooth"])
def test_heights_come_back_unchanged(export, valley, tmp_path, shape):
    project = tonewright.paint(tonewright.change(valley, SMALL | {"terrain.shape": shape}), "raise", [(3, 3)], size=5)
    project = tonewright.paint(project, "setting", [(0, 0)], parameter="ground.tone", value=1)
    export("maps", "maps", project=project)
    notes, land = json.loads((tmp_path / "maps/maps.json").read_text("utf-8")), export.job.world.land
    heights = np.asarray(Image.open(tmp_path / "maps" / notes["heights"])) / 65535
    metres = notes["black_metres"] + heights * (notes["white_metres"] - notes["black_metres"])
    np.testing.assert_allclose(metres, land.levels * land.step, atol=1e-3)
    cover = sum(np.asarray(Image.open(tmp_path / "maps" / name), int) for name in notes["coverage"].values())
    assert np.abs(cover - 255).max() <= 6 and "ground.tone" in notes["paint"]

    back = tonewright.import_file(valley, tmp_path / "maps" / notes["heights"], "heightmap")
    np.testing.assert_allclose(WorldBuilder().build(Blueprint.of(back)).land.levels, land.levels, atol=1e-3)


def test_a_bundle_opens_without_its_sources(export, staged, draw):
    (path,) = export("bundle", "all.zip", project=staged)
    before = draw(project=export.job.project)
    source = staged.models["wedge"].file.path.parent
    source.rename(source.with_name("gone"))
    back = Linker().linked(tonewright.load(path))
    assert np.array_equal(draw(project=back), before)
    assert tonewright.change(back, {"models": staged.models}) == staged


def test_a_bundle_cannot_write_outside_its_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "sly.zip", "w") as bundle:
        bundle.writestr("a.tonewright", '{"format": 1, "seed": 5}')
        bundle.writestr("../" * 9 + str(tmp_path / "escaped.txt"), "out")
    assert tonewright.load(tmp_path / "sly.zip").seed == 5 and not (tmp_path / "escaped.txt").exists()
    (tmp_path / "cut.zip").write_bytes((tmp_path / "sly.zip").read_bytes()[:40])
    with pytest.raises(tonewright.TonewrightError, match=r"cut\.zip"):
        tonewright.load(tmp_path / "cut.zip")


def test_a_glb_holds_the_whole_scene(export, staged):
    (path,) = export(
        "gltf", "scene.glb", {"terrain.river.width": 3, "scatter.density": 1}, tonewright.place(staged, "oak", 6, 6)
    )
    content = path.read_bytes()
    document = json.loads(content[20 : 20 + struct.unpack_from("<I", content, 12)[0]])
    assert {"Terrain", "Water", "Props", "Sprites", "wedge", "Camera", "Sun"} <= {
        node["name"] for node in document["nodes"]
    }
    model, land = read_model(path), export.job.world.land
    assert model.size[0] > land.high[0] - land.low[0] - 0.01
    assert np.abs(model.face_colours * 255 - (200, 48, 48)).max(1).min() < 2


def test_names_stay_text(export, staged, tmp_path):
    named = {
        "themes": {**staged.themes, HOSTILE: staged.active_theme},
        "theme.preset": HOSTILE,
        "bookmarks": {HOSTILE: staged.camera},
    }
    project = tonewright.change(staged, named)
    paths = [
        *export("picture", "a.png", {"export.picture.each": "bookmark"}, project),
        *export("palette", "a.gpl", project=project),
        *export("kit", "&lt;kit", project=project),
    ]
    assert paths[0] == tmp_path / "a_b_it_s_x.png" and f"Name: {HOSTILE}\n" in paths[1].read_text("utf-8")
    assert "<title>&amp;lt;kit<" in (tmp_path / "&lt;kit/index.html").read_text("utf-8")
    code = [path for path in paths if path.suffix in (".js", ".html", ".md", ".gdshader", ".shader")]
    assert len(code) > 6 and not any(b"<b>" in path.read_bytes() for path in code)


NAMES = {kind: f"out{exporter.suffixes[0]}" if exporter.suffixes else "out" for kind, exporter in EXPORTERS.items()}


@contextmanager
def full_disk():
    if IS_WINDOWS:  # which has no limit on the size of a process's files
        with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))):
            yield
        return
    import resource

    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    try:
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, limits[1]))  # a write past this size fails
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize("kind", EXPORTERS)
@pytest.mark.parametrize("mishap", ["cancel", "full disk"])
def test_a_stopped_export_leaves_nothing_and_overwrites_nothing(export, tmp_path, kind, mishap):
    def cancel(share):
        if share > 0.7:
            raise CancelledError

    older = {NAMES[kind]: b"older"} if "." in NAMES[kind] else {}
    for name, content in older.items():
        (tmp_path / name).write_bytes(content)
    changes = {"export.animation.seconds": 0.2, "export.sheet.directions": 2}
    if mishap == "cancel":
        with pytest.raises(CancelledError):
            export(kind, NAMES[kind], changes, progress=cancel)
    else:
        with pytest.raises(tonewright.TonewrightError), full_disk():
            export(kind, NAMES[kind], changes)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == older


def test_the_command_takes_its_options_and_needs_gl_only_to_draw(run, tmp_path):
    options = ("--size", "40x30", "--seconds", 1, "--fps", 10, "--frames", "9-", "--motion", "Turntable")
    assert run("export", "stage", "Animation", "-o", "a.gif", *options).returncode == 0
    assert [(frame.shape, delay) for frame, delay in frames_of(tmp_path / "a.gif")] == [((30, 40, 4), 100)] * 2
    result = run("export", "stage", "kit", "-o", "kit", **WITHOUT_GL)
    assert (result.returncode, result.stderr) == (0, "") and (tmp_path / "kit/three/look.bin").exists()
    assert "did you mean gltf" in run("export", "stage", "gtlf", "-o", "a.glb").stderr


@pytest.mark.parametrize("side", [33, 64])
def test_a_sheet_fills_frames_of_a_given_size(export, staged, side):
    paths = export("sheet", "hero.png", {"export.sheet": {"directions": 8, "frame": side}}, staged)
    solid = np.asarray(Image.open(paths[0]))[..., 3] > 0
    assert solid.shape == (side, 8 * side)
    frames = solid.reshape(side, 8, side).any(1)
    assert not (frames[[0, -1]].any() or frames[:, [0, -1]].any())
    assert max(frames.any(0).sum(), frames.any(1).sum()) > 0.8 * side


@pytest.mark.parametrize(("rate", "is_slowed"), [(90, False), (91, True)])
def test_a_webp_that_browsers_would_slow_says_so(export, rate, is_slowed):
    changes = {"export.animation": {"seconds": 1, "rate": rate}, "output": {"width": 4, "height": 4}}
    delays = [delay for _, delay in frames_of(export("animation", "fast.webp", changes)[0])]
    assert (min(delays) <= 10) == is_slowed == any("browsers slow" in each for each in export.job.warnings)
