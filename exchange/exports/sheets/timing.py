"""Which moments of which clips a sheet shows."""

from dataclasses import dataclass

import numpy as np

from tonewright.exchange.exports.sheets.subject import Subject
from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.limits import MAX_CLIP_FRAMES
from tonewright.projects.settings.sheets import ALL_CLIPS, UNSAVED, ClipCut, SheetSetup, key_of
from tonewright.render.figures.figure import Figure
from tonewright.world.animation.clips import clip_named
from tonewright.world.assets.asset import Clip

AT_REST = "turn"
_SAME_POSE = 0.03  # of the figure's size
_FALL = 0.12  # likewise. Taking the travel out of a fall would drag its feet along the ground


@dataclass(frozen=True, eq=False)
class Timing:
    name: str
    clip: Clip | None
    seconds: tuple[float, ...]  # in the clip, for each frame
    milliseconds: int  # that each frame lasts
    loops: bool
    in_place: bool = False


def _change(figure: Figure, clip: Clip, start: float, end: float) -> tuple[float, float]:
    """How far its points end from where they began, and how much higher or lower, as shares of its size."""
    points = list(figure.points(figure.poses(clip, (start, end), True)))
    first, last = np.concatenate(points[::2]), np.concatenate(points[1::2])
    steps = (last - first) / max(np.ptp(first, axis=0).max(), 1e-9)
    return float(np.linalg.norm(steps, axis=1).mean()), abs(float(steps[:, 1].mean()))


def _timing(figure: Figure, name: str, clip: Clip, cut: ClipCut, setup: SheetSetup, key: str) -> Timing:
    start, end = cut.start, min(cut.end or clip.seconds, clip.seconds)
    if start and start >= end:
        raise SettingError(f"{key_of(key, 'cuts')}.{name}.start: the clip is only {clip.seconds:.3g} s long")
    given = cut.frames or setup.frames
    count = (given or max(round((end - start) * setup.rate), 1)) if end > start else 1
    if count > MAX_CLIP_FRAMES:
        raise SettingError(
            f"{key_of(key, 'rate')}: {name} would have {count:,} frames, and the limit is {MAX_CLIP_FRAMES:,}; trim it"
        )
    moved, fallen = _change(figure, clip, start, end)
    loops = moved <= _SAME_POSE if cut.plays == "auto" else cut.plays == "loop"
    length = (end - start) / count if given and end > start else 1 / setup.rate
    seconds = np.linspace(start, end, count, endpoint=not loops)
    return Timing(
        name,
        clip,
        tuple(seconds.tolist()),
        min(max(round(1000 * length), 1), 65535),
        loops,
        setup.in_place and fallen < _FALL,
    )


def timings(subject: Subject, setup: SheetSetup, key: str = UNSAVED) -> list[Timing]:
    """A rate rounds each clip to a whole number of frames; a number of frames keeps its length."""
    if not setup.clips:
        return [Timing(AT_REST, None, (0.0,), 100, True)]
    clips, chosen = subject.clips, dict[Clip, str]()
    if not (clips and subject.figure):
        raise SettingError(f"{key_of(key, 'clips')}: {subject.name} has no clips")
    names = {clip: name for name, clip in clips.items()}

    def named(name: str, place: str) -> Clip:
        if (clip := clip_named(clips, name)) is None:
            raise SettingError(
                f"{key_of(key, place)}: {name!r} is not a clip of {subject.name}; {suggestion(name, clips)}"
            )
        return clip

    for name in setup.clips:
        is_all = name.lower() == ALL_CLIPS and name not in clips
        chosen |= names if is_all else {(clip := named(name, "clips")): names[clip]}
    cuts = {clip_named(clips, name): cut for name, cut in setup.cuts.items()}
    for name in setup.cuts:
        named(name, "cuts")
    return [_timing(subject.figure, name, clip, cuts.get(clip, ClipCut()), setup, key) for clip, name in chosen.items()]
