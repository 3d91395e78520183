"""A moment: all that time changes. Each part is a formula of the time, and none is simulated."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Framing
from tonewright.render.layers.posed import Posed, posed
from tonewright.render.layers.scene_uniforms import Uniforms
from tonewright.shaders.constants import FINISHED_VIEWS
from tonewright.world.animation.actors import Actors
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.land.grid import Land
from tonewright.world.life.routes import Routes
from tonewright.world.scene.build import Scene
from tonewright.world.scene.lamps import Lamps
from tonewright.world.scene.pools import MAX_POOLS
from tonewright.world.sprites.atlas import Atlas
from tonewright.world.sprites.placing import moving_sprites

_NO_POOL = (0.0,) * 4
_AGES = np.linspace(0, 1, 4)  # moments along a wake


@dataclass(frozen=True, eq=False)
class Moment:
    uniforms: Uniforms
    birds: Array | None
    creatures: Array | None  # each, and then its shadow
    wakes: Floats | None  # capsules: both ends, a radius, and the strength at each end
    overlays: Bytes | None
    lamps: Floats | None  # their table
    actors: Posed | None


def moment_uniforms(scene: Scene, framing: Framing, clock: Clock) -> Uniforms:
    pools = []
    if scene.settings.look.traits.needs_focus or framing.shot.view == "focus":
        is_lit = scene.settings.prints_pools
        pools = [
            (x, z, reach * is_lit, focus)
            for x, z, reach, focus, _ in scene.pools.at(clock, framing.camera.target[::2]).tolist()
        ]
    return {
        "seconds": clock.seconds,
        "water_seconds": clock.stepped(scene.settings.water.rate),
        "pools": pools + [_NO_POOL] * (MAX_POOLS - len(pools)),
        "pool_count": len(pools),
    }


def _creatures(routes: Routes, land: Land, clock: Clock, right: tuple[float, ...]) -> Array:
    return moving_sprites(routes, land, clock, clock.time, np.array(right))


def _posing_clock(scene: Scene, clock: Clock) -> Clock:
    """Creatures move in steps, so several frames share one pose."""
    return Clock(clock.stepped(scene.settings.creatures.rate), clock.loop)


def creatures_at(scene: Scene, clock: Clock, right: Floats, cache: Cache) -> Array | None:
    """`right` is the picture's, as (x, z)."""
    if scene.routes is None:
        return None
    return cache.run(_creatures, scene.routes, scene.world.land, _posing_clock(scene, clock), tuple(right.tolist()))


def lamps_at(scene: Scene, clock: Clock, cache: Cache) -> Floats | None:
    return cache.run(Lamps.at, scene.lamps, _posing_clock(scene, clock)) if scene.lamps else None


def _birds(scene: Scene, clock: Clock, right: Floats) -> Array | None:
    if scene.flocks is None:
        return None
    birds, headings = scene.flocks.at(clock.seconds)
    birds["random"] = (birds["random"] + (headings @ right < 0)) / 2  # the upper half of its range is mirrored
    return birds


def _trails(routes: Routes, radii: Floats, clock: Clock, lasting: float) -> Floats:
    trail = routes.at(clock, clock.time - _AGES * lasting)
    capsules = np.zeros((len(_AGES) - 1, trail.shape[1], 8))
    capsules[..., :2], capsules[..., 2:4] = trail[:-1], trail[1:]
    capsules[..., 4] = 0.55 + 1.2 * radii
    capsules[..., 5], capsules[..., 6] = 1 - _AGES[:-1, None] ** 2, 1 - _AGES[1:, None] ** 2
    return capsules.reshape(-1, 8)


def _wakes(creatures: Routes | None, actors: Actors | None, atlas: Atlas, clock: Clock, lasting: float) -> Floats:
    movers = []
    if creatures:
        movers.append((creatures, atlas.table[creatures.sprites, 0, 2] / SPRITE_TEXELS_PER_METRE / 2 * creatures.sizes))
    if actors and actors.routes:
        movers.append((actors.routes, actors.radii[actors.walkers]))
    return np.concatenate([_trails(*each, clock, lasting) for each in movers])


def moment_of(scene: Scene, framing: Framing, time: float, cache: Cache) -> Moment:
    clock, right, shot = Clock(time, scene.settings.time.loop), framing.axes[0, ::2], framing.shot
    overlays = wakes = None
    if scene.world.blades and (scene.routes or (scene.actors and scene.actors.routes)):
        wakes = cache.run(
            _wakes, scene.routes, scene.actors, scene.atlas, _posing_clock(scene, clock), scene.settings.grass.wake
        )
    if shot.view in FINISHED_VIEWS:
        overlays = scene.overlays.sheet(cache, shot.size, framing.scale, scene.world.land, framing.camera, time)
    return Moment(
        moment_uniforms(scene, framing, clock),
        _birds(scene, clock, right),
        creatures_at(scene, clock, right, cache),
        wakes,
        overlays,
        lamps_at(scene, clock, cache),
        posed(scene.actors, framing, scene.sun, clock, _posing_clock(scene, clock), cache) if scene.actors else None,
    )
