"""Variants, their edits and their blends."""

import numpy as np
import pytest
from PIL import Image

import tonewright
from tonewright.exchange.linking import Linker
from tonewright.projects.blending import blended
from tonewright.projects.comparison import cases, with_comparison
from tonewright.projects.differences import as_stored, differences
from tonewright.projects.edits import with_values
from tonewright.projects.errors import SettingError, TonewrightWarning
from tonewright.projects.files import from_text, to_text
from tonewright.projects.ramp_edits import without_ramp
from tonewright.projects.schema import ANY_KEY, all_settings
from tonewright.projects.variants import own_changes, with_edit, with_variant, with_variant_renamed, without_variant

NIGHT = {"light.hour": 23, "theme.preset": "winter"}
THINGS = [{"kind": "oak"}, {"kind": "lamp", "name": "Porch", "light": 3}, {"kind": "lamp", "name": "Gate", "light": 4}]


@pytest.fixture
def project():
    return tonewright.load(
        "valley", {"things": THINGS, "variants": {"night": NIGHT, "Lit": {"things.1.light": 9, "things.2.light": 8}}}
    )


def test_a_variant_is_its_changes_made_by_hand(project):
    assert tonewright.apply_variant(project, "NIGHT") == tonewright.change(project, NIGHT)
    assert tonewright.apply_variant(project, "base") == project == from_text(to_text(project), "text")
    with pytest.raises(SettingError, match="'nihgt' is not one of the project's; did you mean night"):
        tonewright.apply_variant(project, "nihgt")


def test_what_cannot_apply_is_reported_and_kept(project):
    odd = {"light.huor": 3, "light.hour": 20, "things.7.light": 2, "sky.fog": 9}
    project = from_text(to_text(tonewright.change(project, {"variants.odd": odd})), "text")
    with pytest.warns(TonewrightWarning) as caught:
        applied = tonewright.apply_variant(project, "odd")
    assert [str(each.message).split(": ")[1] for each in caught] == ["light.huor", "things.7", "sky.fog"]
    assert applied.light.hour == 20 and applied.variants["odd"] == odd


def test_variants_follow_their_things_and_report_a_deleted_one(project):
    oak, porch, gate = project.things
    assert with_values(project, {"things": [gate, porch]}).variants["Lit"] == {"things.1.light": 9, "things.0.light": 8}
    assert with_values(project, {"things.1.x": 3}).variants == project.variants
    notes, fewer = [], with_values(project, {"things": [oak, gate]})
    assert [thing.light for thing in with_variant(fewer, "Lit", notes.append).things] == [0, 8]
    assert "Porch" in notes[0] and "was deleted" in notes[0] and 9 in fewer.variants["Lit"].values()


@pytest.mark.parametrize("seed", range(6))
def test_the_differences_of_two_projects_turn_one_into_the_other(project, seed):
    random = np.random.default_rng(seed)
    numbers = [spec for spec in all_settings() if spec.kind == "float" and ANY_KEY not in spec.keys]
    changes = {
        numbers[n].keys: random.uniform(numbers[n].low, numbers[n].high) for n in random.choice(len(numbers), 12)
    }
    edited = with_values(project, changes | {"things.2.x": 4, "themes.dusk.ramps.rock.locked": {2: "#102030"}})
    edited = tonewright.paint(tonewright.apply_preset(edited, "moonlit"), "raise", [(0, 0)])
    assert with_values(project, as_stored(edited, differences(project, edited))) == edited


def edit(project, name, changes, to_variant=True):
    shown = with_variant(project, name)
    return with_edit(project, name, shown, with_values(shown, changes), to_variant)


def test_an_edit_goes_to_the_variant_or_to_the_base(project):
    into = edit(project, "night", {"sky.fog": 0.5, "light.hour": 22, "camera.yaw": 90})
    assert into.variants["night"] == NIGHT | {"light.hour": 22, "sky.fog": 0.5}
    assert (into.sky, into.light, into.camera.yaw) == (project.sky, project.light, 90)
    under = edit(project, "night", {"sky.fog": 0.5}, to_variant=False)
    assert under.variants == project.variants and (under.sky.fog, under.light) == (0.5, project.light)
    assert edit(project, "night", {"light.hour": project.light.hour}).variants["night"] == {"theme.preset": "winter"}


def test_placing_or_deleting_in_a_variant_leaves_its_changes_out_of_the_base(project):
    shown = with_variant(project, "Lit")
    edited = with_edit(
        project, "Lit", shown, with_values(shown, {"things": [*shown.things[1:], {"kind": "fir"}]}), True
    )
    assert [thing.light for thing in edited.things] == [3, 4, 0]
    assert [thing.light for thing in with_variant(edited, "Lit").things] == [9, 8, 0]
    moved = edit(project, "Lit", {"things.1.x": 5})
    assert (moved.things[1].x, moved.things[1].light, moved.variants) == (5, 3, project.variants)


def test_a_preset_applied_in_a_variant_is_that_variants_alone(project):
    shown = with_variant(project, "night")
    wanted = tonewright.apply_preset(shown, "moonlit")
    edited = with_edit(project, "night", shown, wanted, True)
    assert (edited.light, edited.theme, edited.look) == (project.light, project.theme, project.look)
    assert with_variant(edited, "night").model_copy(update={"variants": wanted.variants}) == wanted


def test_two_axes_cross_and_follow_a_rename(project):
    crossed = with_comparison(project, "light.hour", [7, 18], "Variant", ["night", "base"])
    grid = [[(each.label, each.project.light.hour, each.project.theme_name) for each in row] for row in cases(crossed)]
    assert grid == [
        [("Hour 7 h, night", 7, "winter"), ("Hour 18 h, night", 18, "winter")],
        [("Hour 7 h, Base", 7, "temperate"), ("Hour 18 h, Base", 18, "temperate")],
    ]
    assert with_variant_renamed(crossed, "night", "Late").compare.row_values == ("Late", "base")
    assert without_variant(crossed, "night").compare.row_values == ("base",)
    with pytest.raises(SettingError, match="at most 16 tiles can be compared, not 5 × 4"):
        with_comparison(project, "seed", range(5), "light.hour", range(4))


def test_a_blend_moves_numbers_colours_and_themes_and_the_hour_goes_forward(project):
    start = with_values(project, {"light.hour": 22, "sky.backdrop": "#000000", "wind.direction": 350})
    end = with_values(
        project, {"light.hour": 6, "sky.backdrop": "#804020", "wind.direction": 30, "theme.preset": "winter", "seed": 3}
    )
    early = blended(start, end, 0.25)
    assert (early.light.hour, early.sky.backdrop, early.wind.direction, early.seed) == (0, "#201008", 0, project.seed)
    assert early.active_theme.snow == pytest.approx(end.active_theme.snow / 4) and blended(start, end, 0.75).seed == 3


def test_a_ramp_that_is_deleted_in_a_variant_leaves_the_base_whole(project):
    project = with_values(project, {"ramps.brick": {}, "things.0.ramp": "brick"})
    shown = with_variant(project, "night")
    edited = with_edit(project, "night", shown, without_ramp(shown, "brick"), True)
    assert (edited.ramps, edited.things[0].ramp, edited.variants["night"]) == ({}, None, NIGHT)


def test_a_texture_is_linked_for_every_variant_and_can_be_stored_as_a_change(project, tmp_path):
    Image.new("L", (8, 8)).save(file := tmp_path / "turf.png")
    edited = Linker(pytest.fail).linked(with_values(project, {"ground.textures.grass": file}))
    assert own_changes(project, edited) == []
    assert as_stored(edited, differences(project, edited)) == {"ground.textures.grass": file.as_posix()}
