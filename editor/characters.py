"""What the editor offers and assumes for a model that has clips or bones."""

import numpy as np

from tonewright.projects.edits import with_values
from tonewright.projects.schema import Keys
from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.animation.clips import Clips, clip_named, clips_of, node_named, played_clips
from tonewright.world.assets.asset import Asset

_SOLE = 0.05  # of a model's height


def asset_of(model: ModelSettings | None) -> Asset | None:
    return model.file.content.asset if model and model.file.content else None


def idle_name(clips: Clips) -> str:
    """The clip that a walker would play as it stands, if there is one."""
    idle = played_clips(Thing(kind="model", path=((0, 0),)), clips)[0] if clips else None
    return idle.name if idle else ""


def first_clips(clips: Clips) -> list[str]:
    """What a new sheet starts with: its idle and its walk, or else its first clip."""
    played = played_clips(Thing(kind="model", path=((0, 0),)), clips)
    return [name for clip in dict.fromkeys(played) for name in clips if clips[name] is clip] or [*clips][:1]


def bone_names(asset: Asset) -> list[str]:
    """Its skins' joints, and then its other named nodes."""
    joints = sorted({joint for skin in asset.skins for joint in skin.joints.tolist()})
    return [name for name in dict.fromkeys([*(asset.nodes.names[each] for each in joints), *asset.nodes.names]) if name]


def likely_hand(asset: Asset) -> str:
    """A socket made for holding things if it has one, and the right hand before the left."""

    def rank(name: str) -> tuple[bool, ...]:
        name = name.lower()
        is_socket = any(word in name for word in ("slot", "socket", "weapon", "grip"))
        is_hand = any(word in name for word in ("hand", "wrist", "fist", "palm"))
        return is_socket, is_hand, "arm" in name, "ik" not in name, "right" in name or name[-2:] in (".r", "_r")

    return max(bone_names(asset), key=rank, default="")


def as_model(project: Project, thing: Thing, model: str) -> dict[str, object]:
    """The changes that make a thing a copy of a model. It keeps whatever clips and bones that one has too."""
    clips, asset = clips_of(project.models[model]), asset_of(project.models[model])
    if asset is None or (thing.kind, thing.model) == ("model", model):
        return {"kind": "model", "model": model}
    return {
        "kind": "model",
        "model": model,
        "clip": thing.clip if clip_named(clips, thing.clip) else idle_name(clips),
        "walk_clip": thing.walk_clip if clip_named(clips, thing.walk_clip) else "",
        "attachments": tuple(
            held.model_copy(update={"bone": likely_hand(asset)}) if node_named(asset, held.bone) is None else held
            for held in thing.attachments
        ),
    }


def _stands_on_its_origin(settings: ModelSettings) -> bool:
    model = settings.file.content
    return bool((np.abs(model.origin) <= model.extent * (0.5, _SOLE, 0.5)).all())


def with_characters_ready(before: Project, after: Project) -> Project:
    """What an import placed plays its idle, and does not stand in a T-pose.

    A new character is placed by its feet: it turns about its origin, and the middle of its base may be on a sword.
    """
    old, idles = set(before.things), {name: idle_name(clips_of(model)) for name, model in after.models.items()}
    changes: dict[Keys, object] = {
        ("things", str(index), "clip"): idles[thing.model]
        for index, thing in enumerate(after.things)
        if thing.kind == "model" and idles[thing.model] and not thing.clip and thing not in old
    }
    for name, model in after.models.items():
        if name not in before.models and idles[name] and _stands_on_its_origin(model):
            changes["models", name, "origin"] = "file"
    return with_values(after, changes)


def setting_off(thing: Thing) -> dict[str, object]:
    """The changes that go with a new path. A model's turn is added to its heading, so a first path clears it."""
    return {"follows_path": True} | ({"turn": 0} if thing.kind == "model" and not thing.path else {})


def borrowing_note(before: Project, after: Project) -> str:
    """Which models have gained clips, if any have."""
    notes = []
    for name in (name for name, model in before.models.items() if after.models.get(name, model) != model):
        known = clips_of(before.models[name])
        if new := [clip for clip in clips_of(after.models[name]) if clip not in known]:
            notes.append(f"{name} can now play {new[0]}{f' and {len(new) - 1} more' * (len(new) > 1)}.")
    return " ".join(notes[:3])
