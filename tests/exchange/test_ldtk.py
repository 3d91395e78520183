import json
from collections import Counter

import numpy as np
import pytest

import tonewright
from assets import png_of, written
from ldtk_files import GROUND, SHADING, int_grid, ldtk, level, tiles
from sprite_files import aseprite, cel, layer
from tonewright.exchange.formats.maps.reader import read_map
from tonewright.exchange.linking import Linker
from tonewright.projects.errors import TonewrightError, TonewrightWarning

# Tile 0 is green but tagged as snow, 1 is dirt, 2 is rock, and 3 is a speck.
TILES = (
    np.array([[(88, 160, 64, 255), (150, 105, 60, 255), (92, 92, 100, 255), (0, 0, 0, 0)]]).repeat(2, 0).repeat(2, 1)
)
TILES[0, 6] = (76, 56, 36, 255)
POND = [[1, 2, 0], [5, 1, 1]]
LETTERS = {"grass": "g", "water": "w", "sand": "s", "snow": "n", "dirt": "d", "rock": "r", "mud": "m"}


def letters(found):
    return " ".join(map("".join, np.array([*(LETTERS[kind.guess] for kind in found.kinds), "."])[found.cells]))


@pytest.fixture
def read(tmp_path):
    written(tmp_path / "tiles.png", png_of(TILES))
    return lambda project: letters(read_map(written(tmp_path / "a.ldtk", project)))


@pytest.mark.parametrize("name", ["a.ldtk", "a.LDTK", "a.json"])
def test_a_value_gets_a_material_from_its_name_or_else_its_colour(tmp_path, name):
    text = "\ufeff" + json.dumps(ldtk(level(int_grid(POND))), indent=1).replace("\n", "\r\n")
    found = tonewright.inspect(written(tmp_path / name, text))
    materials = {"grass": "grass", "water": "water", "Ground 5": "sand"}
    assert found == {"kind": "map", "width": 3, "height": 2, "filled": 5, "materials": materials}


def test_numbers_may_be_written_as_text(read):
    project = ldtk(level(tiles((2, 0, 1)), int_grid(POND, __opacity=1), worldDepth=0))
    assert read(json.loads(json.dumps(project), parse_int=str)) == read(project) == "gwd sgg"


def test_tiles_pile_up_and_those_that_hide_little_leave_what_is_under_them(read):
    piled = tiles((0, 0, 2), (0, 0, 1), (0, 0, 3), (1, 0, 3), (1, 1, 0), (7, 0, 1), (-1, 1, 1))
    shadow, hidden = tiles((2, 1, 2)) | {"__opacity": 0.3}, int_grid([2] * 6, visible=False)
    assert read(ldtk(level(hidden, shadow, piled, int_grid(POND)))) == "dw. sng"


def test_rule_tiles_fill_only_the_cells_without_a_shown_value(read):
    everywhere = [(x, y, 1) for x in range(3) for y in range(2)]
    own, derived = (tiles(*everywhere, uid=uid, key="autoLayerTiles") for uid in (GROUND, SHADING))
    assert read(ldtk(level(int_grid(POND) | own))) == read(ldtk(level(derived, int_grid(POND)))) == "gwd sgg"
    assert read(ldtk(level(derived, int_grid(POND, visible=False)))) == "ddd ddd"


def test_layers_meet_on_the_finest_grid_in_use_with_their_offsets(read):
    unused, fine = int_grid([0] * 96, grid=2), tiles((0, 0, 2)) | {"__pxTotalOffsetX": 8, "__pxTotalOffsetY": 8}
    assert read(ldtk(level(unused, fine, int_grid([1, 2], grid=16)))) == "ggw grw"


@pytest.mark.parametrize(
    ("layout", "expected"),
    [("Free", "w.. .gg"), ("GridVania", "w.. .gg"), ("LinearHorizontal", "ggw"), ("LinearVertical", "gg w.")],
)
def test_levels_lie_as_in_their_world(read, layout, expected):
    levels = level(int_grid([1, 1]), size=(16, 8)), level(int_grid([2]), size=(8, 8), x=-8, y=-8)
    assert read(ldtk(*levels, layout=layout)) == expected


def test_worlds_go_one_under_another_and_other_floors_are_left_out(read):
    ground, cellar = level(int_grid(POND), x=800), level(int_grid([2] * 6), x=800, worldDepth=-1)
    worlds = [{"worldLayout": "Free", "levels": levels} for levels in ([ground, cellar], [], [level(tiles((0, 0, 2)))])]
    with pytest.warns(TonewrightWarning, match="depth 0 are used, which are 1 of 2"):
        assert read(ldtk(layout=None, worlds=worlds)) == "gw. sgg r.. ..."


def test_a_tileset_may_be_an_aseprite_file_or_missing(read, tmp_path):
    written(tmp_path / "tiles.aseprite", aseprite([layer(), cel(0, TILES)], size=(8, 2)))
    row = level(tiles((0, 0, 0), (1, 0, 1), (2, 0, 2)), size=(24, 8))
    assert read(ldtk(row, picture="tiles.aseprite")) == "ndr"
    assert read(ldtk(row, picture=None)) == "ngg"
    with pytest.warns(TonewrightWarning, match=r"gone\.png"):
        assert read(ldtk(row, picture="gone.png")) == "ngg"


def separate_levels(folder):
    written(folder / "tiles.png", png_of(TILES))
    written(folder / "a/One.ldtkl", level(int_grid(POND)))
    written(folder / "a/Two.ldtkl", level(tiles((0, 0, 2)), x=24))
    stubs = (
        level(x=x, layerInstances=None, externalRelPath=f"a/{name}.ldtkl") for x, name in ((0, "One"), (24, "Two"))
    )
    return written(folder / "a.ldtk", ldtk(*stubs))


def test_separate_levels_are_watched_and_bundled(valley, tmp_path):
    project, linker = tonewright.import_file(valley, separate_levels(tmp_path / "maps")), Linker()
    assert letters(linker.linked(project).terrain.map.content) == "gw.r.. sgg..."
    assert {path.name for path in linker.watched(project)} == {"a.ldtk", "One.ldtkl", "Two.ldtkl", "tiles.png"}
    written(tmp_path / "maps/a/Two.ldtkl", level(tiles((0, 0, 1), (2, 1, 1))))
    assert letters(linker.linked(project).terrain.map.content) == "gw.d.. sgg..d"
    tonewright.export(project, "bundle", tmp_path / "b.zip")
    (tmp_path / "maps").rename(tmp_path / "gone")
    assert letters(Linker().linked(tonewright.load(tmp_path / "b.zip")).terrain.map.content) == "gw.d.. sgg..d"


def test_a_level_can_be_read_alone_or_be_missing(tmp_path):
    path = separate_levels(tmp_path)
    assert letters(read_map(tmp_path / "a/Two.ldtkl")) == "r.. ..."
    (tmp_path / "a/Two.ldtkl").rename(tmp_path / "Stray.ldtkl")
    with pytest.warns(TonewrightWarning, match=r"Two\.ldtkl.*left empty"):
        assert letters(read_map(path)) == "gw.... sgg..."
    with pytest.raises(TonewrightError, match="one level of an LDtk project"):
        read_map(tmp_path / "Stray.ldtkl")


@pytest.mark.parametrize(
    ("project", "cause"),
    [
        (ldtk(), "no levels"),
        (ldtk(level(int_grid([1] * 5))), "does not hold 3×2"),
        (ldtk(level(int_grid(POND)), level(x=80_000)), "10003×2 should be 1 to 1024"),
        (ldtk(level({"intGrid": [{"coordId": 0, "v": 0}]})), "0.7 or earlier"),
    ],
    ids=range(4),
)
def test_a_project_that_cannot_be_read_says_why(read, project, cause):
    with pytest.raises(TonewrightError, match=rf"a\.ldtk: .*{cause}"):
        read(project)


@pytest.mark.filterwarnings("error")
def test_the_samples(samples):
    assert Counter(letters(read_map(samples / "faults/pond.ldtk"))) == {"g": 40, "w": 8, " ": 5}
    path = samples / "maps/ldtk/tile-based-game.ldtk"
    found, left = read_map(path), 0
    is_wall = found.cells == [kind.key for kind in found.kinds].index("Wall")
    for each in json.loads(path.read_text())["levels"]:
        walls = each["layerInstances"][1]
        width, height = walls["__cWid"], walls["__cHei"]
        assert is_wall[:height, left : left + width].ravel().tolist() == walls["intGridCsv"]
        left += width
    assert found.cells.shape == (15, left)
