import pytest
from houses import street

from tonewright.projects.errors import SettingError
from tonewright.projects.ramp_edits import with_ramp_added, with_ramp_renamed, without_ramp
from tonewright.projects.settings.project import ramp_uses


@pytest.fixture
def mossy(tmp_path):
    changes = {
        "ramps": {"Moss": {"hue": 100}, "Slate": {}},
        "packs": {"models": {"swatches": {"red": {"ramp": "Moss", "dither": 0}, "blue": {"ramp": "Slate"}}}},
        "sprites": {"oak": {"ramps": ["Moss", "wood"]}, "fern": {"ramps": ["Moss", "Moss"]}},
    }
    return street(tmp_path, changes, [{"ramp": "Moss"}, {"swatches": {"red": {"ramp": "Moss"}}}, {}])


def uses(project):
    return dict(use for name in ("sprites", "packs", "things") for use in ramp_uses(name, getattr(project, name)))


def test_whatever_names_a_ramp_follows_its_new_name(mossy):
    renamed = with_ramp_renamed(mossy, "Moss", "v1.2 <moss>")
    assert list(renamed.ramps) == ["v1.2 <moss>", "Slate"]
    assert uses(renamed) == {keys: name.replace("Moss", "v1.2 <moss>") for keys, name in uses(mossy).items()}
    assert with_ramp_renamed(renamed, "v1.2 <moss>", "Moss") == mossy


def test_deleting_a_ramp_keeps_all_else(mossy):
    left = without_ramp(mossy, "Moss")
    assert set(uses(left).values()) == {"wood", "Slate"}
    assert left.packs["models"].swatches["red"].dither == 0 and left.sprites["fern"].ramps is None


@pytest.mark.parametrize("name", ["slate", "Rock"])
def test_a_taken_name_is_refused(mossy, name):
    with pytest.raises(SettingError, match="already a ramp"):
        with_ramp_renamed(mossy, "Moss", name)
    with pytest.raises(SettingError, match="already a ramp"):
        with_ramp_added(mossy, name, mossy.ramps["Moss"])
