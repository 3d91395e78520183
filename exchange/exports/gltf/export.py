"""The scene as glTF."""

import math
from dataclasses import replace

import numpy as np

from tonewright.exchange.exports.gltf.glb import UNLIT, Entry, Glb, geometry, node_matrix
from tonewright.exchange.exports.gltf.lights import add_lamps, add_sun
from tonewright.exchange.exports.gltf.models import add_models
from tonewright.exchange.exports.gltf.sprites import creature_spots, fixed_spots, sprite_cards
from tonewright.exchange.exports.job import ExportJob
from tonewright.projects.edits import with_value
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Framing
from tonewright.render.flat.ground import unlit_ground
from tonewright.render.flat.local import FlatScene
from tonewright.shaders.constants import STRAND_WIDTH
from tonewright.world.arrays import Array, Bytes, Floats, bilinear, smoothstep
from tonewright.world.cache import Cache
from tonewright.world.colour.spaces import to_linear
from tonewright.world.ground.overview import swatch
from tonewright.world.ground.textures import TEXTURE_SIDE
from tonewright.world.land.grid import CELL
from tonewright.world.scene.build import scene_of

_LARGEST_GROUND, _BAND = 4096, 128  # texels a side, and rows baked at once
_CUT_OUT = {"alphaMode": "MASK", "doubleSided": True}


def bare_scene(job: ExportJob) -> FlatScene:
    """With its colours as they are before any print, and at full detail."""
    project = with_value(job.project, "look.kind", "pixel" if job.project.look.traits.has_palette else "plain")
    return FlatScene.of(scene_of(project, job.world, Cache()), SPRITE_TEXELS_PER_METRE, np.empty((0, 4)))


def _node(glb: Glb, name: str, part: str, primitives: list[Entry]) -> int:
    mesh = glb.add("meshes", {"name": name, "primitives": primitives})
    return glb.add("nodes", {"name": name, "mesh": mesh, "extras": {"tonewright": part}})


def _ground_picture(job: ExportJob, scene: FlatScene) -> Bytes:
    land = scene.world.land
    side = min(round(float(land.high[0] - land.low[0]) * SPRITE_TEXELS_PER_METRE), _LARGEST_GROUND)
    x, z = (land.low + (np.arange(side)[:, None] + 0.5) / side * (land.high - land.low)).T
    bands = []
    for done, rows in enumerate(parts := np.array_split(z, side // _BAND + 1)):
        job.progress(0.5 * done / len(parts))
        bands.append(np.rint(unlit_ground(scene, x[None], rows[:, None])).astype(np.uint8))
    return np.concatenate(bands)


def _water_colours(scene: FlatScene, positions: Floats) -> Floats:
    u, v = (positions[:, ::2] / CELL - scene.world.land.first).T
    depth = smoothstep(0.5, 1.05, bilinear(scene.world.fields[..., 1:2], u, v)[..., 0])
    tones = 3.4 - 2.2 * scene.settings.water.depth * depth
    return to_linear(scene.colouring.blended(np.full(len(tones), RAMP_NAMES.index("water")), tones) / 255)


def _add_land(glb: Glb, job: ExportJob, scene: FlatScene) -> None:
    """A node for each chunk, so that an engine can cull them."""
    land, chunks = scene.world.land, scene.world.chunks
    tops = glb.material("Ground", glb.image(_ground_picture(job, scene)), (1, 1))
    cliffs = glb.material(
        "Cliffs", glb.image(swatch("rock", scene.settings.ground.textures, scene.colouring, TEXTURE_SIDE))
    )
    water, groups = glb.material("Water"), dict[str, list[int]]()

    def surface(vertices: Array, material: int, **more: Array) -> list[Entry]:
        return [glb.primitive(geometry(vertices) | more, material)] if len(vertices) else []

    for number, chunk in enumerate(chunks):
        job.progress(0.5 + 0.3 * number / len(chunks))
        level, upright = (chunk.ground[(chunk.ground["normal"][:, 1] > 0.02) == wanted] for wanted in (True, False))
        (x, y, z), (nx, _, nz) = upright["position"].T, upright["normal"].T
        around = np.stack([x * nz - z * nx, -y], 1) * SPRITE_TEXELS_PER_METRE / TEXTURE_SIDE
        plan = (level["position"][:, ::2] - land.low) / (land.high - land.low)
        ground = surface(level, tops, TEXCOORD_0=plan) + surface(upright, cliffs, TEXCOORD_0=around)
        groups.setdefault("Terrain", []).append(_node(glb, f"Terrain {number}", "ground", ground))
        if len(chunk.water):
            pools = surface(chunk.water, water, COLOR_0=_water_colours(scene, chunk.water["position"]))
            groups.setdefault("Water", []).append(_node(glb, f"Water {number}", "water", pools))
    for name, children in groups.items():
        glb.add("nodes", {"name": name, "children": children})


def _add_props(glb: Glb, scene: FlatScene, right: Floats) -> None:
    if len(vertices := scene.props):
        columns = geometry(vertices)
        columns["POSITION"] = vertices["position"] + vertices["leaf"][:, :1] * right * STRAND_WIDTH / 2
        columns["COLOR_0"] = to_linear(scene.colouring.blended(*vertices["paint"].T) / 255)
        _node(glb, "Props", "props", [glb.primitive(columns, glb.material("Props", doubleSided=True))])


def _add_camera(glb: Glb, scene: FlatScene, framing: Framing) -> None:
    (width, height), camera = framing.shot.size, framing.camera
    reach = float(np.linalg.norm(np.abs(scene.bounds - camera.target).max(0))) + 20
    if framing.is_perspective:
        lens = {"yfov": math.radians(camera.fov), "aspectRatio": width / height, "znear": 0.3}
    else:
        lens = {
            "xmag": width / 2 / framing.pixels_per_metre,
            "ymag": height / 2 / framing.pixels_per_metre,
            "znear": 0.1,
        }
    lens["zfar"] = 2 * reach + camera.distance
    eye = np.array(framing.eye) if framing.is_perspective else camera.target - framing.axes[2] * reach
    index = glb.add("cameras", {"name": "Camera", "type": camera.projection, camera.projection: lens})
    glb.add("nodes", {"name": "Camera", "camera": index, "matrix": node_matrix(framing.axes * [[1], [1], [-1]], eye)})


def scene_glb(job: ExportJob, scene: FlatScene) -> bytes:
    glb, framing = Glb(), Framing.of(job.project, replace(job.shot, view="final", from_above=False))
    if not scene.world.land.is_absent:
        _add_land(glb, job, scene)
    _add_props(glb, scene, framing.axes[0])
    add_models(glb, scene, job.project)
    spots = np.concatenate([fixed_spots(scene), creature_spots(scene, job.shot.time, framing.axes[0])])
    if cards := sprite_cards(scene, spots, framing.axes):
        material = glb.material("Sprites", glb.image(cards[1]), (1, 1), **_CUT_OUT, extensions={UNLIT: {}})
        _node(glb, "Sprites", "sprites", [glb.primitive(cards[0], material)])
    _add_camera(glb, scene, framing)
    add_sun(glb, scene)
    add_lamps(glb, scene, job.project.things, job.shot.time)
    return glb.content()


def export_gltf(job: ExportJob) -> None:
    job.suffix((".glb",))
    job.delivery.write(job.path, scene_glb(job, bare_scene(job)))
