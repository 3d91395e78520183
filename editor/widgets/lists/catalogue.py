"""Everything that can be placed, in the groups that the asset browser shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tonewright.editor.tools.choices import LIGHTS_AND_EFFECTS, choice_of
from tonewright.editor.widgets.sprite_box import choice_label
from tonewright.exchange.linking import Linker, needs
from tonewright.projects.settings.life import OWN_SPRITES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import GLADE, PROPS
from tonewright.world.sprites.art import built_in_sprite


class Group(NamedTuple):
    label: str
    is_pack: bool = False


class Entry(NamedTuple):
    choice: str
    label: str
    group: Group
    problem: str = ""


YOURS, PLANTS, ROCKS, ANIMALS, BUILT = map(Group, ("Your sprites", "Plants", "Rocks", "Animals", "Props"))
LIGHTS = Group("Lights and effects")


def _sprite_group(name: str) -> Group:
    habitat = built_in_sprite(name).habitat
    if name in OWN_SPRITES:
        return YOURS
    if habitat.name == "hearth":
        return BUILT
    return PLANTS if habitat.is_plant else ANIMALS if habitat.style == "animal" else ROCKS


def words_of(name: str) -> list[str]:
    return [word for word in re.split(r"[\s_-]+", name) if word] or [name]


def catalogue(project: Project, linker: Linker) -> list[Entry]:
    """The user's own come first."""
    problems = {
        need.keys[:2]: f"{need.link.path.name} {'cannot be read' if need.link.path.exists() else 'is missing'}"
        for need in needs(project)
        if linker.is_broken(need)
    }
    models = [
        Entry(choice_of("model", name), name, Group(model.pack, True), problems.get(("models", name), ""))
        for name, model in sorted(project.models.items(), key=lambda pair: (pair[1].pack.lower(), pair[0].lower()))
    ]
    others = [Entry(choice, label, LIGHTS) for choice, label in LIGHTS_AND_EFFECTS.items()]
    others += [Entry(kind, choice_label(project, kind), BUILT) for kind in (*PROPS, GLADE)] + [
        Entry(name, choice_label(project, name), _sprite_group(name), problems.get(("sprites", name), ""))
        for name in project.sprites
    ]
    return models + sorted(others, key=lambda entry: (YOURS, LIGHTS, BUILT, PLANTS, ROCKS, ANIMALS).index(entry.group))


def captions(entries: list[Entry], fits: Callable[[str], bool]) -> Iterator[str]:
    """A name that is too long loses the words that it shares most with its group: `building_inn_red` becomes `inn`."""
    uses = defaultdict[Group, Counter[str]](Counter)
    for entry in entries:
        uses[entry.group].update(set(words_of(entry.label)))
    for entry in entries:
        words, shared = words_of(entry.label), uses[entry.group]
        while not fits(" ".join(words)):
            long = [word for word in words if len(word) > 2]  # a letter or a number tells variants apart
            if len(long) < 2 or shared[commonest := max(long, key=shared.__getitem__)] < 2:
                break
            words.remove(commonest)
        yield " ".join(words)
