"""The form that every animated file is read into: timed frames, and tags that name runs of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Bytes

LARGEST_SHEET = 4096  # pixels a side
LARGEST_FRAME = 1024
MOST_PIXELS = 2**28  # unpacked in one read, over all frames and layers
USUAL_MS = 100  # for a frame that gives no time


@dataclass(frozen=True)
class Tag:
    frames: Sequence[int]
    direction: str = "forward"  # or reverse, pingpong or pingpong_reverse


@dataclass(frozen=True, eq=False)
class Timeline:
    size: tuple[int, int]  # of the picture that the frames come from
    milliseconds: list[int]
    draw: Callable[[list[int]], list[Bytes]]  # only the frames that are asked for are unpacked
    tags: dict[str, Tag] = field(default_factory=dict)


def check_frame_size(width: int, height: int) -> None:
    if max(width, height) > LARGEST_FRAME:
        raise TonewrightError(f"a frame is over {LARGEST_FRAME} pixels a side")


def check_pixel_count(count: int) -> None:
    if count > MOST_PIXELS:
        raise TonewrightError(f"its frames unpack to {count:,} pixels, and the limit is {MOST_PIXELS:,}")
