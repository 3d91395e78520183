"""Which clips a model has, and which of them a thing plays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, compress, count
from operator import attrgetter
from weakref import WeakKeyDictionary

from tonewright.projects.errors import suggestion
from tonewright.projects.limits import MAX_BONES
from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.animation.rig import bone_count
from tonewright.world.assets.asset import Asset, Clip
from tonewright.world.assets.model import Model
from tonewright.world.assets.retargeting import Retargeting

Clips = Mapping[str, Clip]
_ANIMATING = attrgetter("clip", "walk_clip", "attachments", "path")  # thousands are passed over at each edit
_WALKS, _IDLES = ("walk", "run", "move", "fly", "swim"), ("idle", "stand", "survey", "breath")
FEW_BONES = 0.5  # as a share that match


@dataclass(frozen=True, eq=False)
class Borrowed:
    """A file's clips, fitted to one model."""

    clips: tuple[Clip, ...]
    share: float  # of the bones, that match
    moved: int  # bones
    unmatched: tuple[str, ...]
    _renamed: dict[tuple[Clip, str], Clip] = field(default_factory=dict)

    def named(self, clip: Clip, name: str) -> Clip:
        return clip if name == clip.name else self._renamed.setdefault((clip, name), replace(clip, name=name))

    def note(self, file: str, model: str) -> str:
        found = self.moved - len(self.unmatched)
        lacking = ", ".join(map(repr, self.unmatched[:3])) + ", …" * (len(self.unmatched) > 3)
        some = f"only {found}" if found else "none"
        return f"{file}: {model} has {some} of the {self.moved} bones that its clips move; it lacks {lacking}"


_borrowed = WeakKeyDictionary[Model, WeakKeyDictionary[Asset, Borrowed]]()


def borrowed(model: Model, source: Asset) -> Borrowed:
    known = _borrowed.setdefault(model, WeakKeyDictionary())
    if source not in known:
        fit = Retargeting(source, model.asset)
        clips = tuple(clip for clip in map(fit.fitted, source.clips) if clip.channels) if fit.share else ()
        lacking = tuple(source.nodes.names[node] for node in fit.unmatched)
        known[source] = Borrowed(clips, fit.share, len(fit.moved), lacking)
    return known[source]


def clips_of(settings: ModelSettings) -> Clips:
    """By name: its own in the file's order, and then those that it borrows. Each is the same object every time."""
    if not (model := settings.file.content):
        return {}
    clips = {clip.name: clip for clip in model.asset.clips}
    for link in (link for link in settings.clip_files if link.content):
        for clip in (fit := borrowed(model, link.content)).clips:
            names = chain([clip.name], (f"{clip.name} {number}" for number in count(2)))
            name = next(name for name in names if name not in clips)
            clips[name] = fit.named(clip, name)
    return clips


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
    for settings in (each for each in project.models.values() if each.clip_files and each.file.content):
        for link in (link for link in settings.clip_files if link.content):
            if (fit := borrowed(settings.file.content, link.content)).share < FEW_BONES:
                yield fit.note(link.path.name, settings.file.path.name)
    for index, thing in compress(enumerate(project.things), map(any, map(_ANIMATING, project.things))):
        if thing.kind != "model" or not project.models[thing.model].file.content:
            continue
        settings = project.models[thing.model]
        clips, asset, where = clips_of(settings), settings.file.content.asset, settings.file.path.name
        if (bones := bone_count(asset)) > MAX_BONES:
            yield f"{where}: it has {bones:,} bones and parts, and keeps still; the limit is {MAX_BONES:,}"
        for key, name in (("clip", thing.clip), ("walk_clip", thing.walk_clip)):
            if name and not clip_named(clips, name):
                hint = suggestion(name, clips) if clips else "it has no clips"
                yield f"things.{index}.{key}: {name!r} is not a clip of {where}; {hint}"
        for number, held in enumerate(thing.attachments):
            if node_named(asset, held.bone) is None:
                hint = suggestion(held.bone, asset.nodes.names)
                yield f"things.{index}.attachments.{number}.bone: {held.bone!r} is not a bone of {where}; {hint}"
