import numpy as np
import pytest

from tonewright.projects.edits import with_values
from tonewright.projects.settings.life import MAX_DENSITY, SPRITE_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from tonewright.world.sprites.art import built_in_sprite
from tonewright.world.sprites.habitats import HABITAT_INDEX, HABITATS, sprite_kind
from tonewright.world.sprites.species import PICKS, species_table

WOOD = {"oak": 0.75, "pine": 0.25}


def trees(changes=None, plants=WOOD):
    return species_table(plants, with_values(Project(), {"sprites": changes or {}}).sprites)[HABITAT_INDEX["tree"]]


def abundances(row):
    """How common each sprite is, where 1 is a habitat filled as usual."""
    totals = np.bincount(row[:, 0].astype(int), row[:, 1]) * MAX_DENSITY / PICKS
    return {SPRITE_NAMES[index]: total for index, total in enumerate(totals) if total}


@pytest.mark.parametrize("theme", BUILT_IN_THEMES)
def test_a_theme_grows_each_of_its_own_plants_in_its_habitat_and_no_others(theme):
    project = Project()
    plants = project.themes[theme].plants
    for habitat, row in zip(HABITATS, species_table(plants, project.sprites), strict=False):
        expected = {name for name, share in plants.items() if share and built_in_sprite(name).habitat is habitat}
        assert set(abundances(row)) == expected


def test_sprites_share_a_habitat_as_the_theme_says():
    assert abundances(trees()) == pytest.approx(WOOD)


@pytest.mark.parametrize(
    ("oak", "left"), [({"density": 0.5}, {"oak": 0.375}), ({"density": 0}, {}), ({"enabled": False}, {})]
)
def test_thinning_one_sprite_leaves_the_others_where_they_stood(oak, left):
    before, after = trees(), trees({"oak": oak})
    pines = before[:, 0] == SPRITE_NAMES.index("pine")
    np.testing.assert_array_equal(after[pines], before[pines])
    assert abundances(after) == pytest.approx({"pine": 0.25} | left)


def test_a_denser_sprite_does_not_thin_the_others():
    assert abundances(trees({"oak": {"density": 2}})) == pytest.approx({"oak": 1.5, "pine": 0.25}, abs=0.02)


def test_a_sprite_can_be_switched_on_in_a_theme_that_lacks_it():
    assert set(abundances(trees({"saguaro": {"enabled": True}}))) == {"oak", "pine", "saguaro"}


def test_a_habitat_with_no_plants_stays_empty():
    assert abundances(trees(plants={})) == {}


def test_a_kind_that_names_a_sprite_always_shows_it():
    table = species_table({}, Project().sprites)
    for index in range(len(SPRITE_NAMES)):
        assert (table[sprite_kind(index)] == (index, 1)).all()
