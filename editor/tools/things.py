"""Places, selects and moves single things."""

import numpy as np
from qtpy.QtCore import QPointF, QRectF
from qtpy.QtGui import QPainter, QPolygonF

from tonewright.editor.tools.base import PointerEvent, Sight, Tool, draw_line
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
from tonewright.shaders.constants import FIRST_SPRITE_OBJECT
from tonewright.world.arrays import Floats
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.colouring import colouring_of
from tonewright.world.life.routes import route_of, routes
from tonewright.world.scene.models import prop_extent
from tonewright.world.scene.siting import nearest_site, radius_of
from tonewright.world.sprites.art import coloured, project_sprites

_PATH_INK = "#ffe08a"
_SLACK = 3  # around a sprite, so that the smallest can be caught


def _cards(project: Project, things: tuple[Thing, ...], sight: Sight) -> Floats:
    """The left, top, width and height of each thing in the widget, where it is now."""
    sprites = {
        each.name: (len(each.drawing[0][0]) / SPRITE_TEXELS_PER_METRE, len(each.drawing[0]) / SPRITE_TEXELS_PER_METRE)
        for each in project_sprites(project.sprites)
    }

    def metres(thing: Thing) -> Floats:
        return (
            np.multiply(sprites[thing.kind], thing.size)
            if thing.is_sprite
            else np.multiply(prop_extent(project, thing), (2, 1))
        )

    rows = np.reshape([(each.x, each.z, *metres(each), each.lift, each.moves) for each in things], (-1, 6))
    if moving := routes(things, Creatures(), 0):
        clock = Clock(sight.framing.shot.time, project.time.loop)
        rows[rows[:, 5] > 0, :2] = moving.at(clock, np.array([clock.stepped(project.creatures.rate)]))[0]
    feet = np.insert(rows[:, :2], 1, sight.land.surface_at(*rows[:, :2].T) + rows[:, 4], axis=1)
    spread = sight.framing.spread(feet)[:, None]
    size = rows[:, 2:4] * sight.framing.pixels_per_metre / np.where(spread > 0.05, spread, np.inf)
    return np.asarray(np.hstack([sight.framing.pixel_of(feet) - size * (0.5, 0.93), size]) / sight.ratio)


def thing_under(project: Project, sight: Sight, position: QPointF) -> int | None:
    """Of several, the one whose middle is nearest."""
    cards = _cards(project, project.shown_things, sight)
    offset = np.abs(np.array([position.x(), position.y()]) - cards[:, :2] - cards[:, 2:] / 2)
    inside = np.flatnonzero((offset <= cards[:, 2:] / 2 + _SLACK).all(1))
    return int(inside[np.hypot(*offset[inside].T).argmin()]) if len(inside) else None


def draw_outline(painter: QPainter, project: Project, thing: Thing, sight: Sight) -> None:
    if thing.is_sprite:
        draw_line(painter, QPolygonF(QRectF(*_cards(project, (thing,), sight)[0]).adjusted(-2, -2, 2, 2)), width=1)
    else:
        draw_line(painter, sight.ring(thing.x, thing.z, ring_radius(project, thing)), width=1)
    if thing.moves:
        draw_line(painter, sight.draped(*route_of(thing)[0].T), _PATH_INK, 1)


def sprite_under(toolbox: Toolbox, position: QPointF) -> str | None:
    """Generated ones too: it asks the frame."""
    index = toolbox.viewport.object_at(position) - FIRST_SPRITE_OBJECT
    return SPRITE_NAMES[index] if 0 <= index < len(SPRITE_NAMES) else None


def delete_selected(toolbox: Toolbox) -> None:
    if (index := toolbox.selected) is not None:
        toolbox.select(None)
        toolbox.document.apply(without_things(toolbox.document.project, {index}), "Delete thing")


def duplicate_selected(toolbox: Toolbox, gesture: object = None) -> None:
    """The copy stands at the nearest clear place, unless a drag is about to move it."""
    if toolbox.selected is not None:
        project, sight = toolbox.document.project, toolbox.sight()
        thing = project.things[toolbox.selected]
        x, z = thing.x, thing.z
        if sight and not gesture:
            (right, _, forward), radius = sight.framing.axes[:, ::2], radius_of(project, thing)
            x, z = nearest_site(
                project,
                sight.land,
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

    def press(self, press: PointerEvent) -> bool:
        if self._handles.press(press):
            return True
        sight = self._toolbox.sight()
        index = thing_under(self._document.project, sight, press.position) if sight else None
        self._toolbox.select(index)
        if sight is None or index is None:
            return False
        thing = self._document.project.things[index]
        foot = np.array([(thing.x, sight.land.surface_at(np.array(thing.x), np.array(thing.z)), thing.z)])
        self._grip = sight.on_screen(foot)[0] - press.position
        self._gesture, self._label = object(), "Move thing"
        if press.picks:
            duplicate_selected(self._toolbox, self._gesture)
        return True

    def drag(self, press: PointerEvent) -> None:
        self._handles.drag(press)
        sight, index = self._toolbox.sight(), self._toolbox.selected
        if sight and index is not None and self._gesture:
            x, z = np.clip(sight.ground_under(press.position + self._grip)[::2], sight.land.low, sight.land.high)
            changes = {f"things.{index}.x": round(x, 3), f"things.{index}.z": round(z, 3)}
            self._document.edit(changes, self._label, self._gesture)

    def release(self) -> None:
        self._handles.release()
        self._gesture = None

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        project, index = self._document.project, self._toolbox.selected
        if index is not None and (sight := self._toolbox.sight()):
            draw_outline(painter, project, project.things[index], sight)
            if self._toolbox.tool == "select":
                self._handles.draw(painter, hover)


class PlaceTool(SelectTool):
    """What it puts down follows the pointer until the button is let go."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self._cache = Cache()

    def _thing(self, sight: Sight, press: PointerEvent) -> Thing | None:
        x, _, z = sight.ground_under(press.position)
        kind, model = split_choice(self._toolbox.kind)
        if not sight.land.contains(x, z) or (model and model not in self._document.project.models):
            return None
        turn = 0 if kind in SPRITE_NAMES else round((x * 97 + z * 53) % 360)  # so that a row of stones differ
        return Thing(
            kind=kind,
            model=model,
            x=round(x, 3),
            z=round(z, 3),
            turn=turn,
            light=10 * (kind == "campfire"),
            flipped=press.inverts,
        )

    def press(self, press: PointerEvent) -> bool:
        toolbox, sight = self._toolbox, self._toolbox.sight()
        if press.picks:
            toolbox.set_kind(sprite_under(toolbox, press.position) or toolbox.kind)
        elif sight and (thing := self._thing(sight, press)):
            self._gesture, self._grip, self._label = object(), QPointF(), "Place thing"
            try:
                self._document.apply(with_thing(self._document.project, **dict(thing)), self._label, self._gesture)
                toolbox.select(len(self._document.project.things) - 1)
            except TonewrightError as error:
                self.release()
                self._document.refused.emit(str(error))
        return True

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        super().draw(painter, hover)
        sight, project = self._toolbox.sight(), self._document.project
        if hover and sight and not (self._gesture or hover.picks) and (thing := self._thing(sight, hover)):
            if not thing.is_sprite:
                draw_outline(painter, project, thing, sight)
                return
            sprite = project_sprites(project.sprites)[SPRITE_NAMES.index(thing.kind)]
            pixels = coloured(sprite.codes[0], sprite.ramps, colouring_of(project, self._cache))
            painter.setOpacity(0.7)
            painter.drawImage(
                QRectF(*_cards(project, (thing,), sight)[0]), to_image(pixels[:, :: 1 - 2 * thing.flipped])
            )
