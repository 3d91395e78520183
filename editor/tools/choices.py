"""One name for whatever can be placed: a thing's kind, followed for a model by which."""


def choice_of(kind: str, model: str = "") -> str:
    return f"{kind}:{model}" if kind == "model" else kind


def split_choice(choice: str) -> tuple[str, str]:
    kind, _, model = choice.partition(":")
    return kind, model
