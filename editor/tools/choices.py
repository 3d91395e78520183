"""Encodes anything that can be placed as one string: its kind, such as `oak`, or `model:NAME`."""

THING_TYPE = "application/x-tonewright-thing"  # of such a string, when it is dragged


def choice_of(kind: str, model: str = "") -> str:
    return f"{kind}:{model}" if kind == "model" else kind


def split_choice(choice: str) -> tuple[str, str]:
    kind, _, model = choice.partition(":")
    return kind, model
