"""What gives off smoke and sparks. Each particle is a formula of time, in shaders/lib/weather/particles.glsl."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.things import EMITTERS, Thing
from tonewright.world.arrays import Floats
from tonewright.world.colour.added import Grown
from tonewright.world.colour.grown import own_tones
from tonewright.world.colour.lamplight import few_tints
from tonewright.world.colour.ramps import ramp_row
from tonewright.world.colour.spaces import from_hex
from tonewright.world.land.grid import Land

_FIREFLY, _MOST_COLOURS, _WEIGHT = "#d6f264", 4, 8.0


@dataclass(frozen=True)
class Sparks:
    """The glowing ramps of fireflies, embers and sparkles."""

    grown: tuple[Grown, ...]
    places: dict[str, int]  # among those, by the colour that was asked for

    @classmethod
    def of(cls, emitters: tuple[Thing, ...], has_fireflies: bool) -> "Sparks":
        wanted = [_FIREFLY] * has_fireflies + [thing.light_colour for thing in emitters if thing.kind != "smoke"]
        colours, places = few_tints(wanted, _MOST_COLOURS)
        return cls(tuple(Grown(colour, _WEIGHT, glows=True) for colour in colours), places)

    def paint(self, colour: str, first_ramp: int) -> tuple[float, float]:
        """The row of its ramp, and its own tone there."""
        if (place := self.places.get(colour)) is None:
            return 0, 0
        return ramp_row(first_ramp + place), float(own_tones(from_hex(self.grown[place].colour)))


@dataclass(frozen=True, eq=False)
class Emitters:
    tables: dict[str, Floats]  # by kind, [emitter, 2, 4]: its place and size; then its amount, its paint and a seed
    firefly_paint: tuple[float, float]

    @classmethod
    def of(cls, things: tuple[Thing, ...], sparks: Sparks, first_ramp: int, land: Land) -> "Emitters":
        tables = {}
        for kind in EMITTERS:
            rows = [
                (
                    t.x,
                    t.height,
                    t.z,
                    t.size,
                    t.amount,
                    *sparks.paint(t.light_colour, first_ramp),
                    (7.3 * t.x + 13.7 * t.z) % 251,
                )
                for t in things
                if t.kind == kind
            ]
            if rows:
                tables[kind] = table = np.array(rows, np.float32).reshape(-1, 2, 4)
                table[:, 0, 1] += land.surface_at(table[:, 0, 0], table[:, 0, 2])
        return cls(tables, sparks.paint(_FIREFLY, first_ramp))
