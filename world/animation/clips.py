"""Which clips a model has, and which of them a thing plays."""

from collections.abc import Iterator, Mapping

from tonewright.projects.errors import suggestion
from tonewright.projects.limits import MAX_BONES
from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.animation.rig import bone_count
from tonewright.world.assets.asset import Asset, Clip

Clips = Mapping[str, Clip]
_WALKS, _IDLES = ("walk", "run", "move", "fly", "swim"), ("idle", "stand", "survey", "breath")


def clips_of(settings: ModelSettings) -> Clips:
    """By name, in the file's order."""
    return {clip.name: clip for clip in settings.file.content.asset.clips} if settings.file.content else {}


def clip_named(clips: Clips, name: str) -> Clip | None:
    """In any letter case."""
    return clips.get(name) or next((clip for own, clip in clips.items() if own.lower() == name.lower()), None)


def node_named(asset: Asset, name: str) -> int | None:
    names = asset.nodes.names if name in asset.nodes.names else [each.lower() for each in asset.nodes.names]
    return next((names.index(each) for each in (name, name.lower()) if each in names), None)


def _plainest(clips: Clips, words: tuple[str, ...]) -> Clip | None:
    """`Walk` rather than `Walk_Backwards`."""
    found = (min((name for name in clips if word in name.lower()), key=len, default=None) for word in words)
    return next((clips[name] for name in found if name), None)


def played_clips(thing: Thing, clips: Clips) -> tuple[Clip | None, Clip | None]:
    """As it stands, and as it moves. A walker's one named clip is its walk, unless that is an idle."""
    named = clip_named(clips, thing.clip)
    if not thing.moves or thing.clip_time is not None:
        return named, named
    walk = clip_named(clips, thing.walk_clip)
    if walk is None and named and not any(word in named.name.lower() for word in _IDLES):
        return _plainest(clips, _IDLES) or named, named
    idle = named or _plainest(clips, _IDLES)
    return idle, walk or _plainest(clips, _WALKS) or idle


def animation_notes(project: Project) -> Iterator[str]:
    """Clips and bones are known only once the files are read, so a wrong name cannot be refused as others are."""
    for index, thing in enumerate(project.things):
        if not (
            thing.kind == "model" and (thing.is_actor or thing.walk_clip) and project.models[thing.model].file.content
        ):
            continue
        settings = project.models[thing.model]
        clips, asset, where = clips_of(settings), settings.file.content.asset, settings.file.path.name
        if (count := bone_count(asset)) > MAX_BONES:
            yield f"{where}: it has {count:,} bones and parts, and keeps still; the limit is {MAX_BONES:,}"
        for key, name in (("clip", thing.clip), ("walk_clip", thing.walk_clip)):
            if name and not clip_named(clips, name):
                hint = suggestion(name, clips) if clips else "it has no clips"
                yield f"things.{index}.{key}: {name!r} is not a clip of {where}; {hint}"
        for number, held in enumerate(thing.attachments):
            if node_named(asset, held.bone) is None:
                hint = suggestion(held.bone, asset.nodes.names)
                yield f"things.{index}.attachments.{number}.bone: {held.bone!r} is not a bone of {where}; {hint}"
