"""The scene as glTF. Attributes and extras of our own let the three.js module draw it in the full look."""

import math
from dataclasses import replace

import numpy as np

from tonewright.exchange.exports.gltf.glb import LIGHTS, UNLIT, Entry, Glb
from tonewright.exchange.exports.gltf.sprites import creature_spots, fixed_spots, sprite_cards
from tonewright.exchange.exports.job import ExportJob
from tonewright.projects.edits import with_values
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Framing
from tonewright.render.flat.ground import unlit_ground
from tonewright.render.flat.local import Scene
from tonewright.render.tables import scene_tables
from tonewright.shaders.constants import STRAND_WIDTH
from tonewright.world.arrays import Array, Bytes, Floats, bilinear, smoothstep
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import compass
from tonewright.world.colour.spaces import to_linear
from tonewright.world.ground.overview import swatch
from tonewright.world.ground.textures import TEXTURE_SIDE
from tonewright.world.land.grid import CELL
from tonewright.world.scene.models import model_for, placement
from tonewright.world.scene.props import prop_mesh

_LARGEST_GROUND, _BAND = 4096, 128  # texels a side, and rows baked at once
_CUT_OUT = {"alphaMode": "MASK", "doubleSided": True}
_SUN_LUX = 2.6


def bare_scene(job: ExportJob) -> Scene:
    """With its colours as they are before any print, and at full detail."""
    look = "pixel" if job.project.look.kind == "pixel" else "plain"
    project = with_values(job.project, {"look.kind": look, "camera.texels_per_metre": SPRITE_TEXELS_PER_METRE})
    return Scene(project, job.world, *scene_tables(project, Cache()), np.empty((0, 4)))


def _geometry(vertices: Array) -> dict[str, Array]:
    """A triangle with no area has no normal, and glTF wants one."""
    normals = vertices["normal"].astype(np.float32)
    is_whole = np.abs(np.linalg.norm(normals, axis=1, keepdims=True) - 1) < 0.004
    return {"POSITION": vertices["position"], "NORMAL": np.where(is_whole, normals, (0, 1, 0))}


def _matrix(rows: Floats, place: Floats) -> list[float]:
    return [*np.pad(rows, ((0, 0), (0, 1))).ravel().tolist(), *np.asarray(place, float).tolist(), 1.0]


def _node(glb: Glb, name: str, part: str, primitives: list[Entry]) -> int:
    mesh = glb.add("meshes", {"name": name, "primitives": primitives})
    return glb.add("nodes", {"name": name, "mesh": mesh, "extras": {"tonewright": part}})


def _ground_picture(job: ExportJob, scene: Scene) -> Bytes:
    land = scene.world.land
    side = min(round(float(land.high[0] - land.low[0]) * SPRITE_TEXELS_PER_METRE), _LARGEST_GROUND)
    x, z = (land.low + (np.arange(side)[:, None] + 0.5) / side * (land.high - land.low)).T
    bands = []
    for done, rows in enumerate(parts := np.array_split(z, side // _BAND + 1)):
        job.progress(0.5 * done / len(parts))
        bands.append(np.rint(unlit_ground(scene, x[None], rows[:, None])).astype(np.uint8))
    return np.concatenate(bands)


def _water_colours(scene: Scene, positions: Floats) -> Floats:
    u, v = (positions[:, ::2] / CELL - scene.world.land.first).T
    depth = smoothstep(0.5, 1.05, bilinear(scene.world.fields[..., 1:2], u, v)[..., 0])
    tones = 3.4 - 2.2 * scene.project.water.depth * depth
    return to_linear(scene.colouring.blended(np.full(len(tones), RAMP_NAMES.index("water")), tones) / 255)


def _add_land(glb: Glb, job: ExportJob, scene: Scene) -> None:
    """A node for each chunk, so that an engine can cull them."""
    land, chunks = scene.world.land, scene.world.chunks
    tops = glb.material("Ground", glb.image(_ground_picture(job, scene)), (1, 1))
    cliffs = glb.material(
        "Cliffs", glb.image(swatch("rock", scene.project.ground.textures, scene.colouring, TEXTURE_SIDE))
    )
    water, groups = glb.material("Water"), dict[str, list[int]]()

    def surface(vertices: Array, material: int, **more: Array) -> list[Entry]:
        return (
            [glb.primitive(_geometry(vertices) | {"_DROP": vertices["drop"], **more}, material)]
            if len(vertices)
            else []
        )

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


def _add_props(glb: Glb, scene: Scene, right: Floats) -> None:
    if len(vertices := prop_mesh(scene.project.shown_things, scene.world.land)):
        columns = _geometry(vertices) | {
            f"_{name.upper()}": vertices[name] for name in ("position", "root", "paint", "leaf", "hang")
        }
        columns["POSITION"] = vertices["position"] + vertices["leaf"][:, :1] * right * STRAND_WIDTH / 2
        columns["COLOR_0"] = to_linear(scene.colouring.blended(*vertices["paint"].T) / 255)
        _node(glb, "Props", "props", [glb.primitive(columns, glb.material("Props", doubleSided=True))])


def _model_mesh(glb: Glb, name: str, model: Model) -> int:
    primitives, images, codes = [], dict[int, int](), np.rint(model.vertices["uv"][:, 2:]).astype(int)
    for layer, wraps in np.unique(codes[::3], axis=0).tolist():
        vertices = model.vertices[(codes == (layer, wraps)).all(1)]
        columns = _geometry(vertices) | {"COLOR_0": vertices["colour"]}
        if layer:
            columns["TEXCOORD_0"] = vertices["uv"][:, :2]
            images[layer] = images.get(layer) or glb.image(model.textures[layer])
        primitives.append(glb.primitive(columns, glb.material(name, images.get(layer), divmod(wraps, 3), **_CUT_OUT)))
    return glb.add("meshes", {"name": name, "primitives": primitives})


def _add_models(glb: Glb, scene: Scene) -> None:
    project, land, meshes = scene.project, scene.world.land, dict[str, int]()
    for index, thing in enumerate(thing for thing in project.shown_things if thing.kind == "model"):
        (model, scale), x, z = model_for(project, thing), np.array(thing.x), np.array(thing.z)
        if land.contains(x, z):
            meshes[thing.model] = meshes.get(thing.model) or _model_mesh(glb, thing.model, model)
            matrix = _matrix(placement(thing, scale), np.array([x, land.surface_at(x, z) + thing.lift, z]))
            extras = {"tonewright": "model", "ramp": thing.ramp, "outline": thing.outline, "index": index}
            glb.add("nodes", {"name": thing.model, "mesh": meshes[thing.model], "matrix": matrix, "extras": extras})


def _add_camera(glb: Glb, scene: Scene, framing: Framing) -> None:
    (width, height), camera = framing.shot.size, framing.camera
    reach = float(np.linalg.norm(np.abs(scene.world.bounds - camera.target).max(0))) + 20
    if framing.is_perspective:
        lens = {"yfov": math.radians(camera.fov), "aspectRatio": width / height, "znear": 0.3}
    else:
        lens = {
            "xmag": width / 2 / framing.pixels_per_metre,
            "ymag": height / 2 / framing.pixels_per_metre,
            "znear": 0.1,
        }
    lens["zfar"] = 2 * reach + camera.distance
    eye = framing.eye if framing.is_perspective else camera.target - framing.axes[2] * reach
    index = glb.add("cameras", {"name": "Camera", "type": camera.projection, camera.projection: lens})
    glb.add("nodes", {"name": "Camera", "camera": index, "matrix": _matrix(framing.axes * [[1], [1], [-1]], eye)})


def _add_sun(glb: Glb, scene: Scene) -> Entry:
    across, toward = np.array(compass(scene.sun.azimuth + 90)), np.array(scene.sun.direction)
    matrix = _matrix(np.array([across, np.cross(toward, across), toward]), toward * 40)
    glb.add("nodes", {"name": "Sun", "matrix": matrix, "extensions": {LIGHTS: {"light": 0}}})
    return {"name": "Sun", "type": "directional", "intensity": _SUN_LUX * scene.sun.presence}


def scene_glb(job: ExportJob, scene: Scene) -> bytes:
    glb, framing = Glb(), Framing(job.project, replace(job.shot, view="final", from_above=False))
    _add_land(glb, job, scene)
    _add_props(glb, scene, framing.axes[0])
    _add_models(glb, scene)
    spots = np.concatenate([fixed_spots(scene), creature_spots(scene, job.shot.time, framing.axes[0])])
    if cards := sprite_cards(scene, spots, framing.axes):
        material = glb.material("Sprites", glb.image(cards[1]), (1, 1), **_CUT_OUT, extensions={UNLIT: {}})
        _node(glb, "Sprites", "sprites", [glb.primitive(cards[0], material)])
    _add_camera(glb, scene, framing)
    return glb.content(_add_sun(glb, scene))


def export_gltf(job: ExportJob) -> None:
    job.suffix((".glb",))
    job.delivery.write(job.path, scene_glb(job, bare_scene(job)))
