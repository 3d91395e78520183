import numpy as np
import pytest
from houses import PLASTER, ROOF, TIMBER, street

import tonewright
from tonewright.exchange.linking import Linker
from tonewright.projects.limits import MAX_SWATCHES
from tonewright.projects.settings.theme import BUILT_IN_THEMES, Theme
from tonewright.world.cache import Cache
from tonewright.world.colour.grown import NO_GRADE, ThemeGrade, grown_ramps, own_tones
from tonewright.world.colour.ramps import LOWEST_TONE
from tonewright.world.colour.spaces import from_hex, to_oklab
from tonewright.world.colour.swatches import found_swatches
from tonewright.world.scene.packs import swatches_of, with_swatches_stored

NONE = np.zeros((0, 3), np.uint8)


def test_a_gradient_is_one_swatch_and_each_hue_has_its_own(tmp_path):
    swatches = swatches_of(street(tmp_path), "models", Cache())
    assert len(swatches.names) == 3
    found = [set(swatches.at(from_hex(each) * np.linspace(0.8, 1, 9)[:, None])) for each in (PLASTER, ROOF, TIMBER)]
    assert found == [{0}, {1}, {2}]
    assert swatches.names[1:] == ("red", "blue")


@pytest.mark.parametrize("seed", range(8))
def test_swatches_are_few_and_stay_as_they_are(seed):
    random = np.random.default_rng(seed)
    colours, weights = random.random((4 + 40 * seed, 3)), random.random(4 + 40 * seed)
    found = found_swatches(colours, weights, NONE)
    assert 1 <= len(found) <= MAX_SWATCHES
    assert np.array_equal(found_swatches(colours, weights, found), found)
    assert np.array_equal(found_swatches(random.random((9, 3)), np.ones(9), found)[: len(found)], found)


def test_stored_swatches_keep_their_names_and_colours(tmp_path):
    project = street(tmp_path)
    before, stored = swatches_of(project, "models", Cache()), with_swatches_stored(project, "models")
    tonewright.save(stored, tmp_path / "a.tonewright")
    after = swatches_of(Linker(pytest.fail).linked(tonewright.load(tmp_path / "a.tonewright")), "models", Cache())
    assert after.names == before.names == tuple(stored.packs["models"].swatches)
    assert np.array_equal(after.lookup, before.lookup)


def test_a_grown_ramp_rises_and_holds_its_own_colour():
    colours = np.random.default_rng(0).uniform(0.1, 0.9, (200, 3))
    ramps = grown_ramps(colours, NO_GRADE)
    assert (np.diff(to_oklab(ramps)[..., 0]) > 0).all()
    np.testing.assert_allclose(ramps[range(200), own_tones(colours).astype(int) - LOWEST_TONE], colours, atol=2e-3)


@pytest.mark.parametrize("name", BUILT_IN_THEMES)
def test_a_red_roof_stays_red_in_every_theme(name):
    ramp = grown_ramps(from_hex(ROOF)[None], ThemeGrade.of(Theme.model_validate({"base": name})))[0]
    assert (ramp[3:, 0] > 1.3 * ramp[3:, 1:].max(1)).all()


@pytest.mark.parametrize(("kit", "pattern"), [("village", "*.gltf"), ("dungeon", "*.glb")])
def test_a_real_kit_has_a_few_swatches(samples, kit, pattern):
    models = {file.stem: {"file": file} for file in (samples / "kits" / kit).glob(pattern)}
    project = Linker(pytest.fail).linked(tonewright.load("empty", {"models": models}))
    swatches = swatches_of(project, "models", Cache())
    assert len(swatches.names) >= 4 and np.sort(swatches.shares)[-5:].sum() > 0.9


def test_a_swatch_that_the_pack_lacks_is_reported(tmp_path):
    notes, project = [], street(tmp_path, things=[{"swatches": {"red": {"outline": 0}, "rde": {"outline": 0}}}])
    Linker(notes.append).linked(project)
    assert notes == ["things.0.swatches.rde: the pack models has no such swatch; did you mean red?"]
