"""Puts a scene together, remaking only the parts whose settings, things or assets have changed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.settings.life import MAX_DENSITY, SpriteSettings
from tonewright.projects.settings.project import Project
from tonewright.world.animation.actors import Actors, actors_of, without_actors
from tonewright.world.arrays import Array, Bytes, Floats, joined
from tonewright.world.build import World
from tonewright.world.cache import Cache
from tonewright.world.colour.colouring import Colouring
from tonewright.world.colour.daylight import Daylight, daylight
from tonewright.world.colour.lamplight import Tints
from tonewright.world.footprints.clearing import Footprints, SpotBins
from tonewright.world.life.birds import Flocks
from tonewright.world.life.routes import Routes, routes
from tonewright.world.overlays.sheet import Overlays
from tonewright.world.scene.colours import scene_colouring, scene_emitters, scene_styles, tints_of
from tonewright.world.scene.emitters import Emitters
from tonewright.world.scene.growth import Growth
from tonewright.world.scene.lamps import Lamps, shining
from tonewright.world.scene.models import Catalogue, Copies, ModelCopies, Models, model_copies, outline_colours
from tonewright.world.scene.parts import Parts, parts_of
from tonewright.world.scene.pools import Pools
from tonewright.world.scene.props import PROP_VERTEX, Props
from tonewright.world.scene.settings import SceneSettings, settings_of
from tonewright.world.scene.stand_ins import stand_in_copies, stand_in_spots
from tonewright.world.scene.styles import Styles, styled
from tonewright.world.scene.things import Placed
from tonewright.world.sprites.art import project_sprites
from tonewright.world.sprites.atlas import Atlas, pack_atlas
from tonewright.world.sprites.scatter import INSTANCE
from tonewright.world.sprites.species import SpeciesTable, abundance, species_of

_BOUNDS_STEP = 8.0  # metres; with no land, the bounds grow by this much at a time, so that shadows seldom refit


@dataclass(frozen=True, eq=False)
class Scene:
    """A part that an edit leaves alone is the very same object afterwards."""

    settings: SceneSettings
    world: World
    bounds: Floats  # the least and greatest corners of the land or, with none, of the things
    sun: Daylight
    colouring: Colouring
    tints: Tints
    tints_of_lamps: dict[str, int]  # by a lamp's colour, its place among those
    atlas: Atlas
    species: SpeciesTable
    sprites: Array  # that were placed singly, and stand still
    prop_pages: tuple[Props, ...]
    models: ModelCopies  # that keep still
    models_at_rest: ModelCopies  # the actors too, for whatever cannot pose them
    actors: Actors | None
    styles: Styles
    outline_colours: Bytes
    footprints: Footprints  # that the scatter keeps out of
    grass_stamps: tuple[Floats, ...]  # where grass is cut
    lamps: Lamps | None
    pools: Pools
    emitters: Emitters
    routes: Routes | None
    flocks: Flocks | None
    overlays: Overlays

    @cached_property
    def props(self) -> Array:
        return joined((page.vertices for page in self.prop_pages), PROP_VERTEX)

    @cached_property
    def has_horizon(self) -> bool:
        return self.settings.ground.edge == "horizon" and not self.world.land.is_absent

    @cached_property
    def horizon_stretch(self) -> float:
        """The horizon mirrors the land. Round an island, it stretches the strip of sea at the edge instead."""
        return 2.0 * self.settings.terrain.cells if self.settings.terrain.sea else 1.0


def _atlas(sprites: dict[str, SpriteSettings], ramp_names: tuple[str, ...]) -> Atlas:
    return pack_atlas(project_sprites(sprites), ramp_names)


def _species(settings: SceneSettings, cache: Cache) -> tuple[SpeciesTable, SpeciesTable | None]:
    scatter, plants = settings.scatter, tuple(theme.plants for theme in settings.themes_shown)
    density = MAX_DENSITY if settings.paint.weight_of("scatter.density") else scatter.density
    return cache.run(species_of, plants, settings.sprites, (density, scatter.rocks, scatter.animals))


def _flocks(settings: SceneSettings, world: World, cache: Cache) -> Flocks | None:
    count = round(settings.birds.count * abundance("bird", settings.active_theme.plants, settings.sprites["bird"]))
    return (
        cache.run(Flocks, world.blueprint.seed, settings.birds, count, world.land, settings.time.loop)
        if count and not world.land.is_absent
        else None
    )


def _bounds_of_things(parts: tuple[Parts, ...], actors: Actors | None) -> Floats:
    points = np.concatenate([np.zeros((1, 3)), *(part.bounds for part in (*parts, actors) if part)])
    return np.asarray((np.stack([points.min(0), points.max(0)]) // _BOUNDS_STEP + [[-1], [2]]) * _BOUNDS_STEP)


def _uncovered(copies: Copies, is_free: bytes) -> Copies:
    return copies.only(np.flatnonzero(np.frombuffer(is_free, bool)))


def _stand_ins(
    settings: SceneSettings,
    species: SpeciesTable | None,
    catalogue: Catalogue,
    footprints: Footprints,
    world: World,
    cache: Cache,
) -> tuple[Copies, ...]:
    if species is None:
        return ()
    run = cache.run
    spots = run(stand_in_spots, world, species, run(Growth.of, settings), cache.part("stand-ins"))
    copies = run(stand_in_copies, spots, settings.sprites, catalogue)
    if not footprints.pages:
        return (copies,)
    is_free = run(Footprints.free, footprints, run(SpotBins.of, spots, copies.boxes), cache.part("free stand-ins"))
    return (run(_uncovered, copies, is_free.tobytes()),)


def _scene(settings: SceneSettings, placed: Placed, models: Models, world: World, cache: Cache) -> Scene:
    run, land, catalogue = cache.run, world.land, cache.run(Catalogue.of, models)
    species, modelled = _species(settings, cache)
    avoids, is_detailed = settings.scatter.avoids_things, settings.scatter.detailed_props
    parts = run(parts_of, placed.pages, models, catalogue, land, avoids, is_detailed, cache.part("pages"))
    footprints = run(Footprints, tuple(part.footprints for part in parts if len(part.footprints)))
    stand_ins = _stand_ins(settings, modelled, catalogue, footprints, world, cache)
    copies = run(model_copies, (*(part.copies for part in parts if len(part.copies.rows)), *stand_ins), catalogue)
    styles = scene_styles(settings, placed, models, cache)
    at_rest, actors = run(styled, copies, placed.restyled, models, styles, settings.ramp_names), None
    if placed.actors:
        actors = run(actors_of, placed.actors, at_rest, models, catalogue, styles, land, cache.part("actors"))
    tints = tints_of(settings, placed, models, styles, cache)
    lit = run(shining, placed.lamps, settings.light.hour) if tints.of_lamps else ()
    scene = Scene(
        settings=settings,
        world=world,
        bounds=run(_bounds_of_things, parts, actors) if land.is_absent else world.bounds,
        sun=daylight(settings.light.hour, settings.light.sun, settings.active_theme.sun_height),
        colouring=scene_colouring(settings, placed, models, cache),
        tints=tints.tints,
        tints_of_lamps=tints.of_lamps,
        atlas=run(_atlas, settings.sprites, settings.ramp_names),
        species=species,
        sprites=run(joined, tuple(part.sprites for part in parts if len(part.sprites)), INSTANCE),
        prop_pages=run(tuple, tuple(part.props for part in parts if len(part.props.boxes))),
        models=run(without_actors, at_rest, actors),
        models_at_rest=at_rest,
        actors=actors,
        styles=styles,
        outline_colours=run(outline_colours, tuple(part.outlines for part in parts if part.outlines)),
        footprints=footprints,
        grass_stamps=tuple(part.grass_stamps for part in parts if len(part.grass_stamps)),
        lamps=run(Lamps.of, lit, tints.of_lamps, models, land) if lit else None,
        pools=run(Pools.of, placed.lamps, settings.light.hour, tints.of_lamps),
        emitters=scene_emitters(settings, placed, styles, land, cache),
        routes=run(routes, placed.movers, settings.creatures, settings.seed),
        flocks=_flocks(settings, world, cache),
        overlays=Overlays(settings.overlays, settings.look, placed.walker, settings.time.loop),
    )
    cache.sweep()
    return scene


def scene_of(project: Project, world: World, cache: Cache) -> Scene:
    """`world` may be an earlier one than the project's, while that is being built."""
    placed = cache.run(Placed.of, project.shown_things, cache.part("things"))
    return cache.run(_scene, settings_of(project, cache), placed, project.models, world, cache.part("scene"))
