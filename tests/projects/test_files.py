import json
import random

import pytest

from tonewright import save
from tonewright.projects.edits import value_at, with_value, with_values
from tonewright.projects.errors import SettingError, TonewrightError
from tonewright.projects.files import example_names, from_text, json_schema, read_example, read_project, to_text
from tonewright.projects.limits import MAX_PROJECT_BYTES
from tonewright.projects.migrations import FORMAT
from tonewright.projects.schema import ANY_KEY, all_settings
from tonewright.projects.settings.project import Project

OWN_THEME = 'Forêt "v1.2"'


def random_value(spec, chance):
    match spec.kind:
        case "bool":
            return chance.random() < 0.5
        case "choice":
            return chance.choice(spec.choices)
        case "int":
            return chance.choice([spec.low, spec.high, chance.randint(spec.low, spec.high)])
        case _:
            return chance.choice([spec.low, spec.high, chance.uniform(spec.low, spec.high)])


NAMED = {"bookmarks.land": {}, "export.sheets.land": {}}


def random_changes(chance):
    made = {("themes", OWN_THEME): {}, **NAMED, "models": {"hut": {"file": "hut.glb"}}}
    project = with_values(Project(), made)
    changes = {
        ("theme", "preset"): OWN_THEME,
        ("models", "hut", "file"): project.models["hut"].file,
        ("themes", OWN_THEME, "ramps", "sky", "locked"): {chance.randrange(4): f"#{chance.randrange(2**24):06x}"},
        ("camera", "target"): tuple(chance.uniform(-99, 99) for _ in "xyz"),
        ("light", "bands", "edges"): tuple(sorted(chance.random() for _ in range(3))),
        ("sprites", "oak", "enabled"): chance.choice([None, True, False]),
        ("sprites", "oak", "ramps"): ("fur", "snow"),
        ("sprites", "oak", "drawing"): (tuple("".join(chance.choices(".0123abcd", k=30)) for _ in range(9)),),
    }
    for spec in all_settings():
        if spec.kind != "other":
            keys = ()
            for key in spec.keys:
                keys += (chance.choice(list(value_at(project, keys)) or ["land"]) if key == ANY_KEY else key,)
            changes[keys] = random_value(spec, chance)
    # A cut's end must follow its start, or be 0.
    return changes | {keys: 0 for keys in changes if keys[-1] == "end" and "cuts" in keys}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.tonewright"


def refusal(path):
    with pytest.raises(TonewrightError) as caught:
        read_project(path)
    assert str(caught.value).startswith(f"{path}: ")
    return str(caught.value).removeprefix(f"{path}: ")


@pytest.mark.parametrize("seed", range(12))
def test_any_valid_project_survives_save_and_load_with_the_same_text(path, seed):
    changes = random_changes(random.Random(seed))
    project = with_values(Project(), NAMED | changes)
    save(project, path)
    loaded = read_project(path)
    assert loaded == project
    assert {keys: value_at(loaded, keys) for keys in changes} == changes
    assert to_text(loaded, path).encode() == path.read_bytes()


def test_one_edit_changes_one_line_of_the_file():
    before, after = (to_text(with_value(Project(), "light.hour", hour)).splitlines() for hour in (3, 4.5))
    assert [new.strip() for old, new in zip(before, after, strict=True) if old != new] == ['"hour": 4.5,']


def test_keys_left_out_take_their_defaults():
    assert from_text('{"format": 2}', "text") == Project()
    text = '{"format": 2, "light": {"sun": {"elevation": 12}}, "themes": {"arid": {"ramps": {"sky": {"hue": 3}}}}}'
    changes = {"light.sun.elevation": 12, "themes.arid.ramps.sky.hue": 3}
    assert from_text(text, "text") == with_values(Project(), changes)


def test_a_file_from_a_windows_editor_in_capitals_reads_the_same(path):
    project = with_values(Project(), {"look.kind": "plain", "theme.preset": "dusk", "themes.dusk.haze": 0.25})
    text = to_text(project).upper().replace("TRUE", "true").replace("FALSE", "false").replace("NULL", "null")
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_project(path) == project


def test_a_schema_reference_is_ignored():
    assert from_text('{"$schema": "schema.json", "format": 2}', "text") == Project()


def test_a_truncated_file_says_so(path):
    text = to_text(Project())
    path.write_text(text[: len(text) // 2])
    assert "truncated" in refusal(path)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ('"light": {"huor": 9}', "light.huor: no such setting; did you mean light.hour?"),
        ('"light": {"hour": 25}', "light.hour: 25 is out of range; it should be from 0 to 24"),
        ('"light": {"hour": NaN}', "light.hour: nan is not a finite number"),
        ('"light": {"hour": 1e999}', "light.hour: inf is not a finite number"),
        ('"seed": 1, "seed": 2', "'seed' is given twice"),
        ('"seed": 1, "Seed": 2', "seed is given twice"),
        ('"FORMAT": 1', "format: should be given once"),
        ('"theme": {"preset": "autum"}', "theme.preset: 'autum' is not a theme; did you mean autumn?"),
    ],
)
def test_a_bad_setting_names_the_file_and_the_key(path, entries, message):
    path.write_text(f'{{"format": 1, {entries}}}')
    assert message in refusal(path)


def test_a_bad_setting_in_a_file_is_still_a_setting_error():
    with pytest.raises(SettingError, match=r"^text: seed"):
        from_text('{"format": 1, "seed": -1}', "text")


def test_a_newer_format_asks_for_an_upgrade_and_not_about_its_new_keys(path):
    path.write_text(json.dumps({"format": FORMAT + 1, "holograms": True}))
    message = refusal(path)
    assert "newer" in message
    assert "upgrade" in message
    assert "holograms" not in message


@pytest.mark.parametrize("stated", ["0", "-1", "1.5", '"1"', "true", "null", "NaN", "1e999", "[1]"])
def test_the_format_must_be_a_whole_number_from_one(path, stated):
    path.write_text(f'{{"format": {stated}}}')
    assert refusal(path).startswith("format: should be a whole number")


def test_other_json_is_not_taken_for_a_project(path):
    path.write_text('{"name": "package"}')
    assert "is this a Tonewright file?" in refusal(path)


def test_a_file_over_the_size_limit_is_refused(path):
    with path.open("wb") as file:
        file.truncate(MAX_PROJECT_BYTES + 1)
    assert "larger than the limit" in refusal(path)


def test_a_missing_file_and_a_folder_cannot_be_read(path):
    assert refusal(path).startswith("cannot read: ")
    assert refusal(path.parent).startswith("cannot read: ")


def test_saving_into_a_missing_folder_names_it(path):
    with pytest.raises(TonewrightError, match=r"mine\.tonewright does not exist"):
        save(Project(), path / "a.tonewright")


def test_every_example_loads_and_survives_a_round_trip():
    assert "valley" in example_names()
    for name in example_names():
        project = read_example(name)
        assert from_text(to_text(project), name) == project


def schema_at(schema, keys):
    node = schema
    for key in keys:
        node = node["additionalProperties"] if key == ANY_KEY else node["properties"][key]
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].removeprefix("#/$defs/")] | node
    return node


def test_the_json_schema_describes_every_setting():
    schema = json.loads(json.dumps(json_schema(), allow_nan=False))
    for spec in all_settings():
        node = schema_at(schema, spec.keys)
        assert (node["title"], node["description"]) == (spec.label, spec.help)
        assert (node.get("minimum"), node.get("maximum")) == (spec.low, spec.high)
        if len(spec.choices) > 1:
            assert tuple(node["enum"]) == spec.choices


def test_the_json_schema_requires_only_the_format_and_refuses_unknown_keys():
    schema = json_schema()
    assert schema["required"] == ["format"]
    assert schema["properties"]["format"] == {"enum": [1, 2]}
    assert set(schema["properties"]) == {"$schema", *json.loads(to_text(Project()))}
    for section in schema["$defs"].values():
        assert "required" not in section
        assert not section or section["additionalProperties"] is False  # any JSON value is empty
