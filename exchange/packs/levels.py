"""A whole level in one file: how one is recognised, and its cameras as bookmarks."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.exchange.packs.names import Names
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import MAX_REACH, Camera
from tonewright.render.camera import camera_axes, natural_scale
from tonewright.world.arrays import Floats, Mask
from tonewright.world.assets import asset as assets
from tonewright.world.assets.model import Model
from tonewright.world.assets.posing import pose
from tonewright.world.assets.transforms import unit_length

# Where Blender's starting scene has its light and its camera. They are often exported along with a prop.
_BLENDERS_OWN = np.array([(4.076, 5.904, -1.005), (7.359, 4.958, 6.926)])
_ROOM, _SITE = 6, 12  # metres across
_SOME_PARTS, _MANY_PARTS, _SPREAD = 3, 8, 3
_FILLED = 0.9  # of the picture
_WIDEST = 4 / 3  # the editor's view is narrower than most pictures


def lights_in(model: Model) -> list[assets.Light]:
    return [light for light in model.asset.lights if light.kind != "directional"]


def is_blenders_own(model: Model, nodes: list[int]) -> Mask:
    places = pose(model.asset).matrices[nodes, :3, 3] * model.unit
    return np.asarray(np.abs(places[:, None] - _BLENDERS_OWN).max(2).min(1) < 0.01)


def is_staged(model: Model) -> bool:
    """Whether someone has lit it or aimed a camera at it, and it is more than a prop."""
    asset = model.asset
    lamps, cameras = [light.node for light in lights_in(model)], [camera.node for camera in asset.cameras]
    if not (lamps or cameras) or is_blenders_own(model, lamps + cameras).all():
        return False
    return bool(
        model.extent[::2].max() * model.unit >= _ROOM or (lamps and len(asset.parts) >= _SOME_PARTS and cameras)
    )


def _is_spread_out(model: Model) -> bool:
    """Many parts, most of them small beside the whole, that lie further across than up."""
    across, count = float(model.extent[::2].max()), len(model.asset.parts)
    if count < _MANY_PARTS or model.asset.skins or across * model.unit < _SITE or across < 1.5 * model.extent[1]:
        return False
    low, high = np.full((count, 2), np.inf, np.float32), np.full((count, 2), -np.inf, np.float32)
    for corner in model.triangles.T:
        points = model.vertices["position"][corner, ::2]
        np.minimum.at(low, model.triangle_parts, points)
        np.maximum.at(high, model.triangle_parts, points)
    return bool(across >= _SPREAD * np.median((high - low).max(1).clip(0)))


def is_level(model: Model) -> bool:
    return is_staged(model) or _is_spread_out(model)


@dataclass(frozen=True, eq=False)
class Level:
    """A model as it stands in the world, unturned."""

    model: Model
    scale: float
    foot: Floats  # where the middle of its base is

    @property
    def box(self) -> Floats:
        return np.asarray(self.foot + self.model.extent * self.scale * np.array([(-0.5, 0, -0.5), (0.5, 1, 0.5)]))

    def nodes(self) -> Floats:
        """Each node's matrix, with its place in the world."""
        matrices = np.nan_to_num(pose(self.model.asset).matrices)
        matrices[:, :3, 3] = self.foot + (matrices[:, :3, 3] + self.model.origin) * self.scale
        return matrices


def within(keys: tuple[str, ...], value: float) -> float:
    spec = describe(keys)
    return round(float(np.clip(value, spec.low, spec.high)), 3)


def _rows(project: Project) -> float:
    """Of texels, in the project's own picture."""
    return project.output.height / natural_scale(project.look, project.output.height)


def _aimed(project: Project, target: Floats, **lens: float | str) -> Camera:
    """As nearly as the settings' ranges allow."""
    fitted = {key: within(("camera", key), value) if isinstance(value, float) else value for key, value in lens.items()}
    point = tuple(target.clip(-MAX_REACH, MAX_REACH).round(3).tolist())
    return project.camera.model_copy(update={"target": point, **fitted})


def _bookmark(project: Project, camera: assets.Camera, matrix: Floats, level: Level) -> Camera:
    """Our camera neither rolls nor looks up. Where the file's does, ours still has the same point in the middle."""
    (right, _, back), eye, box = unit_length(matrix[:3, :3].T), matrix[:3, 3], level.box
    pitch = math.degrees(math.asin(np.clip(back[1], -1, 1)))
    yaw = math.degrees(math.atan2(back[0], back[2]) if abs(pitch) < 89.9 else math.atan2(-right[2], right[0]))
    middle = box.mean(0)
    farthest = float((eye - middle) @ back + np.abs(back) @ (box[1] - middle))
    to_floor = float((eye[1] - box[0, 1]) / back[1]) if back[1] > 0.05 else math.inf
    distance = within(("camera", "distance"), to_floor if 0 < to_floor < farthest else farthest / 2)
    target, angles = eye - back * distance, {"yaw": yaw % 360, "pitch": pitch}
    if not camera.is_perspective:
        zoom = _rows(project) / max(abs(camera.height) * level.scale, 1e-6)
        return _aimed(project, target, projection="orthographic", texels_per_metre=zoom, **angles)
    wanted = float(np.clip(math.degrees(camera.height), 0.1, 170))
    fov = within(("camera", "fov"), wanted)
    distance *= math.tan(math.radians(wanted / 2)) / math.tan(math.radians(fov / 2))
    return _aimed(project, target, projection="perspective", fov=fov, distance=distance, **angles)


def bookmarks_of(project: Project, level: Level) -> dict[str, Camera]:
    names, nodes = Names(project.bookmarks), level.nodes()
    return {
        names.new(camera.name, "Camera"): _bookmark(project, camera, nodes[camera.node], level)
        for camera in level.model.asset.cameras
    }


def framing(project: Project, points: Floats) -> Camera:
    """The project's camera, from the same side, with all of some points in view."""
    camera, axes = project.camera, camera_axes(project.camera)
    seen = points.reshape(-1, 3) @ axes.T
    middle, (across, up, deep) = (seen.min(0) + seen.max(0)) / 2 @ axes, np.ptp(seen, axis=0).tolist()
    aspect = min(project.output.width / project.output.height, _WIDEST)
    metres = max(across / aspect, up, 1e-6) / _FILLED  # from the picture's bottom to its top
    if camera.projection == "perspective":
        return _aimed(project, middle, distance=(metres / math.tan(math.radians(camera.fov / 2)) + deep) / 2)
    return _aimed(project, middle, texels_per_metre=_rows(project) / metres)
