"""Changes the scale of a pack as a whole."""

from collections import Counter
from statistics import fmean

from tonewright.projects.edits import with_values
from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import BODILESS, LAMP, Thing
from tonewright.world.scene.models import shown_model


def pack_scales(project: Project) -> dict[str, float]:
    """For each pack, the scale that most of its models have."""
    counts = Counter((model.pack, model.scale) for model in project.models.values())
    return dict(entry for entry, _ in reversed(counts.most_common()))


def pack_scale(project: Project, pack: str) -> float:
    if pack not in (scales := pack_scales(project)):
        advice = suggestion(pack, scales) if scales else "this project has none"
        raise SettingError(f"pack: {pack!r} is not a pack of models; {advice}")
    return scales[pack]


def _within(key: str, value: float) -> float:
    spec = describe(("things", "0", key))
    assert spec.low is not None and spec.high is not None
    return round(min(max(value, spec.low), spec.high), 4)


def _underside(project: Project, copy: Thing) -> float:
    """Above the ground."""
    _, scale, anchor = shown_model(project.models[copy.model])
    return float(copy.height - anchor[1] * scale * copy.size * copy.stretch[1])


def _spread(project: Project, pack: str, factor: float) -> list[Thing]:
    """About the middle of the pack's copies, and whatever they stand on. Lamps and smoke in their groups go along."""

    def is_copy(thing: Thing) -> bool:
        return thing.kind == "model" and project.models[thing.model].pack == pack

    if not (copies := list(filter(is_copy, project.things))):
        return list(project.things)
    groups = {thing.group for thing in copies} - {""}
    x, z = (fmean(getattr(thing, key) for thing in copies) for key in "xz")
    pivot = {"x": x, "z": z, "lift": max(min(_underside(project, thing) for thing in copies), 0)}

    def moved(thing: Thing) -> Thing:
        values = {key: at + (getattr(thing, key) - at) * factor for key, at in pivot.items()}
        values |= {"light": thing.light * factor} if thing.kind == LAMP else {}
        return thing.model_copy(update={key: _within(key, value) for key, value in values.items()})

    return [moved(t) if is_copy(t) or (t.kind in BODILESS and t.group in groups) else t for t in project.things]


def _with_grip(carrier: Thing, factor: float) -> Thing:
    """An offset is in metres, so it must grow with the body for a hat to stay on the head."""
    held = (
        each.model_copy(update={"offset": tuple(_within("x", along * factor) for along in each.offset)})
        for each in carrier.attachments
    )
    return carrier.model_copy(update={"attachments": tuple(held)})


def with_pack_scale(project: Project, pack: str, scale: float, spread: bool = True) -> Project:
    """A model that has a scale of its own keeps its proportion. With `spread`, what was built stays joined."""
    if scale == (before := pack_scale(project, pack)):
        return project
    factor = scale / before
    models = {
        name: dict(model) | {"scale": scale if model.scale == before else model.scale * factor}
        for name, model in project.models.items()
        if model.pack == pack
    }
    things = _spread(project, pack, factor) if spread else project.things
    things = [_with_grip(thing, factor) if thing.attachments and thing.model in models else thing for thing in things]
    return with_values(project, {"models": project.models | models, "things": things})
