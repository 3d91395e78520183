"""One model or prop from several sides, on a transparent background."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from tonewright.exchange.exports.aseprite import frame_entry, sheet_data, tag_entry
from tonewright.exchange.exports.job import ExportJob, json_bytes
from tonewright.exchange.picture import png_bytes
from tonewright.projects.edits import with_values
from tonewright.projects.errors import SettingError, TonewrightError, suggestion
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import PROPS, Thing
from tonewright.projects.settings.view import Camera
from tonewright.render.camera import Framing, Shot, natural_scale
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.build import Blueprint
from tonewright.world.colour.halftone import PrintLayout
from tonewright.world.scene.models import shown_model
from tonewright.world.scene.props import placed_props
from tonewright.world.scene.transforms import matrices_of

_BORDER = 1  # clear texels round each frame
_UNWANTED = (
    "sky.fog", "light.clouds.cover", "theme.blend", "grass.blades", "ground.roads", "terrain.sea",
    "scatter.density", "scatter.rocks", "scatter.animals",
    *(f"look.print.{name}" for name in ("vignette", "corner", "blur", "tint", "wear")),
)  # fmt: skip


def subjects(project: Project) -> dict[str, Thing]:
    """What a sheet can show, by name, with the default first. A placed thing keeps its size, outline and ramp."""
    placed = sorted(project.things, key=lambda thing: thing.hidden)
    found: dict[str, Thing] = {}
    for thing in (
        *(thing for thing in placed if thing.kind == "model"),
        *(Thing(kind="model", model=name) for name in project.models),
        *(thing for thing in placed if thing.kind in PROPS),
        *(Thing(kind=kind) for kind in ("cottage", *PROPS)),
    ):
        found.setdefault(thing.model if thing.kind == "model" else thing.kind, thing)
    return found


def _subject(project: Project) -> tuple[str, Thing]:
    wanted = project.export.sheet.subject
    known = subjects(project)
    for name, thing in known.items():
        if wanted.lower() in ("", name.lower()):
            return name, thing
    raise SettingError(f"export.sheet.subject: {wanted!r} is not a model or a prop; {suggestion(wanted, known)}")


def _fitting_zoom(points: Floats, camera: Camera, texels: int) -> float:
    """The zoom at which the points fit a square frame from every side."""
    around = np.hypot(points[:, 0], points[:, 2])
    pitch = math.radians(camera.pitch)
    rise, swing = points[:, 1] * math.cos(pitch), around * math.sin(pitch)
    span = max(2 * around.max(), (rise + swing).max() - min((rise - swing).min(), 0), 1e-6)
    zooms = describe(("camera", "texels_per_metre"))
    return float(np.clip((texels - 2 * _BORDER - 1) / span, zooms.low, zooms.high))


def _staged(job: ExportJob, thing: Thing) -> tuple[Project, Shot]:
    """The subject alone, with its foot in the middle of a square that holds it from any side."""
    alone = dict(thing) | {"x": 0, "z": 0, "lift": 0, "light": 0, "hidden": False, "levels_land": False}
    terrain = {"shape": "none"} if job.project.terrain.shape == "none" else {"cells": 16}
    plain = {
        "terrain": terrain,
        "paint": {},
        "overlays": (),
        "source": {},
        "ground.edge": "cutaway",
        "show_things": True,
    }
    lens = {"camera.projection": "orthographic", "camera.snap": True, "look.print.square": False}
    project = with_values(job.project, {**dict.fromkeys(_UNWANTED, 0), **plain, **lens, "things": [alone]})
    land = job.builder.build(Blueprint.of(project)).land
    foot = np.array([0, land.surface_at(np.array(0.0), np.array(0.0)), 0])
    if thing.kind == "model":
        model, scale_to_metres, anchor = shown_model(project.models[thing.model])
        points = (model.vertices["position"] - anchor) @ matrices_of([thing])[0] * scale_to_metres
    else:
        points = placed_props(project.things, land).vertices["position"] - foot
    is_print, rows = project.look.traits.has_halftone, project.output.height
    scale = project.export.scale or (natural_scale(project.look, rows) if is_print else 1)
    if frame := project.export.sheet.frame:
        seen = points if thing.kind == "model" else points.clip((-np.inf, 0, -np.inf))  # not a prop's foundations
        project = with_values(project, {"camera.texels_per_metre": _fitting_zoom(seen, project.camera, frame // scale)})
    reach = (np.linalg.norm(points, axis=1).max() * 1.15 + 0.5) * project.camera.texels_per_metre
    side = 2 * scale * math.ceil(reach)
    dot = PrintLayout.of(project.look.print, (project.output.width, rows)).cell
    changes = {"camera.target": foot.tolist(), "look.print.cells": int(np.clip(side // dot, 16, 512))}
    return with_values(project, changes), Shot((side, side), job.shot.time, scale, is_isolated=True)


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    layers: dict[str, Bytes]  # by view: [direction, row, column, rgba]
    pivot: tuple[int, int]
    metres_deep: float
    pixels_per_metre: float

    def strip(self, view: str) -> Bytes:
        return np.hstack(list(self.layers[view]))


def drawn_sheet(job: ExportJob) -> Sheet:
    if not job.has_gl:
        raise TonewrightError("a sheet needs OpenGL, since the flat renderer sees only from above")
    settings = job.project.export.sheet
    name, thing = _subject(job.project)
    project, shot = _staged(job, thing)
    if shot.size[0] * settings.directions > 2 * MAX_IMAGE_SIDE:
        raise TonewrightError(
            f"the sheet would be over {MAX_IMAGE_SIDE} pixels wide; zoom out, or use fewer directions"
        )
    views = ["final"]
    if settings.normals:
        views.append("normals")
    if settings.depth:
        views.append("depth")
    frames: dict[str, list[Bytes]] = {view: [] for view in views}
    for index in range(settings.directions):
        job.progress(index / settings.directions)
        # The camera and the sun go round together, since a prop changes its shape as it turns.
        yaw = thing.turn - 360 * index / settings.directions
        sun = project.light.sun.azimuth + yaw - project.camera.yaw
        turned = with_values(project, {"camera.yaw": yaw % 360, "light.sun.azimuth": sun % 360})
        for view in views:
            frames[view].append(np.asarray(job.picture(turned, replace(shot, view=view), is_transparent=True)))
    framing = Framing.of(project, shot)
    margin = _BORDER * (shot.scale or 1)
    x, y = (round(along / framing.scale) * framing.scale for along in framing.pixel_of(np.array(project.camera.target)))
    rows, columns = np.nonzero(np.stack(frames["final"])[..., 3].any(0))
    if not len(rows):
        raise TonewrightError(f"{name} is too small to see at this zoom")
    half = max(x - int(columns.min()), int(columns.max()) + 1 - x) + margin
    top, bottom = max(min(int(rows.min()), y) - margin, 0), max(int(rows.max()) + 1, y) + margin
    width, height = 2 * half, bottom - top
    if settings.frame:
        if max(width, height) - 2 * margin > settings.frame:
            raise SettingError(f"export.sheet.frame: {name} needs at least {max(width, height)} pixels")
        top, width, height = (top + bottom - settings.frame) // 2, settings.frame, settings.frame
    box = (x - width // 2, top, x - width // 2 + width, top + height)
    layers = {
        view: np.stack([np.asarray(Image.fromarray(one).crop(box)) for one in each]) for view, each in frames.items()
    }
    return Sheet(name, layers, (width // 2, y - top), shot.size[1] / framing.pixels_per_metre, framing.pixels_per_metre)


def export_sheet(job: ExportJob) -> None:
    job.suffix((".png",))
    sheet = drawn_sheet(job)
    count, height, width, _ = sheet.layers["final"].shape
    paths = {view: job.path if view == "final" else job.beside(view, ".png") for view in sheet.layers}
    for view, path in paths.items():
        job.delivery.write(path, png_bytes(sheet.strip(view)))
    names = [f"{sheet.name} {360 * index / count:g}" for index in range(count)]
    pivot = {
        "frame": 0,
        "bounds": {"x": 0, "y": 0, "w": width, "h": height},
        "pivot": dict(zip("xy", sheet.pivot, strict=True)),
    }
    data = sheet_data(
        job.path.name,
        (width * count, height),
        [frame_entry(name, (index * width, 0), (width, height)) for index, name in enumerate(names)],
        [tag_entry("turn", 0, count)],
        slices=[{"name": "pivot", "color": "#0000ffff", "keys": [pivot]}],
        pixelsPerMetre=sheet.pixels_per_metre,
        **{view: path.name for view, path in paths.items() if view != "final"},
        **({"depthMetres": sheet.metres_deep} if "depth" in paths else {}),
    )
    job.delivery.write(job.beside("", ".json"), json_bytes(data))
