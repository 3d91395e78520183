"""What the monkey does to placed things: arranging them, lighting them and setting them moving."""

from qtpy.QtCore import QMimeData, QPointF, Qt
from qtpy.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from driving import LEFT, PLAIN, in_window
from monkey.hands import Hands
from tonewright.editor.tools.building.handles import AIM
from tonewright.editor.tools.choices import THING_TYPE
from tonewright.editor.widgets.layout import Fold
from tonewright.world.animation.clips import clips_of

PLACED = ("oak", "duck", "lamp", "spot", "smoke", "embers", "sparkles", "glade", "cottage", "plinth", "model:gone")
ARRANGING = ("select_all", "frame", "cut_things", "copy_things", "paste", "duplicate", "drop", "group", "fit_grid")
ARRANGING += ("quarter_left", "step_right", "snaps_to_grid", "snaps_angle", "random_turn", "random_size")


class Building(Hands):
    def _point_on_a_thing(self):
        toolbox = self.studio.toolbox
        if not (self.document.project.things and (mapping := toolbox.view_mapping())):
            return self._point_in(self.viewport)
        handles = self.studio.pointer.select.handles() if toolbox.tool == "select" else None
        if handles and handles.all and self._chance(0.6):
            place = self.random.choice(self.random.choice(handles.all).line)
        else:
            place = mapping.places(self.random.choice(toolbox.layout(mapping.land).centres))
        point = QPointF(*place.clip(-1e4, 1e4)).toPoint()
        return point if self.viewport.rect().contains(point) else self._point_in(self.viewport)

    def _drag_in(self, choice):
        """As from the asset browser."""
        self._say(choice)
        self._show_viewport()
        data, point = QMimeData(), QPointF(self._point_on_a_thing())
        data.setData(THING_TYPE, choice.encode())
        details = (point, Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(self.viewport, QDragEnterEvent(*details))
        self.viewport.repaint()
        QApplication.sendEvent(self.viewport, QDropEvent(*details) if self._chance(0.8) else QDragLeaveEvent())

    def _do_build(self):
        """Aims at things and their handles, which a stroke at random would seldom hit."""
        self._show_viewport()
        project, luck = self.document.project, self.random.random()
        if luck < 0.25 or not project.things:
            choice = self.random.choice([*PLACED, *[f"model:{name}" for name in project.models] * 3])
            self.studio.toolbox.set_kind(choice)
            self._drag_in(choice)
        elif luck < 0.45:
            self._command(self.random.choice(ARRANGING))
        elif luck < 0.5:
            self._work_within(self.window.building_bar)
        else:
            self._command(
                self.random.choice(("handles.move", "handles.turn", "handles.scale", "tool.repeat", "tool.place"))
            )
            start = self._point_on_a_thing()
            QTest.mouseMove(*in_window(self.viewport, start))
            self.viewport.repaint()
            points = [start, *(self._point_in(self.viewport, 0.1) for _ in range(self.random.randrange(4)))]
            self._drag(self.viewport, points, LEFT, self._modifiers(), self._interrupt if self._chance(0.25) else None)

    def _folds(self, *headings):
        """Of the inspector, opened."""
        folds = [each for each in self._panel("Inspector").findChildren(Fold) if each.heading.text() in headings]
        for fold in folds:
            fold.heading.setChecked(True)
        return folds

    def _do_outliner(self):
        self._work_within(self._panel(self.random.choice(("Outliner", "Outliner", "Assets", "Inspector", "Swatches"))))

    def _do_lamp(self):
        """Places a light, sets one up, aims it, or changes the light of the day."""
        lit, luck = (
            [index for index, thing in enumerate(self.document.project.things) if thing.light],
            self.random.random(),
        )
        if luck < 0.15 or not lit:
            self._drag_in(self.random.choice(("lamp", "spot", "spot", "campfire")))
        elif luck < 0.3:
            self._work_within(self._panel("Light"))
        else:
            self.studio.toolbox.select(self.random.choice(lit))
            self._aim() if luck < 0.5 else self._work_within(*self._folds("Light"))

    def _aim(self):
        self._command("tool.select")
        handles = self.studio.pointer.select.handles()
        for handle in handles.all if handles else ():
            start = QPointF(*handle.line[0].clip(-1e4, 1e4)).toPoint()
            if handle.axis == AIM and self.viewport.rect().contains(start):
                points = [start, *(self._point_in(self.viewport, 0.1) for _ in range(2))]
                self._drag(self.viewport, points, LEFT, PLAIN, self._interrupt if self._chance(0.25) else None)

    def _do_character(self):
        """Selects a model that has clips, or else places one. Then it is set up, given a path or walked."""
        project, luck = self.document.project, self.random.random()
        names = [name for name, model in project.models.items() if clips_of(model)]
        if not (copies := [index for index, thing in enumerate(project.things) if thing.model in names]):
            self._drag_in(f"model:{self.random.choice(names or ['gone'])}")
            return
        self.studio.toolbox.select(self.random.choice(copies))
        if luck < 0.15:
            self._command("tool.path")
            self._drag(self.viewport, [self._point_in(self.viewport, -0.3) for _ in range(4)])
        elif luck < 0.3:
            self._command("tool.walk")
            self._do_keys()
        else:
            clip = self._panel("Inspector").fields["Clip"].parentWidget()
            self._work_within(clip, *self._folds("Animation", "Carries") if luck > 0.5 else ())
