"""Encodes anything that can be placed as one string: its kind, such as `oak`; `model:NAME`; or `spot`."""

from tonewright.projects.settings.things import EMITTERS, LAMP, Thing

THING_TYPE = "application/x-tonewright-thing"  # of such a string, when it is dragged
SPOT = "spot"  # a lamp with a cone
LIGHTS_AND_EFFECTS = {LAMP: "Lamp", SPOT: "Spot lamp", **EMITTERS}
_STARTING: dict[str, dict[str, object]] = {
    "campfire": {"light": 10},
    LAMP: {"light": 6, "light_cone": 360},
    SPOT: {"light": 10, "light_cone": 50},
    "sparkles": {"light_colour": "#9fe0ff"},
}


def choice_of(kind: str, model: str = "") -> str:
    return f"{kind}:{model}" if kind == "model" else kind


def choice_like(thing: Thing) -> str:
    return SPOT if thing.kind == LAMP and thing.light_cone < 360 else choice_of(thing.kind, thing.model)


def split_choice(choice: str) -> tuple[str, str]:
    kind, _, model = choice.partition(":")
    return LAMP if kind == SPOT else kind, model


def settings_of(choice: str) -> dict[str, object]:
    """What a new one starts with."""
    kind, model = split_choice(choice)
    return {"kind": kind, "model": model, **_STARTING.get(choice, {})}
