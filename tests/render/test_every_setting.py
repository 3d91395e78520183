"""A new number, switch or choice is covered as soon as it is declared. After adding one, run this whole file."""

from itertools import combinations

import pytest

from sweep import CEILINGS, UNSEEN, Sweep, differ, every_setting, values_between, values_of

SETTINGS = {spec.path: spec for spec in every_setting()}
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    return Sweep(tmp_path_factory.mktemp("sweep"))


def shows(spec, draw):
    drawn = {value if spec.choices else index: draw(value) for index, value in enumerate(values_of(spec))}
    seen = [each for value, each in drawn.items() if each is not None and value != "auto"]  # auto picks another
    if spec.choices:
        return len(seen) >= len(drawn) - ("auto" in drawn) and all(differ(*pair) for pair in combinations(seen, 2))
    if any(differ(*pair) for pair in combinations(seen, 2)):
        return True
    return any(differ(between, each) for between in filter(None, map(draw, values_between(spec))) for each in seen)


@pytest.mark.parametrize("path", [path for path in SETTINGS if path not in UNSEEN])
@pytest.mark.sampled(5)
def test_a_setting_draws_at_both_ends_and_visibly_does_something(sweep, renderer, path):
    spec = SETTINGS[path]
    for scene, keys in sweep.places(spec):
        if shows(spec, lambda value, scene=scene, keys=keys: sweep.pictures(renderer, scene, keys, value)):
            return
    pytest.fail("it changes no scene: give one in tests/sweep.py what it needs, or remove the setting")


def test_exceptions_name_real_settings():
    assert {*UNSEEN, *CEILINGS} <= SETTINGS.keys()
