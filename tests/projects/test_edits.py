import pytest

from tonewright.projects.edits import default_at, value_at, with_assignments, with_value, with_values, without
from tonewright.projects.errors import SettingError
from tonewright.projects.files import from_text, to_text
from tonewright.projects.settings.project import Project

DEFAULT = Project()
ODD_NAMES = ["Mine", "v1.2", "St. Ives", "ends.", "arid.snow", "雪の谷", 'a "b" \\ c', "7", "ramps", "a.locked.b"]


def test_an_edit_changes_one_value_and_leaves_the_original():
    edited = with_value(DEFAULT, "light.sun.elevation", 12.5)
    expected = Project().model_dump()
    assert DEFAULT.model_dump() == expected
    expected["light"]["sun"]["elevation"] = 12.5
    assert edited.model_dump() == expected


def test_untouched_sections_are_shared():
    edited = with_value(DEFAULT, "themes.arid.ramps.sky.hue", 1)
    assert edited.terrain is DEFAULT.terrain
    assert edited.themes["dusk"] is DEFAULT.themes["dusk"]
    assert edited.themes["arid"].ramps.rock is DEFAULT.themes["arid"].ramps.rock


@pytest.mark.parametrize("path", ["light.hour", "LIGHT.Hour", " light . hour ", ("light", "hour")])
def test_a_path_may_be_written_in_several_ways(path):
    edited = with_value(DEFAULT, path, 3.25)
    assert edited.light.hour == value_at(edited, path) == 3.25


def test_one_item_of_a_list_can_be_changed():
    edited = with_values(DEFAULT, {"camera.target": (1, 2, 3), "camera.target.1": 9})
    assert edited.camera.target == (1, 9, 3)
    assert value_at(edited, "camera.target.2") == 3


def test_an_edit_is_validated():
    with pytest.raises(SettingError, match=r"light\.hour: 25 is out of range"):
        with_value(DEFAULT, "light.hour", 25)


@pytest.mark.parametrize("path", ["light.huor", "camera.target.7", "camera.target.x", "seed.x"])
def test_an_unknown_path_is_named_when_read_or_written(path):
    with pytest.raises(SettingError, match=f"^{path}: no such setting"):
        value_at(DEFAULT, path)
    with pytest.raises(SettingError, match=f"^{path}: no such setting"):
        with_value(DEFAULT, path, 1)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("themes.wintr.snow=1", r"^themes.wintr: no such theme .*themes.wintr.base.*did you mean winter\?"),
        ("THEMES.Wintr.ramps.sky.hue=1", "^themes.Wintr: no such theme"),
        ("bookmarks.Hil.yaw=1", r"^bookmarks.Hil: no such bookmark .*did you mean Hill\?"),
    ],
)
def test_a_misspelt_name_makes_no_theme_or_bookmark(slip, message):
    with pytest.raises(SettingError, match=message):
        with_assignments(with_value(DEFAULT, "bookmarks.Hill", {}), [slip])


@pytest.mark.parametrize("sign", ["themes.mine.base=arid", "themes.Mine={}", "theme.preset=MINE", "theme.second=mine"])
def test_a_theme_is_made_where_that_is_plainly_meant(sign):
    assert value_at(with_assignments(DEFAULT, [sign, "themes.mine.snow=0.5"]), "themes.mine.snow") == 0.5


def test_changes_are_validated_together():
    edited = with_values(DEFAULT, {"theme.preset": "mine", "themes.Mine": {"base": "winter"}})
    assert edited.theme_name == "Mine"
    assert edited.active_theme == DEFAULT.themes["winter"]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("seed", 12345),
        ("light.hour", 0.125),
        ("light", {"hour": 0.125}),
        ("themes.winter.ramps.ground.hue", 0.125),
        ("themes.winter.plants.pine", 0.125),
        ("themes.winter", {"snow": 0.125}),
        ("themes.winter.ramps.sky.locked.2", "#102030"),
        ("themes.mine", {}),
        ("sprites.oak", {"density": 0.125}),
        ("sprites.oak.drawing", [["0123"]]),
    ],
)
def test_without_undoes_an_edit(path, value):
    edited = with_value(DEFAULT, path, value)
    assert edited != DEFAULT
    assert without(edited, path) == DEFAULT


def test_without_resets_only_what_it_is_given():
    edited = with_values(DEFAULT, {"seed": 12345, "light.hour": 0.125, "light.shadows": 0.125})
    assert without(edited, "seed", "light.hour") == with_value(DEFAULT, "light.shadows", 0.125)


@pytest.mark.parametrize("path", ["themes.arid.ramps.sky.locked.1", "themes.gone.snow", "sprites.oak.ramps.0"])
def test_removing_what_is_not_there_changes_nothing(path):
    assert without(DEFAULT, path) == DEFAULT


def test_the_theme_in_use_cannot_be_removed_alone():
    edited = with_values(DEFAULT, {"themes.mine": {}, "theme.preset": "mine"})
    with pytest.raises(SettingError, match="'mine' is not a theme"):
        without(edited, "themes.mine")
    assert without(edited, "themes.mine", "theme.preset") == DEFAULT


def test_a_default_ignores_the_current_value():
    assert default_at(with_value(DEFAULT, "light.hour", 0.125), "light.hour") == DEFAULT.light.hour


def test_a_users_theme_takes_its_defaults_from_its_base():
    edited = with_value(DEFAULT, "themes.mine", {"base": "arid", "ramps": {"ground": {"hue": 0.125}}})
    assert default_at(edited, "themes.mine.ramps.ground.hue") == DEFAULT.themes["arid"].ramps.ground.hue


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_theme_with_an_odd_name_can_be_edited_chosen_saved_and_removed(name):
    project = with_value(DEFAULT, ("themes", name), DEFAULT.themes["dusk"])
    project = with_assignments(project, [f"themes.{name.upper()}.haze=0.125", f"theme.preset={name.upper()}"])
    assert project.theme_name == name
    assert project.active_theme.haze == value_at(project, f"themes.{name}.haze") == 0.125
    assert default_at(project, ("themes", name, "haze")) == DEFAULT.themes["dusk"].haze
    assert from_text(to_text(project), name) == project
    assert without(project, "theme", f"themes.{name}") == DEFAULT


@pytest.mark.parametrize("name", ["", " padded", "two\nlines", "x" * 61, "auto", "ARID"])
def test_an_unusable_theme_name_is_refused(name):
    with pytest.raises(SettingError, match=r"a name should be|is taken"):
        with_value(DEFAULT, ("themes", name), {})


@pytest.mark.parametrize(
    ("path", "text", "value"),
    [
        ("seed", " 12 ", 12),
        ("light.hour", ".5", 0.5),
        ("camera.snap", "false", False),
        ("camera.snap", "Off", False),
        ("look.kind", "Plain", "plain"),
        ("camera.target", "1, 2.5, -3", (1, 2.5, -3)),
        ("camera.target", "[1, 2.5, -3]", (1, 2.5, -3)),
        ("light.bands.edges", "0.5", (0.5,)),
        ("light.bands.edges", "", ()),
        ("sprites.oak.ramps", "fur,snow", ("fur", "snow")),
        ("sprites.oak.enabled", "true", True),
        ("themes.arid.ramps.sky.locked.0", "102030", "#102030"),
        ("themes.arid.ramps.sky.locked.0", "#A0B0C0", "#a0b0c0"),
    ],
)
def test_an_assignment_is_read_as_its_settings_type(path, text, value):
    assert value_at(with_assignments(DEFAULT, [f"{path}={text}"]), path) == value


def test_null_returns_a_sprite_to_its_own_ramps():
    edited = with_value(DEFAULT, "sprites.oak.ramps", ("fur", "snow"))
    assert with_assignments(edited, ["sprites.oak.ramps=null"]) == DEFAULT


def test_the_last_assignment_wins():
    assert with_assignments(DEFAULT, ["light.hour=3", 'light={"hour": 4}', "light.hour=5"]).light.hour == 5


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("light.hour", "should be KEY=VALUE"),
        ("light.hour=", r"light\.hour: should be a valid number"),
        ("light.hour=NaN", r"light\.hour: .* not a finite number"),
        ("light.huor=9", r"did you mean light\.hour\?"),
    ],
)
def test_a_bad_assignment_is_explained(assignment, message):
    with pytest.raises(SettingError, match=message):
        with_assignments(DEFAULT, [assignment])


@pytest.mark.parametrize("bad", [{"kind": "model", "model": "gone"}, {"ramp": "gone"}, {"x": "far"}, {"times": [1]}])
def test_an_edit_among_many_things_keeps_the_rest_and_names_its_own(bad):
    project = with_values(Project(), {"things": [{"x": x} for x in range(9)]})
    moved = with_values(project, {"things.7.z": 2})
    assert [a is b for a, b in zip(project.things, moved.things, strict=True)].count(False) == 1
    assert moved == Project.model_validate({"things": [{"x": x, "z": 2 * (x == 7)} for x in range(9)]})
    for change in ({"things.7": bad}, {"things": [*project.things[2:], bad]}):
        with pytest.raises(SettingError, match=r"^things\.7\b"):
            with_values(project, change)
