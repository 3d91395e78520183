"""Real users' files, against the facts that other programs read from them."""

import json
from functools import cache

import numpy as np
import pytest
from typer.testing import CliRunner

import tonewright
from assets import codes, corners_of
from tonewright import cli
from tonewright.exchange import inspecting
from tonewright.exchange.formats.heightmaps.reader import read_heightmap
from tonewright.exchange.formats.maps import tiled
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.formats.sprites.reader import read_animation, read_sheet
from tonewright.exchange.picture import read_rgba
from tonewright.projects.settings.land import RawLayout
from tonewright.projects.settings.life import Indexing
from tonewright.world.assets.posing import pose
from tonewright.world.colour.spaces import to_bytes


def numbers(colours):
    return np.array([list(bytes.fromhex(each[1:])) for each in colours])


def agree(facts, expected, *keys):
    assert {key: facts[key] for key in keys} == pytest.approx({key: expected[key] for key in keys}, abs=1e-3)


def check_palette(path, expected):
    found = numbers(tonewright.inspect(path)["colors"])
    visible = numbers(expected["colors"])[np.array(expected.get("alpha", [255] * len(expected["colors"]))) > 0]
    assert found == pytest.approx(visible, abs=2 * expected.get("approximate", 0))


def check_heightmap(path, expected):
    facts = tonewright.inspect(path)
    agree(
        facts,
        expected | {"min": expected.get("valid_min", expected["min"])},
        "width",
        "height",
        "bit_depth",
        "min",
        "max",
        "levels",
    )
    assert (facts["voids"], facts["byte_order"]) == (expected.get("nodata_cells", 0), expected.get("byte_order"))
    corners = read_heightmap(path, RawLayout()).samples[[0, 0, -1, -1], [0, -1, 0, -1], 0]
    assert corners.tolist() == pytest.approx(expected["corners"], abs=1e-3)


def check_image(path, expected):
    agree(tonewright.inspect(path, "source"), expected, "width", "height")
    picture = read_rgba(path)
    assert (picture[..., 3] == 0).sum() == expected["transparent_pixels"]
    if "quadrant_means" in expected:
        quarters = [each for half in np.array_split(picture[..., :3], 2) for each in np.array_split(half, 2, 1)]
        assert np.array([each.mean((0, 1)) for each in quarters]) == pytest.approx(
            numbers(expected["quadrant_means"]), abs=3
        )


def check_sprite(path, expected):
    check_image(path, expected)
    agree(tonewright.inspect(path, "sprite"), expected, "width", "height")
    picture = read_rgba(path)
    assert len(set(codes(picture[picture[..., 3] > 0, :3]))) == expected["visible_colors"]
    assert read_animation(path, Indexing()).drawing


def check_sheet(path, expected):
    facts, picture = tonewright.inspect(path), read_rgba(path.with_name(expected["image"].split("/")[-1]))
    assert facts["milliseconds"] == [frame["ms"] for frame in expected["frames"]]
    assert facts["tags"] == [tag[0] for tag in expected["tags"]]
    for tag, first, last, _ in expected["tags"] or [("", 0, len(expected["frames"]), "")]:
        for frame, entry in zip(
            read_sheet(path, Indexing(tag=tag)).frames, expected["frames"][first : last + 1], strict=True
        ):
            (x, y, width, height), (left, top) = entry["rect"], entry["offset"]
            assert list(frame.shape[1::-1]) == entry["source_size"]
            assert np.array_equal(frame[top:, left:][:height, :width], picture[y:, x:][:height, :width])


def check_map(path, expected):
    facts, used = tonewright.inspect(path), expected["used_rect"]
    size = used[2:] if expected["infinite"] and used else [expected["width"], expected["height"]]
    assert [facts["width"], facts["height"]] == size
    if expected["tile_layers"] == 1:
        first = expected["first_layer"]
        assert (facts["filled"], len(facts["materials"])) == (first["filled_cells"], first["distinct_tile_ids"])
    if used and not expected["infinite"]:
        spans = np.array(
            [(x, y, x + ids.shape[1], y + len(ids)) for x, y, ids in tiled.used_blocks(tiled.load(path))[1]]
        )
        assert [*spans[:, :2].min(0), *spans[:, 2:].max(0) - spans[:, :2].min(0)] == used


def check_model(path, expected):
    facts = tonewright.inspect(path)
    assert facts["triangles"] == expected["triangles"]
    assert facts["size"] == pytest.approx(expected["bbox_size"], abs=1e-3)
    colours = set(codes(np.unique(to_bytes(read_model(path).face_colours), axis=0)))
    if "colors" in expected:
        assert colours <= set(expected["colors"])  # some are only inside it
    if "base_color_srgb" in expected:
        assert colours == {expected["base_color_srgb"]}


CHECKS = {
    "palette": check_palette,
    "heightmap": check_heightmap,
    "image": check_image,
    "sprite": check_sprite,
    "sheet": check_sheet,
    "map": check_map,
    "model": check_model,
}


@pytest.mark.filterwarnings("error", "ignore:.*db32.act. its first colour")
@pytest.mark.parametrize("kind", CHECKS)
def test_every_sample_reads_as_expected(samples, kind):
    entries = json.loads((samples / "expected.json").read_text("utf-8"))
    names = [name for name, expected in entries.items() if expected["kind"] == kind]
    assert names
    for name in names:
        print(name)
        CHECKS[kind](samples / name, entries[name])


def test_every_pose_is_as_three_js_has_it(samples, monkeypatch):
    monkeypatch.setattr(inspecting, "read_model", cache(read_model))
    for name, expected in json.loads((samples / "animated/expected.json").read_text("utf-8")).items():
        assert expected["poses"]
        for each in expected["poses"]:
            moment = ["--clip", expected["clips"][each["clip"]]["name"], "--time", str(each["time"])]
            result = CliRunner().invoke(cli.app, ["inspect", str(samples / "animated" / name), "--json", *moment])
            found = json.loads(result.stdout)
            assert found["size"] == pytest.approx(each["size"], rel=1e-3), (name, each)
        wanted, seconds = ({clip["name"]: clip["seconds"] for clip in each["clips"]} for each in (expected, found))
        assert seconds == pytest.approx(wanted, abs=1e-4), name
        if name.endswith(".fbx"):  # three.js lists an FBX's clips by their ids, and not in the file's order
            content = (samples / "animated" / name).read_bytes()
            wanted = sorted(wanted, key=lambda clip: content.index(f"{clip}\0\1AnimStack".encode()))
        assert list(seconds) == list(wanted)


def test_the_models_that_were_once_misread(samples):
    def read(name):
        return read_model(samples / "faults" / name)

    for name in ("tower-draco.glb", "tower-ascii.fbx"):
        assert (len((tower := read(name)).triangles), tower.size) == (24, pytest.approx((1, 1.5, 1), abs=1e-3))
    assert codes(to_bytes(read("hash.obj").face_colours)) == ["#ff0000", "#0000ff"]
    assert read("leaf.obj").textures[0, 0, :, 3].tolist() == [255, 255, 0, 0]
    assert read("gloss.obj").textures[..., 3].all()
    assert read("survey.obj").size == pytest.approx((0.2, 0.2, 0.2), abs=1e-7)
    assert (read("invisible.gltf").size, len(read("clear-collider.glb").triangles)) == ((1, 1, 0), 12)
    assert len(read("emissive.gltf").glow_colours) == 2
    assert (read("outline-shell.glb").casting, read("two-faced-card.glb").two_sided) == (12, 0)
    assert [part.name for part in read("spare-gear.glb").asset.parts] == ["Body", "Sword", "Club"]
    corners = corners_of(mirrored := read("mirrored.gltf"))
    fronts = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert (np.einsum("ni,ni->n", fronts, mirrored.vertices["normal"][mirrored.triangles[:, 0]]) > 0).all()
    hop = read("hop.glb").asset
    tops = [pose(hop, hop.clip_named("hop"), seconds).bounds()[1, 1] for seconds in (0, 0.25, 0.5)]
    assert tops == pytest.approx([0.7, 1.2, 1.7], abs=1e-6)


@pytest.mark.parametrize("kit", ["village", "dungeon"])
def test_a_kit_shares_one_array_of_textures(samples, kit):
    models = [read_model(path) for path in (samples / "kits" / kit).glob("*.gl*")]
    assert len(models) > 10 and len({id(model.textures) for model in models}) == 1
