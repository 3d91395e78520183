"""Index sprites: art that holds tones and no colour, so that one set serves every theme."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from tonewright.projects.settings.life import OWN_SPRITES, SPRITE_NAMES, SPRITE_PIXELS, Drawing, SpriteSettings
from tonewright.world.arrays import Bytes
from tonewright.world.colour.colouring import Colouring
from tonewright.world.sprites.habitats import HABITAT_INDEX, HABITATS, Habitat

SPRITE_TONES = 4
FIRST_SPRITE_TONE = 1  # a sprite's tones are the top four of its ramp

UNSET = SpriteSettings()
_INKED = ("pine", "spruce", "fir", "walker")
_SWAYING = {"oak", "maple", "sapling", "birch", "pine", "spruce", "fir", "bare_tree", "acacia"}
_SWAYING |= {"bush", "berry_bush", "fern", "dry_shrub", "reeds", "cattails"}
_CODES = np.zeros(128, np.uint8)
_CODES[list(SPRITE_PIXELS.encode())] = range(len(SPRITE_PIXELS))


@dataclass(frozen=True, eq=False)
class OwnColours:
    """A sprite as its file has it."""

    colours: tuple[str, ...]
    codes: Bytes  # [frame, row, column]: 0 is clear, and the colours count from 1


@dataclass(frozen=True)
class Animation:
    """An imported sprite."""

    drawing: Drawing
    sequence: tuple[int, ...]
    rate: float
    colours: tuple[tuple[float, ...], ...]  # the mean of what each ramp replaced
    own: OwnColours


@dataclass(frozen=True)
class Sprite:
    name: str
    label: str
    habitat: Habitat
    ramps: tuple[str, str]
    rate: float
    sequence: tuple[int, ...]
    drawing: Drawing
    is_ink: bool = False
    outline: float = 1
    sways: bool = False
    own: OwnColours | None = None  # if it keeps them
    run: tuple[int, ...] = ()  # frames that it plays along a path, in place of its sequence

    @property
    def codes(self) -> Bytes:
        return codes_of(self.drawing)


def codes_of(drawing: Drawing) -> Bytes:
    """[frame, row, column], top row first: 0 is clear, 1–4 the first ramp's tones, and 5–8 the second's."""
    text = "".join(row for frame in drawing for row in frame)
    return _CODES[np.frombuffer(text.encode(), np.uint8)].reshape(len(drawing), len(drawing[0]), -1)


def drawing_of(codes: Bytes) -> Drawing:
    characters = np.frombuffer(SPRITE_PIXELS.encode(), np.uint8)[codes]
    return tuple(tuple(row.tobytes().decode() for row in frame) for frame in characters)


def tones_and_slots(codes: Bytes) -> tuple[Bytes, Bytes]:
    """Each pixel's tone, and which of the two ramps it uses."""
    slots, tones = np.divmod(np.maximum(codes, 1) - 1, SPRITE_TONES)
    return tones, slots


@cache
def _art_file(path: str) -> dict[str, Any]:
    return tomllib.loads((files("tonewright.world") / "art" / path).read_text("utf-8"))


@cache
def built_in_sprite(name: str, redrawn: bool = False) -> Sprite:
    """A newer drawing's file holds only what differs from the first."""
    art = _art_file(file := f"{'own' if name in OWN_SPRITES else name}.toml")
    if redrawn and (files("tonewright.world") / "art/redrawn" / file).is_file():
        art = art | _art_file(f"redrawn/{file}")
    drawing = tuple(tuple(frame.split()) for frame in art["frames"])
    habitat = HABITATS[HABITAT_INDEX[art["habitat"]]]
    ramps, sequence, run = (tuple(art.get(key, ())) for key in ("ramps", "sequence", "run"))
    return Sprite(name, art["label"], habitat, ramps, art["rate"], sequence, drawing, run=run)


def project_sprites(settings: dict[str, SpriteSettings]) -> tuple[Sprite, ...]:
    """The built-in sprites with a project's own ramps and drawings."""
    sprites = []
    for name in SPRITE_NAMES:
        own = settings.get(name, UNSET)
        sprite = built_in_sprite(name, own.redrawn and not own.file)
        if own.file:
            sprite = replace(sprite, label=own.file.path.stem if name in OWN_SPRITES else sprite.label)
            if art := own.file.content:
                sprite = replace(sprite, drawing=art.drawing, sequence=art.sequence, rate=art.rate)
                if own.colours == "own" and not own.drawing:
                    sprite = replace(sprite, own=art.own)
        drawing = own.drawing or sprite.drawing
        if len(drawing) != len(sprite.drawing):
            sprite = replace(sprite, sequence=tuple(range(len(drawing))), rate=sprite.rate or 4.0, run=())
        sprites.append(
            replace(
                sprite,
                ramps=own.ramps or sprite.ramps,
                drawing=drawing,
                outline=own.outline,
                sways=name in _SWAYING if own.sways is None else own.sways,
                is_ink=name in _INKED if own.ink is None else own.ink,
            )
        )
    return tuple(sprites)


def coloured(codes: Bytes, ramps: tuple[str, str], colouring: Colouring | None) -> Bytes:
    """RGBA pixels in a theme's colours or, with none, as raw tones: grey for the first ramp, blue for the second."""
    tones = np.arange(SPRITE_TONES, dtype=float)
    if colouring:
        first, second = (colouring.tone(ramp, tones + FIRST_SPRITE_TONE) for ramp in ramps)
    else:
        first, second = (np.outer(70 + 58 * tones, tint).astype(np.uint8) for tint in ((1, 1, 1), (0.6, 0.8, 1)))
    colours = np.zeros((len(SPRITE_PIXELS), 4), np.uint8)
    colours[1:, :3], colours[1:, 3] = np.concatenate([first, second]), 255
    return colours[codes]


def frames_of(sprite: Sprite, colouring: Colouring | None) -> Bytes:
    """[frame, row, column, rgba], in its own colours if it keeps them."""
    if not (sprite.own and colouring):
        return coloured(sprite.codes, sprite.ramps, colouring)
    colours = np.frombuffer(bytes.fromhex("".join(f"{each[1:]}ff" for each in sprite.own.colours)), np.uint8)
    return np.pad(colours.reshape(-1, 4), ((1, 0), (0, 0)))[sprite.own.codes]


def sprites_in_use(settings: dict[str, SpriteSettings]) -> tuple[Sprite, ...]:
    """The project's sprites, leaving out the unused slots for imported ones."""
    return tuple(sprite for sprite in project_sprites(settings) if sprite.name in settings)
