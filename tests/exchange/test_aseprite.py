import json

import numpy as np
import pytest
from PIL import Image, ImageChops

import tonewright
from assets import ase, written
from sprite_files import (
    BACKGROUND,
    BLUE,
    CLEAR,
    FLIP_X,
    FLIP_Y,
    GREEN,
    HIDDEN,
    RED,
    REFERENCE,
    TRANSPOSE,
    aseprite,
    cel,
    hopping,
    hopping_aseprite,
    layer,
    linked_cel,
    old_palette,
    palette,
    tags,
    tilemap_cel,
    tileset,
)  # fmt: skip
from tonewright.exchange.formats.palettes.reader import read_palette
from tonewright.exchange.formats.sprites.aseprite import parse_aseprite
from tonewright.exchange.formats.sprites.aseprite_frames import drawn_frames
from tonewright.exchange.formats.sprites.blending import BLEND_MODES, blended
from tonewright.exchange.formats.sprites.reader import read_animation, read_sheet
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.life import Indexing
from tonewright.world.sprites.indexing import solid_pixels


def drawn(content):
    document = parse_aseprite(content)
    return np.array(drawn_frames(document, list(range(len(document.cels)))))


def rows(*frames, **options):
    """The top row of each frame."""
    return [list(map(tuple, frame[0].tolist())) for frame in drawn(aseprite(*frames, **options))]


def test_hidden_layers_hidden_groups_and_references_are_left_out():
    layers = [layer(), layer(HIDDEN), layer(HIDDEN, is_group=True), layer(depth=1, is_group=True), layer(depth=2)]
    layers += [layer(REFERENCE), layer(is_group=True, opacity=0), layer(depth=1)]
    unseen = [cel(number, [[GREEN] * 3]) for number in (1, 4, 5)]
    assert rows([*layers, cel(0, [[RED] * 3], x=-1), *unseen, cel(7, [[BLUE]], False, x=1)]) == [[RED, BLUE, CLEAR]]


def test_the_opacities_of_a_layer_and_its_cel_multiply_if_the_file_has_them():
    chunks = [layer(opacity=102), cel(0, [[RED]], opacity=200)]
    assert rows(chunks)[0][0] == (*RED[:3], 80)
    assert rows(chunks, flags=0)[0][0] == (*RED[:3], 200)


def test_a_group_is_blended_as_a_whole_if_the_file_says_so():
    chunks = [layer(is_group=True, opacity=51), layer(depth=1), layer(depth=1), cel(1, [[RED]]), cel(2, [[BLUE]])]
    assert rows(chunks, flags=3)[0][0] == (*BLUE[:3], 51)
    assert rows(chunks)[0][0] == BLUE


def test_a_z_index_reorders_one_frame_and_a_linked_cel_has_its_own_place():
    first = [layer(), layer(), cel(0, [[RED] * 2]), cel(1, [[BLUE] * 2], x=1)]
    raised, lowered = (
        [linked_cel(0, 0, z_index=1), linked_cel(1, 0, x=1)],
        [linked_cel(0, 0), linked_cel(1, 0, z_index=-1)],
    )
    assert rows(first, raised, lowered) == [[RED, BLUE, BLUE], [RED, RED, BLUE], [RED, RED, CLEAR]]


def test_a_blend_mode_acts_only_where_there_is_a_backdrop():
    chunks = [layer(), layer(mode=1), cel(0, [[(255, 102, 0, 255)]]), cel(1, [[RED] * 2])]
    assert rows(chunks) == [[(200, 16, 0, 255), RED, CLEAR]]


@pytest.mark.parametrize(
    ("mode", "theirs"),
    [
        *((name, name) for name in ("multiply", "screen", "overlay", "hard_light", "difference", "subtract")),
        ("darken", "darker"),
        ("lighten", "lighter"),
        ("addition", "add"),
    ],
)
def test_blend_modes_agree_with_pillow(mode, theirs):
    pair = np.random.default_rng(0).integers(0, 256, (2, 32, 32, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    expected = getattr(ImageChops, theirs)(*(Image.fromarray(each[..., :3]) for each in pair))
    assert np.abs(blended(*pair, mode)[..., :3].astype(int) - np.asarray(expected)).max() <= 2  # it rounds down


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("color_dodge", (255, 128, 255)),
        ("color_burn", (0, 0, 170)),
        ("soft_light", (89, 65, 209)),
        ("exclusion", (173, 112, 112)),
        ("divide", (64, 255, 255)),
        ("hsl_hue", (194, 41, 143)),
        ("hsl_saturation", (51, 102, 204)),
        ("hsl_color", (194, 41, 143)),
        ("hsl_luminosity", (61, 112, 214)),
    ],
)
def test_the_other_blend_modes_give_what_their_formulas_do(mode, expected):
    below, above = np.uint8([[[(51, 102, 204, 255)]], [[(204, 51, 153, 255)]]])
    assert tuple(blended(below, above, mode)[0, 0, :3]) == expected


@pytest.mark.filterwarnings("error")
def test_every_blend_mode_copes_with_black_white_and_clear():
    ends = np.array(list(np.ndindex(2, 2, 2, 2)), np.uint8) * 255
    below, above = (each.copy() for each in np.broadcast_arrays(ends[:, None], ends[None]))
    for mode in BLEND_MODES:
        assert np.array_equal(blended(below, above, mode)[..., 3], below[..., 3] | above[..., 3])


def test_grey_has_an_alpha():
    assert rows([layer(), cel(0, [[(90, 255), (7, 128)]])], bits=16) == [[(90, 90, 90, 255), (7, 7, 7, 128), CLEAR]]


def test_the_clear_index_is_a_colour_only_in_the_background(tmp_path):
    colours, pixels = palette([RED, GREEN, BLUE, (9, 9, 9, 0)]), cel(0, [[0, 1, 2]])
    for flags, middle, count in ((1, CLEAR, 2), (BACKGROUND, GREEN, 3)):
        chunks = [colours, layer(flags), pixels]
        assert rows(chunks, bits=8, clear_index=1) == [[RED, middle, BLUE]]
        found = read_palette(written(tmp_path / "a.aseprite", aseprite(chunks, bits=8, clear_index=1)))
        assert len(found) == count and found[-1] == "#2828c8"


def test_old_palettes_count_only_without_a_new_one_and_a_later_frame_can_change_it():
    art, half = [layer(), cel(0, [[1, 2, 9]])], (*GREEN[:3], 128)
    assert rows([old_palette([CLEAR, RED, BLUE]), *art], bits=8) == [[RED, BLUE, CLEAR]]
    assert rows([old_palette([CLEAR, (63, 32, 0)], 0x11), *art], bits=8)[0][0] == (255, 130, 0, 255)
    first = [palette([CLEAR, half, BLUE]), old_palette([CLEAR, RED, RED]), *art]
    second = [palette([RED], first=1, size=3), linked_cel(0, 0)]
    assert rows(first, second, bits=8) == [[half, BLUE, CLEAR], [RED, BLUE, CLEAR]]


def test_a_tilemap_is_drawn_with_its_flips():
    tile = np.uint8([[RED, GREEN], [BLUE, CLEAR]])
    numbers = [[1, 1 | FLIP_X, 1 | FLIP_Y, 1 | TRANSPOSE, 1 | TRANSPOSE | FLIP_X, 0, 77]]
    chunks = [tileset(4, [tile * 0, tile]), layer(tileset=4), tilemap_cel(0, numbers, x=-1)]
    expected = np.hstack([tile, tile[:, ::-1], tile[::-1], tile.swapaxes(0, 1), np.rot90(tile, -1), tile * 0, tile * 0])
    assert np.array_equal(drawn(aseprite(chunks, size=(13, 2)))[0], expected[:, 1:])


@pytest.mark.parametrize(("direction", "order"), [*enumerate([(0, 1, 2), (2, 1, 0), (0, 1, 2, 1), (2, 1, 0, 1)])])
def test_a_tag_plays_in_its_direction(tmp_path, direction, order):
    frames = [[cel(0, frame)] for frame in hopping(4)]
    frames[0][:0] = [layer(), tags(rest=(0, 0, 0), héj=(1, 3, direction))]
    path = written(tmp_path / "a.aseprite", aseprite(*frames, size=(12, 12), milliseconds=[0, 10, 20, 30]))
    sheet = read_sheet(path, Indexing(tag="héj"))
    assert (sheet.order, sheet.milliseconds) == (list(order), [10 * index + 10 for index in order])
    assert np.array_equal(sheet.frames, hopping(4)[1:]) and sheet.every_duration == [70, 10, 20, 30]


@pytest.mark.parametrize(("flags", "around"), [(BACKGROUND, CLEAR), (1, GREEN)])
def test_a_plain_colour_is_a_backdrop_only_in_a_background_layer(tmp_path, flags, around):
    chunks = [layer(flags), cel(0, hopping(1, GREEN)[0])]
    path = written(tmp_path / "a.aseprite", aseprite(chunks, size=(9, 12)))
    assert np.array_equal(read_sheet(path, Indexing()).frames, hopping(1, around))


def test_an_empty_first_frame_is_kept(valley, tmp_path):
    path = written(tmp_path / "a.aseprite", aseprite([layer()], [cel(0, [[RED, BLUE]])]))
    assert tonewright.import_file(valley, path).sprites["own_1"].file.content.drawing[0] == ("..",)


def test_an_ase_file_is_told_by_its_content(tmp_path):
    drawing = written(tmp_path / "drawing.ASE", hopping_aseprite())
    swatches = written(tmp_path / "swatches.ase", ase([("RGB", [1, 0, 0])]))
    assert [tonewright.inspect(path)["kind"] for path in (drawing, swatches)] == ["sprite", "palette"]
    assert tonewright.inspect(drawing, "palette")["colors"] == ["#c82828", "#2828c8"]
    with pytest.raises(TonewrightError, match="Adobe palette, not an Aseprite"):
        read_sheet(swatches, Indexing())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (hopping_aseprite()[:-9], "ends too early"),
        (aseprite([layer(), cel(0, [[RED]], claimed=(2, 2))]), "does not hold its 2×2"),
        (aseprite([layer(), linked_cel(0, 5)]), "linked to one that is not there"),
        (aseprite([layer(mode=40), cel(0, [[RED]])]), "blend mode 'number 40' is not read"),
        (aseprite([layer(tileset=0), tilemap_cel(0, [[1]])]), "tiles are not in the file"),
        (b"a note", "expected an Aseprite drawing"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_drawn_says_why(tmp_path, content, cause):
    with pytest.raises(TonewrightError, match=rf"a\.aseprite: .*{cause}"):
        read_animation(written(tmp_path / "a.aseprite", content), Indexing())


def test_real_files_are_drawn_as_aseprite_exported_them(samples):
    pictures = sorted((samples / "sprites/aseprite").glob("*.png"))
    assert pictures
    for picture in pictures:
        name, _, number = picture.stem.rpartition("_")
        expected = read_rgba(picture)
        frame = drawn(picture.with_name(f"{name}.aseprite").read_bytes())[int(number) - 1]
        assert np.array_equal(frame * (frame[..., 3:] > 0), expected * (expected[..., 3:] > 0)), picture


@pytest.mark.parametrize("name", ["blob.aseprite", "bounce.gif"])
def test_sample_animations_have_their_frames_and_times(samples, name):
    path = samples / "faults" / name
    expected = json.loads(path.with_name("expected.json").read_text("utf-8"))[name]
    found = json.loads(json.dumps(tonewright.inspect(path)))
    found["solid_pixels"] = [solid_pixels(frame).sum() for frame in read_sheet(path, Indexing()).frames]
    assert all(found[key] == expected[key] for key in expected.keys() - {"report", "right"})
