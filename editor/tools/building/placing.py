"""Puts down one thing at a time, and lays rows of them."""

import numpy as np
from qtpy.QtCore import QPointF
from qtpy.QtGui import QPainter

from tonewright.editor.characters import idle_name
from tonewright.editor.tools.base import PointerEvent, ViewMapping
from tonewright.editor.tools.building.gesture import Gesture, Motion, setting_down
from tonewright.editor.tools.building.marks import draw_grid, draw_lamps, draw_reading, draw_things
from tonewright.editor.tools.building.picking import group_of, thing_under
from tonewright.editor.tools.building.selecting import CLICK_SLACK, BuildingTool
from tonewright.editor.tools.choices import SPOT, choice_like, settings_of, split_choice
from tonewright.editor.tools.things import sprite_under
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_THINGS
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import BODILESS, KINDS, LAMP, Thing
from tonewright.world.animation.clips import clips_of
from tonewright.world.scene.arranging import Things, follows_ground, row_of
from tonewright.world.scene.layout import Layout

_SIZE_SPREAD = 1.25  # the most by which a random size is larger or smaller


def can_place(project: Project, choice: str) -> bool:
    kind, model = split_choice(choice)
    return model in project.models if kind == "model" else kind in KINDS and not model


class _PreviewingTool(BuildingTool):
    """Has the renderer draw what a click would make."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self._offered: Things = []

    def _offer(self, mapping: ViewMapping, hover: PointerEvent) -> tuple[list[int], Things | None]:
        """The things that a click would replace, and those that it would make."""
        raise NotImplementedError

    def preview(self, hover: PointerEvent | None) -> Project | None:
        project, self._offered = self._document.project, []
        if self._gesture or hover is None or (mapping := self._toolbox.view_mapping()) is None:
            return None
        try:
            held, offered = self._offer(mapping, hover)
        except TonewrightError:
            return None  # a click will say why
        if not offered or len(project.things) + len(offered) - len(held) > MAX_THINGS:
            return None
        things, self._offered = [*project.things, *offered[len(held) :]], offered
        for index, thing in zip(held, offered, strict=False):
            things[index] = thing
        return project.model_copy(update={"things": tuple(things), "show_things": True})

    def _draw(self, painter: QPainter, layout: Layout, mapping: ViewMapping, hover: PointerEvent | None) -> None:
        if not (hover and self._offered):
            super()._draw(painter, layout, mapping, hover)
            return
        pieces = layout.with_things(self._offered)
        draw_grid(painter, mapping, pieces.origins[-1], self._toolbox.building.grid)
        draw_lamps(painter, pieces, mapping)
        draw_things(painter, self._document.project, pieces, np.arange(len(self._offered)), mapping)


class PlaceTool(_PreviewingTool):
    """What it puts down follows the pointer until the button is let go."""

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self.dragged: str | None = None  # from the asset browser, in place of the toolbox's kind
        self._placed_at: QPointF | None = None  # no preview there, or it would stand on what was just placed

    def _motion(self, mapping: ViewMapping) -> Motion | None:
        toolbox, project = self._toolbox, self._document.project
        if not can_place(project, choice := self.dragged or toolbox.kind):
            return None
        kind, model = split_choice(choice)
        variety, is_sprite = toolbox.variety(bool(model)), kind in SPRITE_NAMES
        # The same until one is placed, so that a click makes what the preview shows.
        turn, size = np.random.default_rng([project.seed, len(project.things)]).random(2).tolist()

        idle = idle_name(clips_of(project.models[model])) if model else ""

        def things(event: PointerEvent) -> Things:
            degrees = toolbox.building.turn + (variety.turn and kind not in BODILESS) * round(360 * turn)
            varied = {
                "turn": 0 if is_sprite or (kind in BODILESS and choice != SPOT) else degrees % 360,
                "size": round(_SIZE_SPREAD ** (2 * size - 1), 2) if variety.size and kind != LAMP else 1,
                "flipped": event.inverts and is_sprite,
            }
            return [Thing.model_validate(settings_of(choice) | varied | {"clip": idle})]

        return setting_down(toolbox, toolbox.layout(mapping.land), things)

    def _offer(self, mapping: ViewMapping, hover: PointerEvent) -> tuple[list[int], Things | None]:
        if self._placed_at is not None and (hover.position - self._placed_at).manhattanLength() <= CLICK_SLACK:
            return [], None
        self._placed_at = None
        motion = None if hover.picks else self._motion(mapping)
        return [], motion(mapping, hover)[0] if motion else None

    def _pick(self, mapping: ViewMapping, event: PointerEvent) -> None:
        toolbox, project = self._toolbox, self._document.project
        index = thing_under(project, toolbox.layout(mapping.land), mapping, event.position)
        if index is None:
            toolbox.set_kind(sprite_under(toolbox, event.position) or toolbox.kind)
            return
        thing = project.things[index]
        toolbox.set_kind(choice_like(thing))
        toolbox.set_building(turn=thing.turn)

    def press(self, event: PointerEvent) -> bool:
        mapping = self._toolbox.view_mapping()
        if mapping and event.picks:
            self._pick(mapping, event)
        elif mapping and (motion := self._motion(mapping)):
            self._gesture = Gesture(self._toolbox, "Place", (), motion)
            self.drag(event)
        return True

    def drag(self, event: PointerEvent) -> None:
        self._placed_at = event.position
        super().drag(event)


class RepeatTool(_PreviewingTool):
    """Lays the selection end to end, as far as the pointer. With none, a drag from a thing repeats that."""

    def _motion(self, mapping: ViewMapping) -> tuple[list[int], Motion]:
        toolbox, layout = self._toolbox, self._toolbox.layout(mapping.land)
        held = toolbox.free_selection(layout).tolist()
        pieces = layout.part(held)

        def motion(mapping: ViewMapping, event: PointerEvent) -> tuple[Things, str]:
            end, options = mapping.level_under(event.position, pieces.pivot[1]), toolbox.building
            if follows_ground(pieces):
                end = mapping.ground_under(event.position)
            row = row_of(pieces, end[::2], options.angle, options.grid, options.spacing or None)
            return row, f"× {len(row) // len(held)}"

        return held, motion

    def _offer(self, mapping: ViewMapping, hover: PointerEvent) -> tuple[list[int], Things | None]:
        held, motion = self._motion(mapping)
        return held, motion(mapping, hover)[0] if held else None

    def press(self, event: PointerEvent) -> bool:
        toolbox = self._toolbox
        if (mapping := toolbox.view_mapping()) is None:
            return True
        layout = toolbox.layout(mapping.land)
        had_none = not len(toolbox.free_selection(layout))
        if had_none:
            if (index := thing_under(self._document.project, layout, mapping, event.position)) is None:
                self._document.refused.emit("Click the thing to repeat, and then where its row should end")
                return True
            toolbox.select_many(group_of(layout, index))
        self._gesture = Gesture(toolbox, "Repeat", *self._motion(mapping))
        if not had_none:
            self.drag(event)
        return True

    def release(self) -> None:
        is_laid = self._gesture is not None and self._gesture.has_added
        super().release()
        if is_laid and self._toolbox.tool == "repeat":
            self._toolbox.choose("select")

    def _draw(self, painter: QPainter, layout: Layout, mapping: ViewMapping, hover: PointerEvent | None) -> None:
        super()._draw(painter, layout, mapping, hover)
        if hover and self._offered and (count := len(self._toolbox.free_selection(layout))):
            draw_reading(painter, hover.position, f"× {len(self._offered) // count}")
