"""Where a model that moves is seen at one moment, for tools that must mark or pick it."""

from weakref import WeakKeyDictionary

import numpy as np

from tonewright.projects.limits import MAX_BONES
from tonewright.projects.settings.things import Thing
from tonewright.world.animation.actors import Playback
from tonewright.world.animation.baking import baked
from tonewright.world.animation.clips import clips_of, played_clips
from tonewright.world.animation.rig import bone_count, rig_of
from tonewright.world.animation.troupes import Take
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import Clip
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.scene.models import Models, shown_model

_BOX_POSES, _FINE = 24, 4096
_boxes = WeakKeyDictionary[Model, dict[Take, Floats]]()


def _take(thing: Thing, clip: Clip) -> Take:
    return Take(clip, thing.in_place or thing.moves, thing.clip_time)


def _clips(models: Models, thing: Thing) -> tuple[Clip | None, Clip | None]:
    if not thing.is_actor or bone_count(shown_model(models[thing.model])[0].asset) > MAX_BONES:
        return None, None
    return played_clips(thing, clips_of(models[thing.model]))


def _points(model: Model, take: Take, seconds: float) -> Floats:
    """Its vertices as the bones move them. Morphs are left out."""
    rig = rig_of(model)
    bones = baked(model, take.clip, (seconds,), take.in_place, ()).rows[0, : 3 * len(rig.nodes)].reshape(-1, 3, 4)
    weights, joints = np.modf(rig.vertices["bones"])
    blended = np.einsum("nk,nkij->nij", weights / weights.sum(1, keepdims=True), bones[joints.astype(int)])
    return np.asarray(np.einsum("nij,nj->ni", blended[..., :3], rig.vertices["bind"][:, :3]) + blended[..., 3])


def _box(model: Model, take: Take) -> Floats:
    known = _boxes.setdefault(model, {})
    if take not in known:
        assert take.clip
        times = (
            tuple(np.linspace(0, take.clip.seconds, _BOX_POSES).tolist()) if take.held_at is None else (take.held_at,)
        )
        box = baked(model, take.clip, times, take.in_place, ()).box
        if take.held_at is not None:
            return box  # not kept, since a drag goes through hundreds
        known[take] = box
    return known[take]


def posed_box(models: Models, thing: Thing) -> Floats | None:
    """Round all that it plays, in metres from the point that it is placed by. None if it plays nothing."""
    model, scale, anchor = shown_model(models[thing.model])
    if not (boxes := [_box(model, _take(thing, clip)) for clip in {*_clips(models, thing)} if clip]):
        return None
    corners = np.concatenate(boxes)
    return np.asarray((np.array([corners.min(0), corners.max(0)]) - anchor) * scale)


def posed_points(models: Models, thing: Thing, clock: Clock, is_moving: bool) -> Floats | None:
    """In place of its model's vertices. None if it plays nothing."""
    if (clip := _clips(models, thing)[is_moving]) is None:
        return None
    rate = thing.clip_speed / clip.seconds if clip.seconds else 0
    one = (np.array([each]) for each in ([0], [_FINE], [rate], thing.clip_phase, thing.clip_rate))
    seconds = float(Playback(*one).rows(clock, np.zeros(1, int), Cache())[0]) / _FINE * clip.seconds
    return _points(
        shown_model(models[thing.model])[0], _take(thing, clip), seconds if thing.clip_time is None else thing.clip_time
    )
