"""Small pictures of what can be placed, drawn by the renderer in the project's look."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import product

import numpy as np
from PIL import Image
from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtGui import QGuiApplication, QImage

from tonewright.editor.studio import Studio
from tonewright.editor.throttling import ThrottledTask
from tonewright.editor.tools.choices import LIGHTS_AND_EFFECTS, split_choice
from tonewright.editor.viewport.gl import GLViewport
from tonewright.editor.widgets.images import to_image
from tonewright.projects.edits import with_values
from tonewright.projects.schema import describe
from tonewright.projects.settings.light import Light
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import GLADE, Thing
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Shot, axes_facing
from tonewright.render.drawing import Drawing
from tonewright.world.arrays import Floats
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.scene.models import prop_extent, shown_model
from tonewright.world.sprites.art import project_sprites

SIDE = 52
UNSEEN = (*LIGHTS_AND_EFFECTS, GLADE)
_YAW, _PITCH = 45, 30
_PAUSE_MS, _SETTLING_MS, _SHARE = 5, 250, 0.3
# Sections that are left at their defaults, so that changing them draws nothing again.
_LEFT_OUT = (
    *("things", "show_things", "camera", "terrain", "water", "paint", "scatter", "grass", "creatures", "birds", "wind"),
    *("weather", "overlays", "source", "time", "output", "export", "compare", "bookmarks"),
)
_LOOK = tuple(name for name in Project.model_fields if name not in _LEFT_OUT)
_DAYLIGHT = Light()  # by night, one dark piece would look like any other
_BARE = {
    "terrain": {"shape": "none"},
    **dict.fromkeys(("sky.fog", "light.clouds.cover", "birds.count"), 0),
    **dict.fromkeys((f"look.print.{name}" for name in ("vignette", "corner", "blur", "wear")), 0),
}


def _points(project: Project, thing: Thing) -> Floats:
    """Enough of a model's or a prop's to frame it by."""
    if thing.kind == "model":
        model, scale, anchor = shown_model(project.models[thing.model])
        return np.asarray((model.vertices["position"] - anchor) * scale)
    radius, height = prop_extent(project.models, thing)
    return np.array(list(product((-0.8 * radius, 0.8 * radius), (0, height), (-0.8 * radius, 0.8 * radius))))


def _staged(stage: Project, choice: str, has_gl: bool) -> tuple[Project, Shot]:
    """The thing alone. A sprite keeps its own pixels, and anything else fills the picture."""
    kind, model = split_choice(choice)
    thing = Thing(kind=kind, model=model)
    yaw, pitch = (_YAW, _PITCH) if has_gl else (0, 90)
    if thing.is_sprite:
        drawing = next(sprite for sprite in project_sprites(stage.sprites) if sprite.name == kind).drawing[0]
        side, size, zoom, middle = 2 * max(len(drawing), len(drawing[0])) + 8, 1.0, SPRITE_TEXELS_PER_METRE, np.zeros(3)
    else:
        axes, sizes = axes_facing(yaw, pitch), describe(("size",), Thing)
        seen = _points(stage, thing) @ axes.T
        low, high = seen.min(0), seen.max(0)
        wanted = (SIDE - 4) / max((high - low)[:2].max(), 1e-6)
        # At the scene's usual zoom where it can be, since outlines start at a step in metres.
        size = float(np.clip(wanted / SPRITE_TEXELS_PER_METRE, sizes.low, sizes.high))
        side, zoom, middle = SIDE + 12, np.clip(wanted / size, 1, 48), (low + high) / 2 @ axes * size
    camera = {"yaw": yaw, "pitch": pitch, "texels_per_metre": zoom, "target": middle.clip(-4000, 4000).tolist()}
    changes = {"things": [dict(thing) | {"size": size}], "camera": camera}
    return with_values(stage, changes), Shot((side, side), scale=1, is_isolated=not thing.is_sprite)


def _cut_out(picture: Image.Image, mask: Image.Image) -> QImage:
    """Enlarged by a whole number, or else reduced to fit. It is null where there is nothing to see."""
    mask = mask.getchannel(0).point(lambda level: 255 * (level > 0))
    if not (box := mask.getbbox()):
        return QImage()
    picture.putalpha(mask)
    picture = picture.crop(box)
    picture.thumbnail((SIDE, SIDE), Image.Resampling.NEAREST)
    image = to_image(np.asarray(picture))
    return image.scaled(image.size() * min(SIDE // max(picture.size), 2))


class Portraits(QObject):
    """Draws only the choices that are `in_sight`, one at a time. An old picture is kept until its turn comes."""

    drawn = Signal()

    def __init__(self, parent: QObject, studio: Studio, in_sight: Callable[[], Iterable[str]]) -> None:
        super().__init__(parent)
        self._studio, self._in_sight = studio, in_sight
        self.pictures: dict[str, QImage] = {}
        self._fresh = set(UNSEEN)
        self._look: dict[str, object] = {}
        self._stage: Project | None = None
        self._builder = WorldBuilder()
        self._task = ThrottledTask(self, self._draw_next, _PAUSE_MS, lambda: _SHARE)
        studio.document.leaving.connect(self.pictures.clear)
        studio.document.leaving.connect(lambda: self._look.clear())

    @property
    def is_busy(self) -> bool:
        return self._task.isActive()

    def follow_look(self) -> None:
        project = self._studio.project
        daylight = _DAYLIGHT.model_copy(update={"bands": project.light.bands})
        if (look := {name: getattr(project, name) for name in _LOOK} | {"light": daylight}) != self._look:
            self._task.start(_SETTLING_MS if self._look else _PAUSE_MS)
            self._look, self._stage, self._fresh = look, None, set(UNSEEN)

    def schedule(self) -> None:
        self._task.schedule()

    def _renderer(self) -> AbstractContextManager[Drawing]:
        viewport = self._studio.viewport
        return viewport.gl_renderer() if isinstance(viewport, GLViewport) else viewport.renderer()

    def _draw_next(self) -> None:
        viewport = self._studio.viewport
        stale = [choice for choice in self._in_sight() if choice not in self._fresh]
        if not (stale and viewport.can_draw):
            return
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton or not viewport.samples:
            self._task.start(_SETTLING_MS)  # a drag, or the first frame, comes first
            return
        choice = min(stale, key=self.pictures.__contains__)
        self._fresh.add(choice)
        self._stage = self._stage or with_values(Project().model_copy(update=self._look), _BARE)
        project, shot = _staged(self._stage, choice, viewport.has_gl)
        world = self._builder.build(Blueprint.of(project))
        with self._renderer() as renderer:
            picture, mask = (renderer.image(project, replace(shot, view=view), world) for view in ("final", "mask"))
            if len(stale) == 1:
                renderer.forget()
        self.pictures[choice] = _cut_out(picture, mask)
        self.drawn.emit()
        self._task.schedule()
