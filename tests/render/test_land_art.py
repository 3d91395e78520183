"""Worn edges, back edges, natural rock, crags, cool earth and airy shafts: what each does to the picture."""

import numpy as np
import pytest

import tonewright
from tonewright.projects.migrations import migrated
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.world.cache import Cache
from tonewright.world.colour.ramps import theme_ramps
from tonewright.world.colour.spaces import luma, to_oklab
from tonewright.world.scene.colours import colouring_of

BARE = {
    "scatter": {"woodland": 0, "density": 0, "rocks": 0, "animals": 0},
    "birds.count": 0,
    "light.clouds.cover": 0,
    "light.rays.strength": 0,
    "ground.patches": 0,
}
DRY = BARE | {"terrain.river.width": 0, "terrain.cells": 32, "ground.shore": 0}
FLAT = DRY | {"terrain": {"cells": 32, "levels": 2, "hills": 160, "cliffs": 0, "jitter": 0, "river": {"width": 0}}}


def is_green(picture):
    red, green, blue = np.moveaxis(picture.astype(int), -1, 0)
    return (green > red + 12) & (green > blue + 12)


def changed(first, second):
    return (first != second).any(-1)


@pytest.mark.parametrize("yaw", [45, 170, 290])
def test_a_cliff_that_faces_away_has_rock_on_its_brink_and_shade_beyond_it(draw, valley, yaw):
    knoll = tonewright.paint(tonewright.change(valley, FLAT), "raise", [(0, 0)], size=14)
    view = {"camera": {"yaw": yaw, "target": (0, 4, 0)}, "light.shadows": 0, "look.edges.outline": 0}
    old, new = (draw(view | {"ground.brinks": each}, (200, 150), project=knoll) for each in (0, 0.6))
    rock, shade = is_green(old) & ~is_green(new), is_green(new) & (luma(new) < luma(old) - 8)
    both = np.flatnonzero(rock.any(0) & shade.any(0))
    assert len(both) > 30
    assert (shade.argmax(0) < rock.argmax(0))[both].mean() > 0.8  # higher in the picture
    assert changed(old, new).mean() < 0.1


def test_natural_rock_has_few_upright_joints(draw):
    def upright_joints(is_natural):
        wall = {"camera": {"yaw": 0, "pitch": 15, "texels_per_metre": 16, "target": (0, -2, 22.4)}}
        changes = FLAT | wall | {"ground.natural_rock": is_natural, "look.kind": "plain"}
        grey = luma(draw(changes, (400, 60)))
        assert len(np.unique(grey)) >= 3
        is_joint = (grey[:, 1:-1] < grey[:, :-2]) & (grey[:, 1:-1] < grey[:, 2:])
        return np.lib.stride_tricks.sliding_window_view(is_joint, 6, 0).all(-1).sum()

    assert upright_joints(True) < upright_joints(False) / 5


def test_worn_banks_are_not_ruled(draw):
    def ruled_share(wear):
        picture = draw(BARE | {"terrain.wear": wear, "water.reflection": 0, "water.foam": 0, "water.glints": 0})
        is_water = picture[..., 2].astype(int) > picture[..., 0] + 40
        bank = is_water[:, 1:] != is_water[:, :-1]
        return np.lib.stride_tricks.sliding_window_view(bank, 10, 0).all(-1).sum() / bank.sum()

    assert ruled_share(1) < ruled_share(0) / 4


@pytest.mark.parametrize("hour", [11, 17, 18.3])
@pytest.mark.parametrize("theme", ["temperate", "autumn", "dusk"])
def test_sand_and_rock_in_shade_are_not_red(valley, theme, hour):
    def redness(amount):
        changes = {"theme.preset": theme, "light.hour": hour, "look.kind": "plain"}
        colours = colouring_of(tonewright.change(valley, changes | {f"themes.{theme}.cool_earth": amount}), Cache())
        return to_oklab(np.array([colours.tone(ramp, np.array(1)) for ramp in ("soil", "rock")]) / 255)[:, 1]

    assert redness(1).max() < 0.035
    assert (redness(1) < 0.7 * redness(0)).all()


@pytest.mark.parametrize("name", BUILT_IN_THEMES)
def test_cool_earth_keeps_sunlit_sand_warm_and_leaves_other_ramps_alone(valley, name):
    theme = valley.themes[name]
    cool, turned = theme_ramps(theme, 1), theme_ramps(theme.model_copy(update={"cool_earth": 0}), 1)
    for ramp in ("foliage", "needles", "water", "sky", "bloom", "snow"):
        np.testing.assert_array_equal(cool[ramp], turned[ramp])
    new, old = (to_oklab(each["soil"]) for each in (cool, turned))
    assert (np.diff(new[:, 0]) > 0.04).all()
    assert np.hypot(*new[-1, 1:]) > np.hypot(*old[-1, 1:])


def test_shafts_spare_sunlit_ground_and_show_against_trees(draw):
    def lit_by_shafts(changes, is_airy):
        changes = changes | {"light.rays.airy": is_airy, "light.clouds.cover": 0}
        return changed(*(draw(changes | {"light.rays.strength": each}) for each in (0, 0.5))).mean()

    lawn = FLAT | {"terrain": FLAT["terrain"] | {"cells": 80}}
    assert lit_by_shafts(lawn, False) > 0.02
    assert lit_by_shafts(lawn, True) < 0.001
    assert lit_by_shafts({"scatter.woodland": 1}, True) > 0.01


@pytest.mark.parametrize("renderer_name", ["gl", "flat"])
def test_crags_have_lit_edges_and_dark_feet_and_spare_gentle_land(draw, frontier, renderer_name):
    def top(changes):
        project = tonewright.change(frontier, BARE | changes)
        if renderer_name == "flat":
            return np.asarray(FlatRenderer().image(project, Shot((300, 200), scale=1)))
        return draw({}, (300, 200), project=project, view="top")

    old, new = top({"ground.crags": 0}), top({})
    where = changed(old, new)
    assert 0.02 < where.mean() < 0.35
    assert np.quantile(luma(new)[where], 0.1) < 0.85 * np.quantile(luma(old)[where], 0.1)
    assert (luma(new) > luma(old) + 20).sum() > 100 and (luma(new) < luma(old) - 20).sum() > 100
    gentle = {"terrain.step": 0.4}
    assert not changed(top(gentle), top(gentle | {"ground.crags": 0})).any()


def test_both_renderers_draw_the_same_crags(draw, frontier):
    project = tonewright.change(frontier, BARE | {"ground.anti_repetition": False})
    gl, smooth = (draw({"ground.crags": each}, (300, 200), project=project, view="top") for each in (0.6, 0))
    flat = np.asarray(FlatRenderer().image(project, Shot((300, 200), scale=1)))
    assert (np.abs(gl.astype(int) - flat).max(-1)[changed(gl, smooth)] > 12).mean() < 0.08


def test_format_1_themes_keep_their_colours_whatever_their_names():
    stored = {"Dusk": {"ramps": {"rock": {"hue": 200}}}, "Mine": {"BASE": "Dusk"}, "arid": {"base": "dusk"}, "Own": {}}
    themes = Project.model_validate(migrated({"Themes": stored}, 1)).themes
    assert {theme.cool_earth for theme in themes.values()} == {0}
    assert [themes[name].ramps.soil.hue for name in ("dusk", "Mine", "arid", "Own")] == [350, 350, 350, 47]
    assert themes["dusk"].ramps.rock.hue == 200
    assert "themes" not in migrated({"light": {}}, 1, is_whole=False)
