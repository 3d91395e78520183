import io
from pathlib import Path

import numpy as np
import pytest
from game_screens import INK, LEAF, PANEL, PANEL_BOX, POND, RAMPS, ROOF, SAND, colours_of, game_screen
from PIL import Image

import tonewright
from tonewright.exchange.linking import Linker
from tonewright.exchange.matching import lender, prepared_match, read_goal
from tonewright.projects.edits import without
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_OWN_RAMPS
from tonewright.render.camera import Shot
from tonewright.render.measuring.borrowing import Choices
from tonewright.render.measuring.pixel_grid import find_grid
from tonewright.render.measuring.ramp_finding import found_ramps
from tonewright.render.measuring.reference import measure
from tonewright.render.measuring.region import Region
from tonewright.render.measuring.rematching import unmatched
from tonewright.world.cache import Cache
from tonewright.world.scene.colours import colouring_of

SCENE, SHOT = Region(masks=(PANEL_BOX,)), Shot((240, 136), scale=1)


def enlarged(picture, factor, resampling=Image.Resampling.NEAREST, quality=None):
    image = Image.fromarray(picture)
    image = image.resize([round(side * factor) for side in image.size], resampling)
    if quality:
        image.save(data := io.BytesIO(), "JPEG", quality=quality)
        image = Image.open(data)
    return np.asarray(image)


def matched(project, goal, **choices):
    return prepared_match(project, goal, SHOT, None, Choices(**choices))(lambda _: None)


def main_colour(project, ramp):
    return tuple(colouring_of(project, Cache()).tone(ramp, np.array(3)).tolist())


@pytest.fixture(scope="module")
def goal():
    return measure(game_screen(), SCENE)


@pytest.fixture(scope="module")
def village():
    return Linker().linked(tonewright.load("village"))


@pytest.mark.parametrize("quality", [None, 75])
@pytest.mark.parametrize("resampling", [Image.Resampling.NEAREST, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS])
def test_the_pixel_size_is_found_through_blur(resampling, quality):
    for factor in (1, 2, 2.5, 3, 3.4, 5.33):
        picture = enlarged(game_screen(), factor, resampling, quality)[1:, 2:]
        assert find_grid(picture).size == pytest.approx(factor, rel=0.005)


def test_the_palette_and_its_ramps_are_found(goal):
    shot = measure(enlarged(game_screen(), 2.5), Region((0, 0, 500, 320))).screenshot
    assert colours_of(shot.palette) == colours_of(game_screen()) - {PANEL} == colours_of(goal.screenshot.palette)
    ramps = [colours_of(shot.palette[list(steps)]) for steps in found_ramps(shot)]
    assert shot.rows == 160 and all(any(set(ramp) <= found for found in ramps) for ramp in RAMPS.values())
    assert not any({LEAF, POND} <= found or {LEAF, ROOF} <= found for found in ramps)


def test_a_blurred_jpeg_gives_nearly_the_same_colours():
    shot = measure(enlarged(game_screen(), 3.4, Image.Resampling.BILINEAR, 75)).screenshot
    assert all(np.abs(shot.palette - np.array(colour)).max(1).min() < 12 for colour in RAMPS)


def test_outlines_and_dither_are_measured(goal):
    lined, plain = goal.screenshot, measure(game_screen(outlined=False, dithered=True), SCENE).screenshot
    assert lined.outline > 0.9 and tuple(lined.palette[lined.ink]) == INK and lined.dither == 0
    assert plain.outline < 0.6 and plain.dither > 0.9


def test_each_surface_takes_a_ramp_of_its_kind(renderer, valley, goal):
    project = matched(valley, goal)
    assert [main_colour(project, name) for name in ("ground", "foliage", "water")] == [SAND, LEAF, POND]
    assert main_colour(matched(valley, goal, reading=1), "ground") == LEAF
    assert main_colour(matched(valley, goal, picks={"Water": "#d0582c"}), "water") == ROOF
    assert colours_of(renderer.image(project, SHOT)) <= colours_of(goal.screenshot.palette)
    assert (project.look.edges.outline, project.look.pixel.dither, project.look.pixel.rows) == (1, 0, 160)


def test_swatches_take_ramps_and_a_second_match_replaces_them(renderer, village, goal):
    project = matched(village, goal)
    assert main_colour(project, project.packs["village"].swatches["Roof"].ramp) == ROOF
    assert colours_of(renderer.image(project, SHOT)) <= colours_of(goal.screenshot.palette)
    assert matched(project, goal).ramps.keys() == project.ramps.keys()
    assert without(unmatched(project), "match") == village


def test_a_saved_match_is_corrected_with_no_window(tmp_path, valley):
    for name, picture in {"game.png": game_screen(), "other.png": game_screen()[..., ::-1]}.items():
        Image.fromarray(picture).save(tmp_path / name)
    with tonewright.Renderer("flat") as drawing:
        with pytest.raises(TonewrightError, match="no reference yet"):
            drawing.match(valley)
        first = drawing.match(valley, tmp_path / "game.png", masks=[PANEL_BOX], pairs={"Water": "#d0582c"})
        tonewright.save(first, tmp_path / "a.tonewright")
        saved = tonewright.load(tmp_path / "a.tonewright")
        assert '"picture": "game.png"' in (tmp_path / "a.tonewright").read_text()
        assert drawing.match(saved) == saved == first
        again = drawing.match(saved, reading=2, pairs={"rock": "#46aae0"})
        assert [main_colour(again, name) for name in ("ground", "water", "rock")] == [LEAF, ROOF, POND]
        assert again.look.pixel.palette == first.look.pixel.palette and again.themes.keys() == first.themes.keys()
        second = drawing.match(again, tmp_path / "other.png")
        assert second.theme.preset == "Matched 2" and second.themes["Matched 1"] == again.themes["Matched 1"]
        assert not second.match.pairs and not second.match.masks
        assert without(drawing.match(second, strength=0), "match", "themes.Matched 1") == valley

        tonewright.export(saved, "bundle", tmp_path / "a.zip")
        (tmp_path / "game.png").unlink()
        assert drawing.match(tonewright.load(tmp_path / "a.zip")).themes == first.themes
        assert tonewright.load(tmp_path / "a.tonewright") == first
        with pytest.raises(TonewrightError, match=r"game\.png"):
            drawing.match(saved)


def test_with_no_room_for_ramps_swatches_take_colours(village, goal):
    full = tonewright.change(village, {"ramps": {f"mine {n}": {} for n in range(MAX_OWN_RAMPS)}})
    project = matched(full, goal)
    assert project.ramps == full.ramps and project.packs["village"].swatches["Roof"].colour == "#d0582c"


def test_strength_moves_the_picture_steadily(renderer, valley, goal):
    frames = [np.asarray(renderer.image(matched(valley, goal, strength=n / 3), SHOT), float) for n in range(4)]
    away = [np.abs(frame - frames[-1]).mean() for frame in frames]
    assert without(matched(valley, goal, strength=0), "match") == valley and away[0] > 1.2 * away[1] > 1.4 * away[2] > 0


def test_a_night_is_not_darkened_twice_and_a_day_undoes_it(valley, goal):
    dark = (game_screen() * (0.2, 0.25, 0.45)).astype(np.uint8)
    night = matched(valley, measure(dark, SCENE))
    assert night.light.hour == 23 and main_colour(night, "ground") == (50, 50, 58)
    assert matched(night, goal).light.colours == valley.light.colours


def test_an_enlarged_handheld_screen_is_no_halftone(renderer, valley):
    greens = np.array([(15, 56, 15), (48, 98, 48), (139, 172, 15), (202, 220, 159)], np.uint8)
    picture = greens[np.digitize(game_screen(dithered=True)[:130].mean(-1), (60, 110, 180))]
    project = matched(valley, measure(enlarged(picture, 4)))
    assert project.look.kind == "pixel" and colours_of(renderer.image(project, SHOT)) == colours_of(greens)


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (3, 2), (30, 30)])
def test_a_tiny_or_blank_picture_matches(valley, shape):
    for picture in (np.zeros((*shape, 4), np.uint8), np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)):
        palette = matched(valley, measure(picture)).look.pixel.palette
        assert palette and {tuple(bytes.fromhex(each[1:])) for each in palette} <= colours_of(picture)


@pytest.mark.parametrize(
    ("region", "choices", "said"),
    [
        (Region((300, 0, 9, 9)), {}, "crop: 300,0,9,9 lies outside the reference, which is 200x160"),
        (Region(masks=((0, 0, 0, 9),)), {}, "mask: 0,0,0,9 should have a width"),
        (Region((9, 9, 9, 9), ((0, 0, 50, 50),)), {}, "leave nothing"),
        (SCENE, {"reading": 8}, "reading: 9 should be from 1 to"),
        (SCENE, {"strength": float("nan")}, "strength: nan"),
        (SCENE, {"picks": {"grund": "#000000"}}, "ground"),
        (SCENE, {"picks": {"ground": "#red"}}, "should be a colour"),
    ],
)
def test_bad_choices_are_named(valley, region, choices, said):
    with pytest.raises(TonewrightError, match=said):
        matched(valley, measure(game_screen(), region), **choices)


@pytest.mark.parametrize("name", ["ninja-village.png", "kenney-city-screenshot.png", "rocket.jpg"])
def test_samples_lend_their_own_colours(samples, renderer, valley, name):
    found = read_goal(Path(samples, "images", name))
    frame = np.asarray(renderer.image(matched(valley, found), SHOT))
    assert colours_of(frame) <= colours_of(found.picture) and lender(valley, found).is_pixel_art == ("ninja" in name)
    assert np.abs(frame.mean((0, 1)) - found.colours.mean(0)).max() < 55


def test_a_grey_city_lends_its_lawns_pavements_and_paint(samples, village):
    project = matched(village, read_goal(samples / "images/kenney-city-screenshot.png"))
    assert [main_colour(project, name) for name in ("ground", "soil")] == [(119, 231, 184), (198, 207, 236)]
    red, green, blue = main_colour(project, project.packs["village"].swatches["Slate"].ramp)
    assert blue > red + 60 > green + 80


@pytest.mark.parametrize(
    ("preset", "ramps"), [("golden hour", ("ground", "foliage")), ("first snow", ("ground", "water"))]
)
def test_a_scenes_own_picture_gives_back_its_broad_colours(renderer, valley, preset, ramps):
    source = tonewright.apply_preset(valley, preset)
    project = matched(valley, measure(np.asarray(renderer.image(source, Shot((512, 288), scale=1)))))
    own = colouring_of(source, Cache())
    for name in ramps:
        assert np.abs(own.tone(name, np.arange(1.0, 5)) - np.array(main_colour(project, name))).max(1).min() < 12, name


def test_a_matched_day_is_tinted_at_dusk_and_never_by_day(renderer, valley, goal):
    pink_noon = tonewright.change(valley, {"light.colours.sun": [(0, "#ffc0d0")]})
    day = matched(pink_noon, goal)
    dusk = tonewright.change(day, {"light.hour": 18.5})
    assert main_colour(day, "ground") == SAND and (np.subtract(SAND, main_colour(dusk, "ground"))[1:] > 25).all()
    tinted = colouring_of(dusk, Cache()).palette
    assert len(tinted) == len(goal.screenshot.palette) and colours_of(renderer.image(dusk, SHOT)) <= colours_of(tinted)


def test_trees_take_a_screenshots_ink(renderer, valley, goal):
    inked = matched(valley, goal)
    plain = tonewright.change(inked, {"look.edges.ink": 0})
    with_ink, without_ink = ((np.asarray(renderer.image(each, SHOT)) == INK).all(-1).sum() for each in (inked, plain))
    assert with_ink > 1.5 * without_ink


def test_a_matched_day_has_a_night_with_dark_ground_and_leaves_that_are_not_black(samples, valley):
    night = tonewright.change(matched(valley, read_goal(samples / "images/ninja-village.png")), {"light.hour": 23})
    assert max(main_colour(night, "ground")) < 170 and max(main_colour(night, "foliage")) > 60
