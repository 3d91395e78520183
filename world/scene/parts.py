"""What one page of things becomes in a scene."""

from dataclasses import dataclass, field

import numpy as np

from tonewright.projects.paintmap import Box
from tonewright.projects.settings.things import GLADE, Thing
from tonewright.world.arrays import Array, Floats
from tonewright.world.cache import Cache
from tonewright.world.footprints.clearing import grass_stamps
from tonewright.world.footprints.rectangles import footprints_of
from tonewright.world.land.grid import Land
from tonewright.world.scene.models import Catalogue, Copies, Models, clearings, own_outlines, placed_copies
from tonewright.world.scene.props import Props, placed_props
from tonewright.world.scene.things import Page
from tonewright.world.sprites.placing import standing_sprites


def _on_land(things: tuple[Thing, ...], land: Land) -> tuple[Thing, ...]:
    x, z = np.reshape([(thing.x, thing.z) for thing in things], (-1, 2)).T
    return () if land.is_absent else tuple(things[index] for index in np.flatnonzero(land.contains(x, z)))


@dataclass(frozen=True)
class Footing:
    """The land, as one page feels it. Reshaping it elsewhere leaves this equal."""

    land: Land = field(compare=False)
    heights: bytes
    extent: tuple[bool, Box]

    @classmethod
    def of(cls, page: Page, land: Land) -> "Footing":
        return cls(land, land.surface_at(*page.places).tobytes(), (land.is_absent, land.box))


@dataclass(frozen=True, eq=False)
class Parts:
    copies: Copies
    props: Props
    sprites: Array
    outlines: tuple[tuple[int, str], ...]
    footprints: Array
    grass_stamps: Floats
    bounds: Floats  # the least and greatest corners of all this, and of the world's centre

    @classmethod
    def of(
        cls,
        page: Page,
        models: Models,
        catalogue: Catalogue,
        footing: Footing,
        avoids: bool,
        is_detailed: bool,
        cache: Cache,
    ) -> "Parts":
        """Unless the scatter `avoids` things, there are no footprints, and each solid cuts a circle of grass."""
        run, land = cache.run, footing.land
        copies = run(placed_copies, page.models, page.model_ids, catalogue, land)
        props, sprites = run(placed_props, page.props, land, is_detailed), run(standing_sprites, page.sprites, land)
        standing = tuple(thing for thing in page.solids if thing.is_solid)
        footprints = run(footprints_of, _on_land(standing, land) if avoids else (), catalogue)
        circles = tuple(thing for thing in page.solids if thing.kind == GLADE or not avoids)
        stamps = run(grass_stamps, run(clearings, circles, models), footprints)
        corners = (each.boxes.reshape(-1, 3) for each in (copies, props))
        points = np.concatenate([np.zeros((1, 3)), *corners, sprites["position"]])
        outlines, bounds = own_outlines(page.models, page.model_ids), np.stack([points.min(0), points.max(0)])
        return cls(copies, props, sprites, outlines, footprints, stamps, bounds)


def parts_of(
    pages: tuple[Page, ...],
    models: Models,
    catalogue: Catalogue,
    land: Land,
    avoids: bool,
    is_detailed: bool,
    cache: Cache,
) -> tuple[Parts, ...]:
    run, parts = cache.run, []
    for n, page in enumerate(pages):
        footing = run(Footing.of, page, land, slot=n)
        parts.append(run(Parts.of, page, models, catalogue, footing, avoids, is_detailed, run(Cache, slot=n), slot=n))
    cache.sweep()
    return tuple(parts)
