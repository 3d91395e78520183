"""What the monkey does, and how often."""

import random

from puppets import download_gltf, puppet_gltf
from qtpy.compat import isalive
from qtpy.QtCore import (
    QEvent,
    QMimeData,
    QPoint,
    QPointF,
    Qt,
)
from qtpy.QtGui import QColor, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QColorDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QToolBar,
)

import assets
import tonewright
from driving import LEFT, PLAIN
from monkey.hands import CEILINGS, TEXTS, Hands
from tonewright.editor.frame.workspaces import BUILD, SHEETS
from tonewright.editor.storage.watching import Watcher
from tonewright.editor.tools.building.handles import AIM
from tonewright.editor.tools.choices import THING_TYPE
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.widgets.layout import Fold
from tonewright.projects.edits import with_values
from tonewright.world.animation.clips import clips_of

WEIGHTS = {
    "widget": 34,
    "stroke": 16,
    "build": 12,
    "aim": 2,
    "character": 6,
    "sheets": 2,
    "command": 14,
    "undo": 7,
    "redo": 4,
    "compare": 3,
    "import": 3,
    "dock": 3,
    "resize": 2,
    "wheel": 2,
    "keys": 2,
    "costly_setting": 1,
    "save": 1.5,
    "open": 0.7,
    "change_on_disk": 0.7,
}
PLACED = (
    "oak",
    "duck",
    "lamp",
    "spot",
    "spot",
    "smoke",
    "embers",
    "sparkles",
    "glade",
    "cottage",
    "plinth",
    "model:gone",
)
ARRANGING = ("select_all", "frame", "cut_things", "copy_things", "paste", "duplicate", "drop", "group", "fit_grid")
ARRANGING += ("quarter_left", "step_right", "snaps_to_grid", "snaps_angle", "random_turn", "random_size")
DAMAGED = {"cut.png": assets.one_of_each()["photo.png"][:200], "empty.obj": "", "cut.tonewright": '{"format": 1, "se'}
_Button, _Key, _Area = Qt.MouseButton, Qt.Key, Qt.DockWidgetArea
_OPENED = (".tonewright", ".zip", ".png")


class Actions(Hands):
    def __init__(self, window, folder, seed):
        super().__init__(window, folder, seed)
        random.seed(seed)  # for Roll
        files = (
            assets.one_of_each() | DAMAGED | {"hero.gltf": puppet_gltf().text(), "wave.gltf": download_gltf().text()}
        )
        self._assets = [assets.written(folder / "assets" / name, content) for name, content in files.items()]
        self._written = folder / "written"
        self._written.mkdir()
        self._start = folder / "start.tonewright"

    def _projects(self):
        return [self._start, *sorted(path for path in self._written.iterdir() if path.suffix in _OPENED)]

    def _do_widget(self):
        if self._chance(0.12):
            self._work_within(*self.window.findChildren(QToolBar))
            return
        docks = self.window.docks
        shown = [title for title in docks.by_title if docks.panel(title).isVisible()]
        title = shown[0] if shown and self._chance(0.6) else self.random.choice([*docks.by_title])
        self._say(title)
        docks.bring_forward(title)
        for fold in docks.panel(title).findChildren(Fold):
            if self._chance(0.3):
                fold.heading.setChecked(True)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._work_within(docks.panel(title))

    def _do_stroke(self):
        self.window.activateWindow()
        if self._chance(0.6):
            self._command(f"tool.{self.random.choice([*TOOLS, 'place', 'place', 'select', 'select'])}")
        start, button = self._point_in(self.viewport), self.random.choices((LEFT, _Button.RightButton), (8, 1))[0]
        if self._chance(0.6):
            start = (start + self.viewport.rect().center() * 3) / 4  # where the land is, and things are placed
        reach = self.random.choice((3, 20, 20, 400))
        steps = [QPoint(*(self.random.randint(-reach, reach) for _ in "xy")) for _ in range(self.random.randrange(5))]
        midway = self._interrupt if self._chance(0.2) else None
        self._drag(self.viewport, [start, *(start + step for step in steps)], button, self._modifiers(), midway)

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
        data, point = QMimeData(), QPointF(self._point_on_a_thing())
        data.setData(THING_TYPE, choice.encode())
        details = (point, Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(self.viewport, QDragEnterEvent(*details))
        self.viewport.repaint()
        QApplication.sendEvent(self.viewport, QDropEvent(*details) if self._chance(0.8) else QDragLeaveEvent())

    def _do_build(self):
        """Aims at things and their handles, which a stroke at random would seldom hit."""
        self.window.activateWindow()
        project, luck = self.document.project, self.random.random()
        if luck < 0.25 or not project.things:
            choice = self.random.choice([*PLACED, *[f"model:{name}" for name in project.models] * 3])
            self._say(choice)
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
            QTest.mouseMove(self.viewport.windowHandle(), start)
            self.viewport.repaint()
            points = [start, *(self._point_in(self.viewport, 0.1) for _ in range(self.random.randrange(4)))]
            self._drag(self.viewport, points, LEFT, self._modifiers(), self._interrupt if self._chance(0.25) else None)

    def _do_aim(self):
        """Drags a spot's aim, or else places a spot."""
        spots = [index for index, thing in enumerate(self.document.project.things) if thing.light_cone < 360]
        if not spots:
            self._drag_in("spot")
            return
        self._command("tool.select")
        self.studio.toolbox.select(self.random.choice(spots))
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
            self.window.docks.bring_forward("Inspector")
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            inspector = self.window.docks.panel("Inspector")
            folds = [each for each in inspector.findChildren(Fold) if each.heading.text() in ("Animation", "Carries")]
            self._work_within(inspector.fields["Clip"], *folds)

    def _do_sheets(self):
        if self.window.docks.workspace != SHEETS:
            self._command(f"workspace.{SHEETS}")
        elif self._chance(0.1):
            self._command(f"workspace.{BUILD}")
        else:
            self._work_within(self.window.centre.shown)

    def _do_command(self):
        names = [name for name in self.window.menus.actions if not name.startswith(("quit", "new.", "open", "tool."))]
        name = self.random.choice([*names, *["export", "view.final", "renderer.gl", "home"] * 3])
        if name == "paste":
            QApplication.clipboard().setText(self.random.choice((*TEXTS, *["#102030 #f0e0c0 #608040"] * 9)))
        self._command(name)

    def _do_undo(self):
        for _ in range(self.random.choice((1, 1, 2, 6))):
            self._command("undo")

    def _do_redo(self):
        for _ in range(self.random.choice((1, 1, 2, 6))):
            self._command("redo")

    def _do_compare(self):
        if self.window.compare_bar.isVisible() and self._chance(0.6):
            self._work_within(self.window.compare_bar)
        else:
            self._command(self.random.choice(("tiles", "wipe", "pin")))

    def _do_import(self):
        if self._chance(0.3):
            self._command("import")
        else:
            self._drop(self.random.choice(self._assets))

    def _do_dock(self):
        dock, other = self.random.sample([*self.window.docks.by_title.values()], 2)
        area = self.random.choice((_Area.LeftDockWidgetArea, _Area.RightDockWidgetArea, _Area.BottomDockWidgetArea))
        moves = {
            "float": lambda: dock.setFloating(not dock.isFloating()),
            "toggle": dock.toggleViewAction().trigger,
            "move": lambda: self.window.addDockWidget(area, dock),
            "tab": lambda: other.isFloating() or self.window.tabifyDockWidget(other, dock),
            "reset": self.window.menus.actions["reset_layout"].trigger,
        }
        move = self.random.choice([*moves])
        self._say(f"{move} {dock.windowTitle()}")
        moves[move]()

    def _do_resize(self):
        self.window.resize(self.random.randint(300, 760), self.random.randint(200, 480))

    def _do_wheel(self):
        turn = QPoint(0, self.random.choice((-360, -120, -40, 40, 120, 360)))
        QTest.wheelEvent(self.viewport.windowHandle(), QPointF(self._point_in(self.viewport)), turn)

    def _do_keys(self):
        """Walks, or goes to a bookmark."""
        if self._chance(0.5):
            self._command("tool.walk")
        key = self.random.choice((_Key.Key_W, _Key.Key_A, _Key.Key_S, _Key.Key_D, _Key.Key_1, _Key.Key_2))
        QTest.keyPress(self.viewport, key)
        for _ in range(3):
            self.studio.playback.seek(self.studio.playback.time + 0.1)
        QTest.keyRelease(self.viewport, key)

    def _do_costly_setting(self):
        changes = {"terrain.cells": self.random.randint(16, 40), "grass.blades": self.random.choice((0, 1, 2000))}
        self.document.edit(dict([self.random.choice([*changes.items()])]), "Size")

    def _do_save(self):
        self._command(self.random.choice(("save", "save", "save_as")))

    def _do_open(self):
        self._check_undo()
        if self._chance(0.15):
            self._command("new.stage")
        elif self._chance(0.5):
            self._command("open")
        else:
            self._drop(self.random.choice(self._projects()))

    def _do_change_on_disk(self):
        if self.document.path and self._chance(0.5):
            hour = self.random.randrange(24)
            tonewright.save(with_values(self.document.project, {"light.hour": hour}), self.document.path)
        else:
            path = self.random.choice(self._assets)
            path.write_bytes(path.read_bytes())
        for watcher in self.window.findChildren(Watcher):
            watcher.check()  # now, or a reload could fall in the middle of a check of undo

    def _do_menu(self, popup):
        if isinstance(popup, QMenu):
            actions = [each for each in popup.actions() if each.isEnabled() and not each.isSeparator()]
            if actions and self._chance(0.85):
                action = self.random.choice(actions)
                self._say(action.text())
                popup.setActiveAction(action)
                QTest.keyClick(popup, _Key.Key_Return)
                return
        elif (rows := popup.findChild(QAbstractItemView)) and (count := rows.model().rowCount()):
            rows.setCurrentIndex(rows.model().index(self.random.randrange(count), 0))
            self._say(rows.currentIndex().data())
            if rows.currentIndex().data(Qt.ItemDataRole.UserRole) not in CEILINGS:  # to compare
                QTest.keyClick(rows, _Key.Key_Return)
        if isalive(popup):
            popup.close()

    def _do_dialog(self, dialog):
        self._say(dialog.windowTitle())
        buttons = dialog.findChild(QDialogButtonBox)
        if self._chance(0.08) or buttons is None:
            dialog.close()
        elif isinstance(dialog, QFileDialog):
            self._choose_file(dialog)
        elif isinstance(dialog, QColorDialog):
            dialog.setCurrentColor(QColor(self.random.randrange(2**24)))
            dialog.accept()
        elif isinstance(dialog, QMessageBox):
            self._click(self.random.choice(dialog.buttons()))
        elif self._chance(0.6):
            self._work_within(dialog)
        else:
            usable = [each for each in buttons.buttons() if each.isEnabled() and each.isVisible()]
            onward = [each for each in usable if buttons.buttonRole(each) != QDialogButtonBox.ButtonRole.RejectRole]
            self._click(self.random.choice(onward or usable))

    def _choose_file(self, dialog):
        if dialog.fileMode() == QFileDialog.FileMode.ExistingFile:
            path = self.random.choice(self._projects() if dialog.windowTitle() == "Open" else self._assets)
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self._written
        else:
            path = self._written / f"{dialog.windowTitle()} {self.random.randrange(4)}"
        self._say(path.name)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
