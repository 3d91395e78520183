"""A project's things, sorted by what they become in a scene."""

from dataclasses import dataclass

from tonewright.projects.settings.things import LAMP, PROPS, Thing


@dataclass(frozen=True, eq=False)
class Placed:
    """Each group is an argument of its own stage, so an edit to one thing remakes only its own part of the scene."""

    model_ids: tuple[int, ...]  # each one's place among the project's things
    models: tuple[Thing, ...]
    props: tuple[Thing, ...]
    sprites: tuple[Thing, ...]  # that stand still
    movers: tuple[Thing, ...]
    solids: tuple[Thing, ...]  # all that cuts the grass
    lamps: tuple[Thing, ...]  # that carry light or focus
    walker: Thing | None

    @classmethod
    def of(cls, things: tuple[Thing, ...]) -> "Placed":
        ids = tuple(index for index, thing in enumerate(things) if thing.kind == "model" and not thing.hidden)
        models, things = tuple(things[index] for index in ids), tuple(thing for thing in things if not thing.hidden)
        sprites = [thing for thing in things if thing.is_sprite]
        return cls(
            model_ids=ids,
            models=models,
            props=tuple(thing for thing in things if thing.kind in PROPS),
            sprites=tuple(thing for thing in sprites if not thing.path),
            movers=tuple(thing for thing in sprites if thing.path),
            solids=tuple(thing for thing in things if not thing.is_sprite and thing.kind != LAMP),
            lamps=tuple(thing for thing in things if thing.light or thing.kind == "walker"),
            walker=next((thing for thing in sprites if thing.kind == "walker"), None),
        )
