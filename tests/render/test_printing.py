from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tonewright
from screens import as_jpeg, halftone, photograph
from tonewright.exchange.linking import Linker
from tonewright.exchange.matching import distance_from, frame_colours, prepared_match
from tonewright.projects.files import example_names
from tonewright.projects.looks.printing import DOT_SHAPES
from tonewright.projects.settings.overlays import Overlay
from tonewright.render.camera import Shot
from tonewright.render.flat.printing import printed
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.render.measuring.reference import measure
from tonewright.render.tones import TARGETS, ink_shares, tone_distance
from tonewright.world.cache import Cache
from tonewright.world.colour.halftone import daylight_share, ink_colours
from tonewright.world.colour.spaces import hue_and_saturation, luma
from tonewright.world.overlays.plates import hand, plate, slots
from tonewright.world.overlays.sheet import overlay_sheet
from tonewright.world.scene.colours import colouring_of

BARE = {"look.kind": "print", "look.print.tint": 0, "look.print.blur": 0, "look.print.corner": 0}
EVEN = BARE | {"look.print.vignette": 0, "look.print.grain": 0}


@pytest.fixture(scope="module")
def moor():
    """The frozen one, which stays as it is when the example is recomposed."""
    return tonewright.load(
        Path(__file__).parents[1] / "frozen/format_1/examples/moor.tonewright", {"terrain.cells": 96}
    )


def colours(picture):
    return set(map(tuple, np.unique(np.reshape(picture, (-1, 3)), axis=0)))


def stylized(grey, changes):
    picture = Image.fromarray(np.asarray(grey, np.uint8))
    return np.asarray(tonewright.stylize(picture, tonewright.change(tonewright.Project(), changes)))


@pytest.mark.parametrize("example", [name for name in example_names() if name != "empty"])
@pytest.mark.sampled(3)
def test_every_example_renders_in_every_look(draw, example):
    project = Linker(pytest.fail).linked(tonewright.load(example))
    for look in ("pixel", "plain"):
        assert luma(draw({"look.kind": look}, project=project)).std() > 12
    found = colours(draw(BARE | {"look.print.wear": 0.5}, project=project))
    assert len(found) >= 5 and found <= colours(ink_colours(project.look.print))


@pytest.mark.parametrize("dot", DOT_SHAPES)
@pytest.mark.parametrize(("cell", "inks"), [(5, 2), (4, 6), (8, 16)])
def test_printed_tone_follows_the_input(dot, cell, inks):
    greys = np.linspace(0, 255, 33).round()
    ramp = ["#" + f"{round(each):02x}" * 3 for each in np.linspace(0, 255, inks)]
    changes = EVEN | {"look.print.dot": dot, "look.print.cells": 16, "look.print.ramp": ramp}
    picture = stylized(np.kron([greys], np.ones((16 * cell, cell))), changes)[..., 0]
    assert np.abs(picture.reshape(-1, 33, cell).mean((0, 2)) - greys).max() <= 0.02 * 255


@pytest.mark.parametrize("side", [640, 900, 1080])
def test_there_is_no_moire(side):
    picture, cell = stylized(np.full((side, side), 120), EVEN), round(side / 128)
    assert len(colours(picture)) == 2
    assert np.array_equal(picture[cell:, cell:], picture[:-cell, :-cell]) and np.array_equal(
        picture[cell:], picture[:-cell]
    )


@pytest.mark.parametrize("blur", [0.4, 0.8, 1.2, 2])
def test_dots_survive_in_soft_areas(blur):
    sharp, soft = (
        stylized(
            np.full((256, 256), 128), EVEN | {"look.print.blur": each, "look.print.focus": -1, "look.print.cells": 32}
        )
        for each in (0, blur)
    )
    assert 0.1 * sharp[..., 0].std() < soft[..., 0].std() < 0.95 * sharp[..., 0].std()
    assert soft.mean() == pytest.approx(sharp.mean(), abs=1.5)


@pytest.mark.parametrize(
    "changes", [{}, {"look.print.wear": 0.8, "look.print.dot": "cross", "look.print.square": True, "light.hour": 22}]
)
def test_the_numpy_and_glsl_prints_agree(draw, moor, changes):
    project = tonewright.change(
        moor, changes | {"look.print.cells": 60, "look.print.curve": [(0, 0), (0.4, 0.5), (1, 1)]}
    )
    scene, gl = (draw({}, (700, 520), 2, project, view=view) for view in ("unprinted", "final"))
    # The twin is given nothing beyond the frame for its blur to borrow, so a border is left out.
    twin = printed(project.look.print, daylight_share(project.light.hour), scene[::-1])[::-1]
    assert (gl == twin)[12:-12, 12:-12].all(-1).mean() >= 0.995


@pytest.mark.parametrize("look", ["print", "pixel"])
def test_the_flat_renderer_prints_and_lights_alike(draw, renderer, moor, look):
    changes = {"look.kind": look, "light.hour": 19.5, "ground.anti_repetition": False, "overlays": [{"text": "Moor"}]}
    gl = draw(changes, (320, 256), project=moor, view="top")
    flat = np.asarray(FlatRenderer(renderer.builder).image(tonewright.change(moor, changes), Shot((320, 256), scale=1)))
    assert np.abs(gl.astype(int) - flat).mean() < 4


def test_a_large_print_has_no_seam_between_tiles(draw, moor, monkeypatch):
    whole = draw({"look.print.cells": 16}, (300, 260), project=moor)
    monkeypatch.setattr("tonewright.render.renderer.TILE", 128)
    assert (draw({"look.print.cells": 16}, (300, 260), project=moor) != whole).any(-1).mean() < 0.002


@pytest.mark.parametrize("kind", ["title", "text", "hex_map", "plate"])
def test_overlays_pass_through_the_look(draw, valley, kind):
    overlay = {"overlays": [{"kind": kind, "text": "<b>$X", "size": 0.3, "x": 0.7}]}
    for changes, allowed in ((BARE, ink_colours(valley.look.print)), ({}, colouring_of(valley, Cache()).palette)):
        picture = draw(changes | overlay)
        assert np.nonzero((picture != draw(changes)).any(-1))[1].mean() == pytest.approx(0.7 * 427, abs=15)
        assert colours(picture) <= colours(allowed)


def test_a_hand_has_five_slots():
    assert len(slots(hand()[..., 3] > 0)) == 5


@pytest.mark.parametrize("shape", DOT_SHAPES)
@pytest.mark.parametrize(("period", "levels"), [(5, 6), (5.7, 6), (7, 2), (8, 6), (8.4375, 6), (11.3, 4), (16, 6)])
@pytest.mark.sampled(4)
def test_measure_recovers_an_independent_screen(shape, period, levels):
    found = measure(as_jpeg(halftone(photograph(640), period, shape, levels))).report()
    assert found["period"] == pytest.approx(period, abs=0.02) and found["dot"] == shape


@pytest.mark.parametrize("quality", [8, 30, 75])
def test_jpeg_blocks_are_no_screen(quality):
    found = measure(as_jpeg((photograph(640, quality) * 255).astype(np.uint8), quality)).report()
    assert found["period"] is None and found["dot"] is None and sum(found["tones"]) == pytest.approx(1)


def test_a_letterboxed_print_is_measured_and_adopted(draw, renderer, moor, valley):
    ramp = ["#302828", "#706060", "#a8a098", "#f0e8e0"]
    changes = {
        "look.print.square": True,
        "look.print.blur": 0,
        "look.print.dot": "disc",
        "look.print.cells": 60,
        "look.print.ramp": ramp,
        "look.print.tint": 0.03,
    }
    found = measure(draw(changes, (700, 480), project=moor))
    look = prepared_match(valley, found, Shot((480, 480)), renderer.image)(lambda _: None).look
    assert found.frame == (110, 0, 480, 480) and found.tint == pytest.approx(0.03, abs=0.006)
    assert (look.kind, look.print.dot, look.print.cells, look.print.square) == ("print", "disc", 60, True)
    assert (
        np.abs(ink_colours(look.print).astype(int) - ink_colours(tonewright.change(moor, changes).look.print)).max()
        <= 2
    )


@pytest.mark.parametrize("target", TARGETS)
def test_match_meets_each_published_target(renderer, target):
    shot = Shot((640, 640))
    project = prepared_match(tonewright.load("moor"), target, shot, renderer.image)(lambda _: None)
    picture = np.asarray(renderer.image(project, shot))
    shares = ink_shares(picture[picture.any(-1)], ink_colours(project.look.print))
    assert tone_distance(shares, TARGETS[target]) <= (0.04 if target in ("map", "moon") else 0.02)
    assert project.light.hour == (23 if target in ("map", "moon") else 17.2)


def test_a_pixel_look_takes_its_ramps_from_a_colour_reference(draw, renderer, valley):
    wanted = draw({"theme.preset": "dusk", "seed": 3})
    project = prepared_match(valley, measure(wanted), Shot((427, 240)), renderer.image)(lambda _: None)
    before, after = (np.abs(each.mean((0, 1)) - wanted.mean((0, 1))).sum() for each in (draw(), draw(project=project)))
    assert project.look.kind == "pixel" and project.theme.preset == "Matched 1" and after < 0.4 * before


def matched(project, goal, draw):
    return prepared_match(project, goal, Shot((200, 160)), draw)(lambda _: None)


def test_a_day_target_ends_the_night(renderer, moor):
    assert matched(tonewright.change(moor, {"light.hour": 23}), "village", renderer.image).light.hour == 15


def test_a_night_pool_steps_down_the_ramp_and_only_the_flame_is_paper(draw, moor):
    things = [{"kind": "campfire", "x": -4, "z": 2, "light": 10}]
    scene = {"light.hour": 23, "things": things, "camera.pitch": 90, "scatter.density": 0}
    picture = draw(EVEN | scene, (200, 200), project=moor)
    inks = np.abs(luma(picture)[..., None] - luma(ink_colours(moor.look.print))).argmin(-1)
    away = np.hypot(*(np.indices((200, 200)) - 100))
    rings = [inks[(away > start) & (away < start + 15)].mean() for start in (15, 35, 65)]
    assert rings[0] > rings[1] + 0.2 > rings[2] + 0.4
    assert (inks[away < 15] == 5).sum() > 40 and (inks[away >= 15] == 5).mean() < 0.001


def test_a_source_picture_takes_the_palette_and_leaves_the_theme(valley, tmp_path):
    Image.fromarray((photograph(96) * 110).astype(np.uint8)).save(tmp_path / "dark.png")
    reference = (photograph(96, 1)[..., None] * 110 + (90, 110, 140)).astype(np.uint8)
    reference[:6, :6] = 250, 120, 20
    project = Linker().linked(tonewright.change(valley, {"source.picture": tmp_path / "dark.png"}))
    goal = measure(reference)
    fitted = matched(project, goal, FlatRenderer().image)
    before, after = (
        frame_colours(each, np.asarray(FlatRenderer().image(each, Shot((300, 96))))) for each in (project, fitted)
    )
    assert len(after) == 96 * 96 and luma(after).std() > 0.6 * luma(before).std()
    assert distance_from(fitted, goal, after) < 0.5 * distance_from(project, goal, before)
    assert (fitted.theme, fitted.themes) == (valley.theme, valley.themes) and "#fa7814" in fitted.look.pixel.palette


def test_a_map_over_a_picture_shows_the_land(valley, tmp_path):
    Image.new("RGB", (120, 120)).save(tmp_path / "black.png")
    project = tonewright.change(valley, {"look.kind": "plain", "overlays": [{"kind": "hex_map", "size": 0.9}]})
    assert luma(np.asarray(tonewright.stylize(tmp_path / "black.png", project, scale=1)))[40:80, 40:80].std() > 10


def test_a_plain_theme_takes_small_accents_and_keeps_water_blue(renderer, valley):
    reference = (photograph(96)[..., None] * 120 + (95, 75, 65)).astype(np.uint8)
    reference[:8, :8] = 240, 110, 30
    project = matched(tonewright.change(valley, {"look.kind": "plain"}), measure(reference), renderer.image)
    colouring = colouring_of(project, Cache())
    bloom, water = (hue_and_saturation(colouring.tone(name, np.array(2)) / 255) for name in ("bloom", "water"))
    assert 10 < bloom[0] < 35 and bloom[1] > 0.5 and 180 < water[0] < 230 and water[1] > 0.3


@pytest.mark.parametrize("text", ["The Moor of the Very Long Night", "long " * 100])
@pytest.mark.parametrize(("kind", "tone"), [("title", 1), ("text", 0)])
def test_lettering_fits_the_frame_and_has_a_contrasting_edge(text, kind, tone):
    overlay = Overlay(kind=kind, text=text, tone=tone, size=0.3, x=0.9)
    sheet = overlay_sheet((overlay,), (400, 300), (50, 50, 300, 200), None, ())
    columns = np.flatnonzero(sheet[..., 3].any(0))
    assert 50 <= columns[0] < 110 and 300 < columns[-1] < 350
    assert sheet[sheet[:, columns[0], 3] > 0, columns[0], 0] == pytest.approx(255 - 255 * tone, abs=60)


def test_a_mark_grows_with_its_plate():
    plain, marked = (np.asarray(plate(hand(), 300, marks)) for marks in ((), (3,)))
    assert all(np.ptp(along) > 20 for along in np.nonzero((plain != marked).any(-1)))
