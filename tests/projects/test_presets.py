import json

import pytest

from tonewright import export_preset
from tonewright.projects.comparison import cases, split_values, with_comparison
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.presets import SECTIONS, built_in_presets, read_preset, with_preset
from tonewright.projects.settings.project import Project
from tonewright.projects.theme_edits import with_theme_copy, with_theme_renamed


@pytest.fixture
def tuned(valley):
    changes = {"seed": 3, "light.hour": 17, "look.pixel.dither": 0, "camera.yaw": 90, "themes.Mine.snow": 0.5}
    return with_values(with_theme_copy(valley, "arid", "Mine"), changes)


def test_the_sections_cover_everything_that_makes_the_picture():
    held = {key for keys in SECTIONS.values() for key in keys}
    assert set(Project.model_fields) - held == {"bookmarks", "compare", "paint", "export", "variants", "match"}


def test_a_whole_preset_carries_the_project(valley, tuned, tmp_path):
    export_preset(tuned, tmp_path / "a.preset.json")
    assert with_preset(valley, read_preset(tmp_path / "a.preset.json")) == tuned


def test_a_partial_preset_leaves_the_rest_and_keeps_other_themes(valley, tuned, tmp_path):
    export_preset(tuned, tmp_path / "a.preset.json", ["Light", "theme"])
    applied = with_preset(with_theme_copy(valley, "dusk", "Theirs"), read_preset(tmp_path / "a.preset.json"))
    assert (applied.light, applied.active_theme) == (tuned.light, tuned.active_theme)
    assert (applied.seed, applied.look, applied.camera) == (valley.seed, valley.look, valley.camera)
    assert "Theirs" in applied.themes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"lihgt": {}}, "lihgt: no such setting; did you mean light"),
        ({"light": {"huor": 3}}, "light.huor: no such setting"),
        ({"seed": 3, "light": {"hour": 99}}, "light.hour: 99 is out of range"),
        ({"theme": {"preset": "sumer"}}, "theme.preset: 'sumer' is not a theme"),
        ({"themes": 3}, "themes: should be a group"),
        ({"paint": {}}, "paint: belongs in a project"),
        ({}, "holds no settings"),
        ({"format": 9, "seed": 1}, "format 9 is newer"),
    ],
)
def test_a_bad_preset_is_refused_by_name(valley, tmp_path, content, message):
    (path := tmp_path / "bad.preset.json").write_text(json.dumps({"format": 1} | content))
    with pytest.raises(TonewrightError, match=f"bad.preset.json: .*{message}"):
        with_preset(valley, read_preset(path))


def test_a_preset_reads_as_people_save_it(valley, tmp_path):
    (path := tmp_path / "A.PRESET.JSON").write_bytes(
        b'\xef\xbb\xbf{"Format": 1,\r\n\r\n"Theme": {"Preset": "ARID"}}\r\n'
    )
    assert with_preset(valley, read_preset(path)).theme.preset == "arid"


def test_browsing_presets_leaves_nothing_behind(valley):
    presets, project = list(built_in_presets().values()), valley
    for preset in presets:
        project = with_preset(project, preset)
        assert project == with_preset(valley, preset)


def test_built_in_presets_differ_in_more_than_colour(valley):
    applied = [with_preset(valley, preset) for preset in built_in_presets().values()]
    assert (
        len({project.look for project in applied}) == len({project.light for project in applied}) == len(applied) >= 8
    )


def test_a_comparison_is_every_theme_until_told_otherwise(tuned):
    assert [each.label for each in cases(tuned)[0]] == ["Temperate", "Autumn", "Winter", "Arid", "Dusk", "Mine"]
    hours = cases(with_comparison(tuned, "Light.Hour", split_values("6, 12.5")))[0]
    assert [(each.label, each.project.light.hour) for each in hours] == [("Hour 6 h", 6), ("Hour 12.5 h", 12.5)]
    targets = cases(with_comparison(tuned, "camera.target", split_values("[0,1,2],[3,4,5]")))[0]
    assert targets[1].project.camera.target == (3, 4, 5)
    renamed = with_theme_renamed(with_comparison(tuned, "theme.preset", ["arid", "Mine"]), "Mine", "Ours")
    assert [each.label for each in cases(renamed)[0]] == ["Arid", "Ours"]


@pytest.mark.parametrize(
    ("path", "values", "message"),
    [
        ("light.hour", [3, 40], "out of range"),
        ("light", [1], "cannot be compared"),
        ("sede", [1], "did you mean seed"),
        ("seed", range(17), "at most 16"),
    ],
)
def test_a_bad_comparison_is_refused(valley, path, values, message):
    with pytest.raises(TonewrightError, match=message):
        with_comparison(valley, path, values)
