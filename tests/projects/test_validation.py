import math

import pytest

from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.limits import MAX_SPRITE_FRAMES, MAX_SPRITE_SIDE
from tonewright.projects.schema import ANY_KEY, all_settings
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from tonewright.projects.validation import validated


def nested(path, value):
    keys = path.split(".")
    if keys[0] == "models":
        return {"models": {keys[1]: {"file": "hut.glb", keys[2]: value}}}
    for key in reversed(keys):
        value = {key: value}
    return value


def refusal(data):
    with pytest.raises(SettingError) as caught:
        validated(data)
    return str(caught.value)


def numbers():
    for spec in all_settings():
        if spec.kind in ("int", "float"):
            yield spec, spec.path.replace(ANY_KEY, {"themes": "arid", "sprites": "oak"}.get(spec.keys[0], "land"))


def test_every_number_outside_its_range_is_refused_with_its_key_and_range():
    for spec, path in numbers():
        for value in (spec.low - 1, spec.high + 1):
            expected = f"{path}: {value} is out of range; it should be from {spec.low} to {spec.high}"
            assert refusal(nested(path, value)).startswith(expected)


@pytest.mark.parametrize("value", [math.nan, math.inf, True, None, "plenty"])
def test_every_number_refuses_what_is_not_a_finite_number(value):
    for _, path in numbers():
        assert refusal(nested(path, value)).startswith(f"{path}: ")


@pytest.mark.parametrize(
    ("path", "nearest"),
    [
        ("terain", "terrain"),
        ("terrain.river.widht", "terrain.river.width"),
        ("hour", "light.hour"),
        ("themes.arid.ramps.sky.saturaton", "themes.arid.ramps.sky.saturation"),
    ],
)
def test_an_unknown_key_suggests_the_nearest_even_in_another_section(path, nearest):
    assert refusal(nested(path, 1)) == f"{path}: no such setting; did you mean {nearest}?"


def test_an_unknown_key_like_no_other_lists_its_section():
    assert refusal(nested("light.sun.qqq", 1)).startswith("light.sun.qqq: no such setting; choose from azimuth, ")


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("seed", 1.5, "integer"),
        ("look.kind", "pixle", "did you mean pixel?"),
        ("sprites.oke", {}, "did you mean oak?"),
        ("light", 3, "should be a group of settings, such as light.hour, not 3"),
        ("themes", [], "should be a group of settings"),
        ("camera.target", 3, "should be a list, not 3"),
        ("camera.target", [0, 0], "is missing"),
        ("camera.target", [0, 0, 0, 0], "should have at most 3 items, not [0, 0, 0, 0]"),
        ("camera.target", [0, math.nan, 0], "not a finite number"),
        ("light.bands", {"edges": [1, 0.5]}, "rising"),
        ("themes.arid.base", "arrid", "did you mean arid?"),
        ("themes.arid.ramps.sky.locked.0", "red", "not a colour"),
        ("themes.arid.ramps.sky.locked.9", "#102030", "less than"),
        ("themes", {"Auto": {}}, "'Auto' is taken"),
        ("themes", {"mine": {}, "MINE": {}}, "'MINE' is taken"),
        ("sprites.oak.drawing", [], "frames"),
        ("sprites.oak.drawing", [["0"]] * (MAX_SPRITE_FRAMES + 1), "frames"),
        ("sprites.oak.drawing", [[]], "same width and height"),
        ("sprites.oak.drawing", [["01", "0"]], "same width and height"),
        ("sprites.oak.drawing", [["0" * (MAX_SPRITE_SIDE + 1)]], "pixels a side"),
        ("sprites.oak.drawing", [["0z"]], "'z' is not one of the pixels"),
    ],
)
def test_a_wrong_value_is_explained_under_its_key(path, value, cause):
    message = refusal(nested(path, value))
    assert message.startswith(path)
    assert cause in message


def test_several_problems_are_reported_together_but_not_without_end():
    lines = refusal({"seed": -1, "light": {"hour": 99}}).splitlines()
    assert [line.split(":")[0] for line in lines] == ["seed", "light.hour"]
    assert 1 < len(refusal({f"key{n}": 1 for n in range(100)}).splitlines()) < 10


def test_a_huge_value_is_not_repeated_in_full():
    assert len(refusal({"seed": "x" * 10_000})) < 200


def test_a_bad_theme_is_not_also_reported_as_missing():
    message = refusal({"themes": {"mine": {"snow": 9}}, "theme": {"preset": "mine"}})
    assert [line.split(":")[0] for line in message.splitlines()] == ["themes.mine.snow"]


def test_the_seed_can_pick_every_built_in_theme():
    projects = [validated({"seed": seed, "theme": {"preset": "auto"}}) for seed in range(20)]
    assert {project.theme_name for project in projects} == set(BUILT_IN_THEMES)
    assert all(project.active_theme.base == project.theme_name for project in projects)


def test_a_suggestion_is_the_nearest_word_or_else_all_of_them():
    assert suggestion("valey", ["moor", "valley"]) == "did you mean valley?"
    assert suggestion("xyz", ["moor", "valley"]) == "choose from moor, valley"
