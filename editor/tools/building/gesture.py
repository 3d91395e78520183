"""One drag that changes things, and the ways that a drag can change them."""

from collections.abc import Callable, Sequence

import numpy as np

from tonewright.editor.tools.base import PointerEvent, ViewMapping
from tonewright.editor.tools.building.lights import LAMP_GAP, set_down
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Floats
from tonewright.world.scene.arranging import Things, moved, regrouped, snapped, with_added, with_changed
from tonewright.world.scene.landing import lead_of
from tonewright.world.scene.layout import Layout

# From the pointer to what the held things become, and a figure to show. None leaves them as they are.
Motion = Callable[[ViewMapping, PointerEvent], tuple[Things | None, str]]
_RESTING = 0.1  # metres; a thing that would land this near its own place is resting on what is seen under it


def named(verb: str, count: int) -> str:
    return f"{verb} thing" if count == 1 else f"{verb} {count} things"


class Gesture:
    """Every step starts again from the things as they were, so errors do not add up. It is one step to undo.

    What a motion gives beyond the `held` things is added, and all of it is selected.
    """

    def __init__(self, toolbox: Toolbox, verb: str, held: Sequence[int], motion: Motion) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._verb, self._held, self._motion = verb, held, motion
        self._start, self._selection = toolbox.document.project, toolbox.selection
        self._expected = self._start.things
        self._last: Things | None = None
        self.reading = ""

    @property
    def has_added(self) -> bool:
        return len(self._expected) > len(self._start.things)

    @property
    def _is_live(self) -> bool:
        """Undo or Delete in the middle of a drag ends it."""
        project = self._document.project
        is_same = project.things is self._expected or project.things == self._expected
        return is_same and project.models == self._start.models

    def follow(self, event: PointerEvent) -> None:
        if not (self._is_live and (mapping := self._toolbox.view_mapping())):
            return
        try:
            things, self.reading = self._motion(mapping, event)
            if things and things != self._last:
                self._apply(things)
        except TonewrightError as error:
            self._document.refused.emit(str(error))

    def _apply(self, things: Things) -> None:
        held, first = self._held, len(self._start.things)
        project = self._document.project.model_copy(update={"things": self._start.things})
        if held:
            project = with_changed(project, held, things[: len(held)])
        if added := things[len(held) :]:
            project = with_added(project, added)
        self._document.apply(project, named(self._verb, len(held) or len(added)), self)
        self._expected, self._last = self._document.project.things, things
        if added:
            self._toolbox.select_many([*held, *range(first, first + len(added))])

    def cancel(self) -> None:
        if self._is_live:
            start = {"things": self._start.things, "show_things": self._start.show_things}
            self._document.apply(self._document.project.model_copy(update=start), "Cancel", self)
            self._toolbox.select_many(self._selection)


def carrying(
    toolbox: Toolbox, mapping: ViewMapping, indices: Sequence[int], start: PointerEvent, grabbed: Floats, copies: bool
) -> Motion:
    """Carries things by a foot, over whatever is under it. They slide at their level if that foot is hidden, or in
    the air, or if Shift is held."""
    layout = toolbox.layout(mapping.land)
    pieces, among = layout.part(indices), layout.is_shown & ~layout.rows["moves"]
    among[list(indices)] = False
    if copies:
        pieces = pieces.with_things(regrouped(toolbox.document.project, pieces.things))
    lead = lead_of(pieces, grabbed)
    foot = pieces.origins[lead]
    grip = mapping.on_screen(foot[None])[0] - start.position
    resting = set_down(layout, pieces.part([lead]), mapping.ray(start.position + grip), among)
    slack = _RESTING + 2 * LAMP_GAP * pieces.rows["is_lamp"][lead]
    is_resting = resting is not None and np.linalg.norm(pieces.with_things(resting).origins[0] - foot) <= slack

    def motion(mapping: ViewMapping, event: PointerEvent) -> tuple[Things | None, str]:
        position, grid = event.position + grip, toolbox.building.grid
        if is_resting and not event.inverts:
            return set_down(layout, pieces, mapping.ray(position), among, grid, lead), ""
        offset = snapped(mapping.level_under(position, foot[1]), grid) - foot
        return moved(pieces, offset * (1, 0, 1), event.inverts), ""

    return motion


def setting_down(toolbox: Toolbox, layout: Layout, things: Callable[[PointerEvent], Sequence[Thing]]) -> Motion:
    """Lands new things under the pointer."""
    among = layout.is_shown & ~layout.rows["moves"] & toolbox.document.project.show_things

    def motion(mapping: ViewMapping, event: PointerEvent) -> tuple[Things | None, str]:
        pieces = layout.with_things(things(event))
        lead = lead_of(pieces, pieces.pivot)
        return set_down(layout, pieces, mapping.ray(event.position), among, toolbox.building.grid, lead), ""

    return motion
