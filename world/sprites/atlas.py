"""Packs sprites into one index texture."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.grown import own_tones
from tonewright.world.colour.ramps import ramp_row
from tonewright.world.colour.spaces import from_hex
from tonewright.world.sprites.art import FIRST_SPRITE_TONE, SPRITE_TONES, OwnColours, Sprite, tones_and_slots

ATLAS_WIDTH, ATLAS_HEIGHT = 512, 256  # it grows if a project's own drawings need more
TONE_CODE = 255 // (SPRITE_TONES - 1)
STYLES = ("cover", "prop", "animal")
FIRST_FRAME_COLUMN = 4
_RUNS_A_SECOND = 2.5
OWN_RAMPS = -1  # as a second ramp: green counts on from the first, which is then an index and not a row


@dataclass(frozen=True, eq=False)
class Atlas:
    """`pixels` has its top row first. Red is the tone, green picks the ramp, and blue marks where snow settles.

    `table` has a row of RGBA texels for each sprite:

    - column 0: the first frame's x, y, width and height
    - column 1: the two ramps, the style, and whether it is a plant
    - column 2: cycles a second, frames in a cycle, whether it stands in water, and whether the frames are a gait
    - column 3: the three frames of its run, and runs a second or 0
    - from column 4: red is the frame shown at each step
    - the rest of column 4: whether it is inked, its outline, and whether it sways
    """

    pixels: Bytes
    table: Floats


def _index_pixels(codes: Bytes) -> Bytes:
    tones, slots = tones_and_slots(codes)
    solid = codes > 0
    open_above = ~np.pad(solid, ((0, 0), (1, 0), (0, 0)))[:, :-1]
    catches_snow = (tones == SPRITE_TONES - 1) & (slots == 0) | open_above
    pixels = np.stack([tones * TONE_CODE, slots * 255, catches_snow * 255, solid * 255], -1) * solid[..., None]
    return np.hstack(list(pixels.astype(np.uint8)))


def _own_pixels(own: OwnColours) -> Bytes:
    tones = own_tones(np.array([from_hex(colour) for colour in own.colours])) - FIRST_SPRITE_TONE
    rows = np.stack(np.broadcast_arrays(tones * TONE_CODE, np.arange(len(tones)), 0, 255), 1).astype(np.uint8)
    return np.hstack(list(np.pad(rows, ((1, 0), (0, 0)))[own.codes]))


def pack_atlas(sprites: tuple[Sprite, ...], ramp_names: tuple[str, ...] = RAMP_NAMES) -> Atlas:
    """Each colour that a sprite keeps has a ramp of its own. They follow the named ramps, sprite by sprite."""
    strips = [_own_pixels(sprite.own) if sprite.own else _index_pixels(sprite.codes) for sprite in sprites]
    next_ramp = len(ramp_names)
    width = max(ATLAS_WIDTH, *(strip.shape[1] for strip in strips))
    corners = {}
    x = 0
    y = 0
    shelf = 0
    for index in sorted(range(len(strips)), key=lambda index: -len(strips[index])):
        rows, columns, _ = strips[index].shape
        if x + columns > width:
            x, y, shelf = 0, y + shelf, 0
        corners[index], x, shelf = (x, y), x + columns, max(shelf, rows)

    pixels = np.zeros((max(ATLAS_HEIGHT, y + shelf), width, 4), np.uint8)
    table = np.zeros((len(sprites), FIRST_FRAME_COLUMN + max(len(s.sequence) for s in sprites), 4), np.float32)
    for index, (sprite, strip, row) in enumerate(zip(sprites, strips, table, strict=True)):
        x, y = corners[index]
        rows, columns, _ = strip.shape
        habitat = sprite.habitat
        pixels[y : y + rows, x : x + columns] = strip
        row[0] = x, y, columns / len(sprite.drawing), rows
        ramps = [ramp_row(ramp_names.index(name)) for name in sprite.ramps]
        if sprite.own:
            ramps, next_ramp = [next_ramp, OWN_RAMPS], next_ramp + len(sprite.own.colours)
        row[1] = *ramps, STYLES.index(habitat.style), habitat.is_plant
        row[2] = sprite.rate / len(sprite.sequence), len(sprite.sequence), habitat.in_water, habitat.name == "tame"
        if sprite.run:
            row[3] = *sprite.run, _RUNS_A_SECOND
        row[FIRST_FRAME_COLUMN, 1:] = sprite.is_ink, sprite.outline, sprite.sways
        row[FIRST_FRAME_COLUMN : FIRST_FRAME_COLUMN + len(sprite.sequence), 0] = sprite.sequence
    return Atlas(pixels, table)
