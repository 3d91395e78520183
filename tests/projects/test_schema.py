from tonewright.projects.edits import value_at
from tonewright.projects.schema import ANY_KEY, all_settings, children, describe
from tonewright.projects.settings.project import Project

SETTINGS = list(all_settings())


def settings_and_groups(keys=()):
    for spec in children(keys):
        yield spec
        yield from settings_and_groups((*spec.keys, ANY_KEY) if spec.kind == "table" else spec.keys)


def test_every_setting_and_group_has_a_label_and_a_sentence_of_help():
    for spec in settings_and_groups():
        assert spec.label not in ("", "None"), spec.path
        assert spec.help.endswith("."), spec.path


def test_no_two_settings_in_a_group_share_a_label():
    labels = [(spec.keys[:-1], spec.label) for spec in settings_and_groups()]
    assert len(set(labels)) == len(labels)


def test_every_number_has_a_range():
    for spec in SETTINGS:
        if spec.kind in ("int", "float"):
            assert None not in (spec.low, spec.high), spec.path
            assert spec.low < spec.high, spec.path


def test_every_default_is_among_its_own_allowed_values():
    # Pydantic does not validate defaults.
    project = Project()
    for spec in SETTINGS:
        if ANY_KEY not in spec.keys and spec.kind in ("int", "float"):
            assert spec.low <= value_at(project, spec.keys) <= spec.high, spec.path
        if ANY_KEY not in spec.keys and spec.kind == "choice":
            assert value_at(project, spec.keys) in spec.choices, spec.path


def test_all_settings_lists_each_leaf_once():
    assert [spec for spec in settings_and_groups() if spec.kind not in ("section", "table")] == SETTINGS
    assert len({spec.path for spec in SETTINGS}) == len(SETTINGS)


def test_kinds_tell_forms_which_control_to_use():
    kinds = {
        "light": "section",
        "themes": "table",
        "seed": "int",
        "light.hour": "float",
        "camera.snap": "bool",
        "look.kind": "choice",
        "camera.target": "other",
    }
    assert {path: describe(tuple(path.split("."))).kind for path in kinds} == kinds


def test_a_tables_entries_are_described_under_any_name():
    spec = describe(("themes", "My theme", "ramps", "sky", "hue"))
    assert (spec.path, spec.low, spec.high, spec.unit) == ("themes.My theme.ramps.sky.hue", 0, 360, "°")


def test_a_plain_or_unknown_setting_has_no_children():
    assert children(("seed",)) == children(("nothing", "here")) == []
