"""Places, selects and moves single things."""

import numpy as np
from qtpy.QtCore import QPointF, QRectF
from qtpy.QtGui import QPainter, QPolygonF

from tonewright.editor.tools.base import PointerEvent, Tool, ViewMapping, draw_line
from tonewright.editor.tools.choices import split_choice
from tonewright.editor.tools.handles import Handles, ring_radius
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.editor.widgets.images import to_image
from tonewright.projects.errors import TonewrightError
from tonewright.projects.paint_edits import with_thing, without_things
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import GLADE, Creatures, Thing
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.shaders.constants import FIRST_SPRITE_OBJECT, OBJECTS
from tonewright.world.arrays import Floats
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.life.routes import route_of, routes
from tonewright.world.scene.colours import colouring_of
from tonewright.world.scene.models import FIRST_MODEL_OBJECT, prop_extent
from tonewright.world.scene.siting import nearest_site, radius_of
from tonewright.world.sprites.art import coloured, project_sprites

_PATH_INK = "#ffe08a"
_SLACK = 3  # pixels added around a sprite, so that the smallest can be clicked


def _cards(project: Project, things: tuple[Thing, ...], mapping: ViewMapping) -> Floats:
    """The left, top, width and height of each thing in the widget, where it is now."""
    sprites = {
        each.name: (len(each.drawing[0][0]) / SPRITE_TEXELS_PER_METRE, len(each.drawing[0]) / SPRITE_TEXELS_PER_METRE)
        for each in project_sprites(project.sprites)
    }

    def metres(thing: Thing) -> Floats:
        return (
            np.multiply(sprites[thing.kind], thing.size)
            if thing.is_sprite
            else np.multiply(prop_extent(project.models, thing), (2, 1))
        )

    rows = np.reshape([(each.x, each.z, *metres(each), each.lift, each.moves) for each in things], (-1, 6))
    if moving := routes(things, Creatures(), 0):
        clock = Clock(mapping.framing.shot.time, project.time.loop)
        rows[rows[:, 5] > 0, :2] = moving.at(clock, np.array([clock.stepped(project.creatures.rate)]))[0]
    feet = np.insert(rows[:, :2], 1, mapping.land.surface_at(*rows[:, :2].T) + rows[:, 4], axis=1)
    spread = mapping.framing.spread(feet)[:, None]
    size = rows[:, 2:4] * mapping.framing.pixels_per_metre / np.where(spread > 0.05, spread, np.inf)
    return np.asarray(np.hstack([mapping.framing.pixel_of(feet) - size * (0.5, 0.93), size]) / mapping.ratio)


def thing_under(toolbox: Toolbox, mapping: ViewMapping, position: QPointF) -> int | None:
    """The index of the model that is seen at a position, or else of the thing round it whose centre is nearest."""
    project = toolbox.document.project
    things = project.shown_things
    is_model = np.array([thing.kind == "model" for thing in things], bool)
    seen = toolbox.viewport.object_at(position) if is_model.any() else 0
    if seen >= FIRST_MODEL_OBJECT:
        return seen - FIRST_MODEL_OBJECT
    cards = _cards(project, things, mapping)
    offset = np.abs(np.array([position.x(), position.y()]) - cards[:, :2] - cards[:, 2:] / 2)
    is_near = (offset <= cards[:, 2:] / 2 + _SLACK).all(1)
    if seen >= FIRST_SPRITE_OBJECT or seen == OBJECTS.index("prop"):
        is_near &= ~is_model
    inside = np.flatnonzero(is_near)
    return int(inside[np.hypot(*offset[inside].T).argmin()]) if len(inside) else None


def draw_outline(painter: QPainter, project: Project, thing: Thing, mapping: ViewMapping) -> None:
    if thing.is_sprite:
        draw_line(painter, QPolygonF(QRectF(*_cards(project, (thing,), mapping)[0]).adjusted(-2, -2, 2, 2)), width=1)
    else:
        draw_line(painter, mapping.ring(thing.x, thing.z, ring_radius(project, thing)), width=1)
    if thing.moves:
        draw_line(painter, mapping.draped(*route_of(thing)[0].T), _PATH_INK, 1)


def sprite_under(toolbox: Toolbox, position: QPointF) -> str | None:
    """The name of the sprite under a position. It is read from the rendered frame, so generated sprites count too."""
    index = toolbox.viewport.object_at(position) - FIRST_SPRITE_OBJECT
    return SPRITE_NAMES[index] if 0 <= index < len(SPRITE_NAMES) else None


def delete_selected(toolbox: Toolbox) -> None:
    if (index := toolbox.selected) is not None:
        toolbox.select(None)
        toolbox.document.apply(without_things(toolbox.document.project, {index}), "Delete thing")


def duplicate_selected(toolbox: Toolbox, gesture: object = None) -> None:
    """The copy stands at the nearest clear place, unless a drag is about to move it."""
    if toolbox.selected is not None:
        project = toolbox.document.project
        mapping = toolbox.view_mapping()
        thing = project.things[toolbox.selected]
        x, z = thing.x, thing.z
        if mapping and not gesture:
            right, _, forward = mapping.framing.axes[:, ::2]
            radius = radius_of(project, thing)
            x, z = nearest_site(
                project,
                mapping.land,
                np.array([x, z]) + right * (0.5 if thing.kind != GLADE and not thing.moves else 2 * radius),
                radius,
                forward,
            )
        if toolbox.document.edit(
            {"things": [*project.things, dict(thing) | {"x": x, "z": z}]}, "Duplicate thing", gesture
        ):
            toolbox.select(len(project.things))


class SelectTool(Tool):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._gesture: object = None
        self._grip = QPointF()  # from the pointer to the thing's foot
        self._label = ""
        self._handles = Handles(toolbox)

    def press(self, event: PointerEvent) -> bool:
        if self._handles.press(event):
            return True
        mapping = self._toolbox.view_mapping()
        index = thing_under(self._toolbox, mapping, event.position) if mapping else None
        self._toolbox.select(index)
        if mapping is None or index is None:
            return False
        thing = self._document.project.things[index]
        foot = np.array([(thing.x, mapping.land.surface_at(np.array(thing.x), np.array(thing.z)), thing.z)])
        self._grip = mapping.on_screen(foot)[0] - event.position
        self._gesture = object()
        self._label = "Move thing"
        if event.picks:
            duplicate_selected(self._toolbox, self._gesture)
        return True

    def drag(self, event: PointerEvent) -> None:
        self._handles.drag(event)
        mapping = self._toolbox.view_mapping()
        index = self._toolbox.selected
        if mapping and index is not None and self._gesture:
            x, z = mapping.land.clamped(mapping.ground_under(event.position + self._grip)[::2])
            changes = {f"things.{index}.x": round(x, 3), f"things.{index}.z": round(z, 3)}
            self._document.edit(changes, self._label, self._gesture)

    def release(self) -> None:
        self._handles.release()
        self._gesture = None

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        project, index = self._document.project, self._toolbox.selected
        if index is not None and (mapping := self._toolbox.view_mapping()):
            draw_outline(painter, project, project.things[index], mapping)
            if self._toolbox.tool == "select":
                self._handles.draw(painter, hover)


class PlaceTool(SelectTool):
    """What it puts down follows the pointer until the button is let go."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self._cache = Cache()

    def _thing(self, mapping: ViewMapping, event: PointerEvent) -> Thing | None:
        x, _, z = mapping.ground_under(event.position)
        kind, model = split_choice(self._toolbox.kind)
        if not mapping.land.contains(x, z) or (model and model not in self._document.project.models):
            return None
        turn = 0 if model or kind in SPRITE_NAMES else round((x * 97 + z * 53) % 360)  # so that a row of stones differ
        return Thing(
            kind=kind,
            model=model,
            x=round(x, 3),
            z=round(z, 3),
            turn=turn,
            light=10 if kind == "campfire" else 0,
            flipped=event.inverts and kind in SPRITE_NAMES,
        )

    def press(self, event: PointerEvent) -> bool:
        toolbox = self._toolbox
        mapping = self._toolbox.view_mapping()
        if event.picks:
            toolbox.set_kind(sprite_under(toolbox, event.position) or toolbox.kind)
        elif mapping and (thing := self._thing(mapping, event)):
            self._gesture = object()
            self._grip = QPointF()
            self._label = "Place thing"
            try:
                self._document.apply(with_thing(self._document.project, **dict(thing)), self._label, self._gesture)
                toolbox.select(len(self._document.project.things) - 1)
            except TonewrightError as error:
                self.release()
                self._document.refused.emit(str(error))
        return True

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        super().draw(painter, hover)
        mapping = self._toolbox.view_mapping()
        project = self._document.project
        if hover and mapping and not (self._gesture or hover.picks) and (thing := self._thing(mapping, hover)):
            if not thing.is_sprite:
                draw_outline(painter, project, thing, mapping)
                return
            sprite = project_sprites(project.sprites)[SPRITE_NAMES.index(thing.kind)]
            pixels = coloured(sprite.codes[0], sprite.ramps, colouring_of(project, self._cache))
            painter.setOpacity(0.7)
            painter.drawImage(
                QRectF(*_cards(project, (thing,), mapping)[0]), to_image(pixels[:, ::-1] if thing.flipped else pixels)
            )
