import numpy as np
import pytest

import tonewright
from assets import packed_ids, png_of, tmj, tmx, tmx_layer, written
from tonewright.exchange.formats.maps.reader import read_map
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.settings.land import TILE_MATERIALS
from tonewright.world.land.grid import CELL
from tonewright.world.land.tilemap import mapped_tiles

IDS = [[1, 2, 0], [3, 3, 1]]
FLAGGED = np.array(IDS) | np.array([[8, 4, 0], [2, 1, 15]]) << 28
TILES = (
    np.array([[(88, 160, 64, 255), (48, 112, 192, 255), (224, 204, 144, 255), (0, 0, 0, 0)]]).repeat(2, 0).repeat(2, 1)
)
TILESET = '<tileset firstgid="1" tilewidth="2" tileheight="2" columns="4"><image source="{}"/>{}</tileset>'


def ids_in(path):
    found = read_map(path)
    return np.array([*(int(kind.key) for kind in found.kinds), 0])[found.cells].tolist()


@pytest.mark.parametrize("encoding", ["xml", "csv", "", "zlib", "gzip", "zstd"])
def test_every_encoding_reads_with_all_four_flags_cleared(tmp_path, encoding):
    assert ids_in(written(tmp_path / "a.tmx", tmx(tmx_layer(FLAGGED, encoding)))) == IDS
    data = {"data": FLAGGED.ravel().tolist()}
    if encoding not in ("xml", "csv"):
        data = {"data": packed_ids(FLAGGED, encoding), "encoding": "base64", "compression": encoding}
    path = written(tmp_path / "a.json", tmj({"width": 3, "height": 2, **data}))
    assert ids_in(path) == IDS and tonewright.inspect(path)["kind"] == "map"


def test_chunks_keep_their_signed_places_and_give_the_extent(tmp_path):
    chunks = [(-4, -2, [0, 0, 0, 1]), (0, 0, [2, 0, 0, 0]), (40, 40, [0] * 4)]
    as_json = [{"x": x, "y": y, "width": 2, "height": 2, "data": ids} for x, y, ids in chunks]
    as_xml = "".join(f'<chunk x="{x}" y="{y}" width="2" height="2">{packed_ids(ids)}</chunk>' for x, y, ids in chunks)
    for name, content in (
        ("a.tmj", tmj({"chunks": as_json}, infinite=True)),
        ("a.tmx", tmx(f'<layer><data encoding="base64">{as_xml}</data></layer>', 'infinite="1"')),
    ):
        assert ids_in(written(tmp_path / name, content)) == [[1, 0, 0, 0], [0, 0, 0, 2]]


def test_groups_stack_and_hidden_layers_and_clear_tiles_are_left_out(tmp_path):
    written(tmp_path / "tiles.png", png_of(TILES))
    over, hidden = tmx_layer([[2, 4, 0], [0, 0, 0]]), tmx_layer([[3] * 3] * 2)
    body = f'{tmx_layer(IDS)}<group><group>{over}</group></group><group visible="0">{hidden}</group>'
    assert ids_in(written(tmp_path / "a.tmx", tmx(TILESET.format("tiles.png", "") + body))) == [[2, 2, 0], [3, 3, 1]]


@pytest.mark.parametrize(
    "naming",
    [
        '<wangsets><wangset><wangcolor name="Deep Snow"/>'
        '<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>',
        '<terraintypes><terrain name="Deep Snow"/></terraintypes><tile id="0" terrain="0,0,,0"/>',
        '<tile id="0" type="Deep Snow"/>',
    ],
    ids=["wang", "terrain", "class"],
)
def test_a_material_comes_from_a_name_or_else_a_colour(tmp_path, naming):
    written(tmp_path / "sets/tiles.png", png_of(TILES))
    written(tmp_path / "sets/a.tsx", TILESET.format("tiles.png", naming))
    path = written(tmp_path / "a.tmx", tmx('<tileset firstgid="1" source="sets/a.tsx"/>' + tmx_layer(IDS)))
    assert tonewright.inspect(path)["materials"] == {"Deep Snow": "snow", "2": "water", "3": "sand"}


def test_a_missing_tileset_warns_and_loads(tmp_path):
    with pytest.warns(TonewrightWarning, match=r"gone\.png"):
        assert ids_in(written(tmp_path / "a.tmx", tmx(TILESET.format("gone.png", "") + tmx_layer(IDS)))) == IDS


def test_a_picture_is_a_map_that_can_be_corrected_and_the_camera_finds_its_tiles(valley, tmp_path):
    path = written(tmp_path / "a.png", png_of(np.pad(TILES, ((0, 18), (0, 12), (0, 0)))))
    project = tonewright.import_file(
        tonewright.change(valley, {"terrain.map_materials": {"#e0cc90": "mud"}}), path, "map"
    )
    assert [TILE_MATERIALS[each] for each in mapped_tiles(project.terrain)[0, :6:2]] == ["grass", "water", "mud"]
    assert project.camera.target[::2] == pytest.approx((-7 * CELL, -9 * CELL))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tmx("", 'orientation="hexagonal"'), "hexagonal"),
        (tmx("", 'orientation="isometric"'), "isometric"),
        (tmx(tmx_layer(IDS).replace("3,3,1", "3")), "does not hold 3×2"),
        (tmx(tmx_layer([[0] * 99_999], "zlib").replace("99999", "3")), "does not hold 3×1"),
        (tmx("").replace('"3"', '"3000"'), "1024"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
    ],
    ids=range(6),
)
def test_a_map_that_cannot_be_read_says_why(tmp_path, content, cause):
    with pytest.raises(TonewrightError, match=rf"a\.tmx: .*{cause}"):
        read_map(written(tmp_path / "a.tmx", content))
