"""What a sheet shows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tonewright.projects.errors import SettingError, TonewrightError, suggestion
from tonewright.projects.limits import MAX_BONES
from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.sheets import UNSAVED, SheetSetup, key_of
from tonewright.projects.settings.things import PROPS, Thing
from tonewright.render.figures.figure import Figure
from tonewright.world.animation.clips import Clips, clips_of, node_named
from tonewright.world.animation.rig import bone_count
from tonewright.world.assets.held_parts import rivals
from tonewright.world.assets.model import NOTHING, Model
from tonewright.world.scene.models import shown_model

_STRAY_ORIGIN = 1.0  # times a model's size; an origin farther from it than this is only where it lay in a level


def subjects(project: Project) -> dict[str, Thing]:
    """What a sheet can show, by name, with the default first. A placed thing keeps its size, outline and ramp."""
    placed = sorted(project.things, key=lambda thing: thing.hidden)
    found: dict[str, Thing] = {}
    for thing in (
        *(thing for thing in placed if thing.kind == "model"),
        *(Thing(kind="model", model=name) for name in project.models),
        *(thing for thing in placed if thing.kind in PROPS),
        *(Thing(kind=kind) for kind in ("cottage", *PROPS)),
    ):
        found.setdefault(thing.model if thing.kind == "model" else thing.kind, thing)
    return found


def hidden_parts(model: ModelSettings, setup: SheetSetup) -> tuple[str, ...]:
    return (*(name for name in model.hidden if name not in setup.shown), *setup.hidden)


@dataclass(frozen=True, eq=False)
class Subject:
    name: str
    thing: Thing
    project: Project  # in which its model is placed by its pivot, and lacks the set-up's hidden parts
    figure: Figure | None = None  # none for a prop

    @classmethod
    def of(cls, project: Project, setup: SheetSetup, key: str = UNSAVED) -> "Subject":
        """`key` names the set-up in errors."""
        known = subjects(project)
        names = [name for name in (setup.subject, *known) if name in known]
        if not (name := next((each for each in names if setup.subject.lower() in ("", each.lower())), "")):
            raise SettingError(
                f"{key}.subject: {setup.subject!r} is not a model or a prop; {suggestion(setup.subject, known)}"
            )
        thing = known[name]
        if thing.kind != "model":
            if setup.bones or setup.hidden or setup.shown:
                raise SettingError(f"{key}: {name} is a prop, and has no bones or parts")
            return cls(name, thing, project)
        settings = project.models[name]
        whole = shown_model(settings.model_copy(update={"hidden": ()}))[0]
        parts = [part.name for part in whole.asset.parts]
        for place in ("hidden", "shown"):
            if unknown := [each for each in getattr(setup, place) if each not in parts]:
                raise SettingError(
                    f"{key_of(key, place)}: {unknown[0]!r} is not a part of {name}; {suggestion(unknown[0], parts)}"
                )
        changes = {"hidden": hidden_parts(settings, setup), "origin": "file" if _holds_origin(whole) else "base"}
        models = project.models | {name: settings.model_copy(update=changes)}
        if shown_model(models[name])[0] is NOTHING:
            raise TonewrightError(f"{name} has every part hidden, so there is nothing to draw")
        if (count := bone_count(whole.asset)) > MAX_BONES and setup.clips:
            raise TonewrightError(f"{name} has {count:,} bones and parts; at most {MAX_BONES:,} can be posed")
        nodes = []
        for bone in setup.bones:
            if (node := node_named(whole.asset, bone)) is None:
                hint = suggestion(bone, whole.asset.nodes.names)
                raise SettingError(f"{key_of(key, 'bones')}: {bone!r} is not a bone of {name}; {hint}")
            nodes.append(node)
        return cls(name, thing, project.model_copy(update={"models": models}), Figure.of(thing, models, tuple(nodes)))

    @property
    def clips(self) -> Clips:
        return clips_of(self.project.models[self.name]) if self.figure else {}

    def notes(self) -> Iterator[str]:
        if hands := rivals(self.figure.pieces[0].model.asset) if self.figure else []:
            held = ", and in another ".join(", ".join(names) for names in hands)
            yield (
                f"{self.name} holds several things in one hand: {held}. "
                f"Leave out those that you don't want with --hide, or in models.{self.name}.hidden"
            )


def _holds_origin(model: Model) -> bool:
    middle = np.array([0, model.extent[1] / 2, 0])
    return bool((np.abs(model.origin - middle) - model.extent / 2).max() <= _STRAY_ORIGIN * model.extent.max())
