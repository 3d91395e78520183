"""The look reaches models, and sprites that keep their own colours."""

import numpy as np
import pytest
from houses import ROOF, colours_in, street

import tonewright
from assets import png_of, written
from tonewright.exchange.linking import Linker
from tonewright.projects.edits import with_values
from tonewright.projects.files import from_text
from tonewright.render import renderer as renderer_module
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.world.cache import Cache
from tonewright.world.colour.spaces import from_hex
from tonewright.world.scene.colours import colouring_of

SIZE, ON_ROOF, ON_WALL = (120, 90), (28, 60), (50, 72)
PAIR = ({"x": -2.5, "z": 1.7}, {"x": 2.5, "z": -1.7})
BLUE = {"packs": {"models": {"swatches": {"red": {"colour": "#2040ff"}}}}}


def is_mostly(channel, colours):
    colours = np.asarray(colours, int)
    return colours[..., channel] > 1.4 * np.delete(colours, channel, -1).max(-1)


@pytest.fixture
def shot(draw, tmp_path):
    return lambda *given, **more: draw({}, SIZE, project=street(tmp_path, *given, **more))


def test_recolouring_a_swatch_changes_it_alone(shot):
    before, after = shot(), shot(BLUE)
    assert is_mostly(0, before[ON_ROOF]) and is_mostly(2, after[ON_ROOF])
    assert not is_mostly(0, after).any()
    assert np.abs(before[ON_WALL].astype(int) - after[ON_WALL]).max() <= 8


def test_one_copy_can_differ_from_its_pack(shot):
    picture = shot({}, [PAIR[0], PAIR[1] | {"swatches": {"red": {"colour": "#20c030"}}}])
    left, right = picture[:, :60], picture[:, 60:]
    assert is_mostly(0, left).sum() > 500 < is_mostly(1, right).sum()
    assert not is_mostly(1, left).any() and not is_mostly(0, right).any()


def test_a_swatch_takes_a_ramp_of_ones_own(shot):
    own = {"ramps": {"Moss": {"locked": dict.fromkeys(range(5), "#12a034")}}, "light.hour": 12}
    picture = shot(own | {"packs": {"models": {"swatches": {"red": {"ramp": "Moss"}}}}})
    assert picture[ON_ROOF].tolist() == [0x12, 0xA0, 0x34]


def test_exact_colours_are_not_graded_by_the_theme(shot):
    def change(colours):
        plain = {"packs": {"models": {"colours": colours}}, "look.kind": "plain", "themes.dusk.sun_height": 1}
        return np.abs(shot(plain)[ON_ROOF].astype(int) - shot(plain | {"theme.preset": "dusk"})[ON_ROOF]).max()

    assert change("exact") == 0 and change("swatches") > 10


def test_snow_lies_on_the_roof_and_not_on_the_wall_nor_indoors(shot):
    outdoors, indoors = (shot({"theme.preset": "winter", "sky.shown": shown}) for shown in (True, False))
    assert outdoors[ON_ROOF].min() > 200 and is_mostly(0, indoors[ON_ROOF])
    assert np.abs(outdoors[ON_WALL].astype(int) - indoors[ON_WALL]).max() <= 12


def test_painted_tone_reaches_a_model(draw, tmp_path):
    project = street(tmp_path, example="stage")
    darker = tonewright.paint(project, "setting", [(0, 0)], parameter="ground.tone", value=-2, size=20, strength=1)
    roofs = [
        picture[is_mostly(0, picture)].mean() for picture in (draw({}, SIZE, project=p) for p in (project, darker))
    ]
    assert roofs[1] < 0.85 * roofs[0]


def test_a_face_is_flat_colour(shot):
    picture = shot({"sky.shown": False}).astype(int)
    unlike = [(picture != np.roll(picture, step, axis)).any(-1) for step in (1, -1) for axis in (0, 1)]
    assert np.all(unlike, 0).sum() < 0.03 * (picture != picture[0, 0]).any(-1).sum()


def test_the_ground_darkens_at_the_foot_of_a_wall(shot):
    bare = {"grass.blades": 0, "light.shadows": 0}
    without, with_it = (shot(bare | {"look.edges.contact": each}, example="stage").astype(int) for each in (0, 1))
    change = (with_it - without).sum(-1)[without.argmax(-1) == 1]
    assert (change < 0).sum() > 40 and not (change > 0).any()


@pytest.mark.parametrize("most", [2, 4, 8, 23])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"packs": {"models": {"colours": "exact", "drawn": False}}},
        {"light.hour": 22, "theme.blend": 0.5, "sky.fog": 0.6},
    ],
)
def test_colours_is_a_true_limit(draw, tmp_path, most, changes):
    things = [
        PAIR[0] | {"light": 6, "outline_colour": "#ff00ff"},
        PAIR[1] | {"swatches": {"red": {"colour": "#0f0fff"}}},
    ]
    project = street(tmp_path, changes | {"look.pixel.colours": most}, things, "stage")
    palette = colouring_of(project, Cache()).palette
    assert len(palette) <= most
    assert len(colours_in(np.concatenate([palette, colours_in(draw({}, SIZE, project=project))]))) == len(palette)
    assert len(colours_in(FlatRenderer().image(project, Shot(SIZE, scale=1)))) <= most


def test_the_four_green_preset_gives_four_greens(draw, tmp_path):
    found = colours_in(draw({}, SIZE, project=tonewright.apply_preset(street(tmp_path, example="stage"), "handheld")))
    assert len(found) == 4 and (found.argmax(1) == 1).all()


def test_a_format_1_file_keeps_its_colours_for_each_theme():
    old = from_text('{"format": 1, "theme": {"blend": 0.5}, "look": {"pixel": {"colours": 10}}}', "text")
    sizes = [len(colouring_of(each, Cache()).palette) for each in (old, with_values(old, {"look.pixel.each_theme": 0}))]
    assert sizes == [20, 10]


@pytest.mark.parametrize("example", ["village", "crypt"])
def test_a_pan_is_a_pure_shift_and_tiles_have_no_seams(draw, example, monkeypatch):
    project = Linker(pytest.fail).linked(tonewright.load(example))
    project = with_values(project, {"sky.shown": example == "village"})
    still, panned = (draw({}, (200, 120), project=project, time=1, pan=pan) for pan in ((0, 0), (37, 11)))
    assert np.array_equal(still[11:, 37:], panned[:-11, :-37])
    monkeypatch.setattr(renderer_module, "TILE", 70)
    assert np.array_equal(draw({}, (200, 120), project=project, time=1), still)


def test_no_sky_is_one_flat_colour_at_every_hour(shot):
    for changes in ({"light.hour": 12}, {"light.hour": 23}, {"camera.projection": "perspective"}):
        picture = shot({"sky": {"shown": False, "backdrop": "#203040"}} | changes, [])
        assert colours_in(picture).tolist() == [[0x20, 0x30, 0x40]]


def test_a_sprite_keeps_its_own_colours_and_is_still_lit(draw, tmp_path):
    art = np.zeros((12, 12, 4), np.uint8)
    art[:, :4], art[:, 4:8], art[:, 8:] = (*from_hex(ROOF) * 255, 255), (40, 200, 220, 255), (240, 220, 40, 255)
    own = {
        "file": written(tmp_path / "flag.png", png_of(np.pad(art, ((1, 0), (0, 0), (0, 0))))),
        "colours": "own",
        "outline": 0,
    }
    changes = {"sprites.own_1": own, "things": [{"kind": "own_1"}], "light.hour": 12, "sky.shown": False}
    project = Linker(pytest.fail).linked(tonewright.load("empty", changes | {"camera.texels_per_metre": 8}))
    noon, night = (draw({"light.hour": hour}, SIZE, project=project) for hour in (12, 23))
    shown = (noon != noon[0, 0]).any(-1)
    assert shown.sum() == 144
    assert np.abs(colours_in(noon[shown]).astype(int) - colours_in(art[..., :3])).max() <= 1
    assert night[shown].mean() < 0.65 * noon[shown].mean()
