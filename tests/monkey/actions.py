"""What the monkey does, and how often."""

from game_screens import game_screen
from pack_files import kit, level
from puppets import download_gltf, puppet_gltf
from qtpy.compat import isalive
from qtpy.QtCore import (
    QEvent,
    QPoint,
    QPointF,
    Qt,
)
from qtpy.QtGui import QColor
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
from driving import LEFT, in_window
from monkey.building import Building
from monkey.hands import CEILINGS, TEXTS
from monkey.looks import AVOIDED, Looks
from tonewright.editor.storage.watching import Watcher
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.editor.widgets.layout import Fold
from tonewright.projects.edits import with_values

WEIGHTS = {
    "widget": 18,
    "stroke": 8,
    "build": 8,
    "outliner": 4,
    "lamp": 6,
    "character": 7,
    "sheets": 4,
    "variant": 4,
    "match": 4,
    "workspace": 2,
    "search": 7,
    "type": 3,
    "command": 14,
    "undo": 7,
    "redo": 4,
    "compare": 2,
    "import": 4,
    "dock": 2,
    "resize": 1,
    "wheel": 2,
    "keys": 2,
    "scene": 3,
    "fresh_frame": 2,
    "save": 1.5,
    "open": 0.7,
    "change_on_disk": 0.7,
}
TASKS = ("widget", "stroke", "build", "outliner", "lamp", "character", "variant", "match")  # it tends to keep at these
SCENES = (
    *({"light.hour": hour} for hour in (12, 18, 23, 23)),
    *({"terrain.shape": shape} for shape in ("none", "smooth", "terraced")),
    *({"terrain.cells": cells} for cells in (16, 24, 33)),
    *({"grass.blades": blades} for blades in (0, 1, 500)),
    *({"look.kind": look} for look in ("pixel", "pixel", "print")),
)
DAMAGED = {"cut.png": assets.one_of_each()["photo.png"][:200], "empty.obj": "", "cut.tonewright": '{"format": 1, "se'}
_Button, _Key, _Area = Qt.MouseButton, Qt.Key, Qt.DockWidgetArea
_OPENED = (".tonewright", ".zip", ".png")


class Actions(Building, Looks):
    def __init__(self, window, folder, seed):
        super().__init__(window, folder, seed)
        files = (
            assets.one_of_each() | DAMAGED | {"hero.gltf": puppet_gltf().text(), "wave.gltf": download_gltf().text()}
        )
        self._assets = [assets.written(folder / "assets" / name, content) for name, content in files.items()]
        self._screenshots = [
            assets.written(
                folder / "assets" / f"game {seed}.png", assets.png_of(game_screen(seed == 0, seed == 1, seed))
            )
            for seed in range(2)
        ]
        kit(folder / "kit")
        level(folder / "level.glb")
        self._assets += [*self._screenshots, folder / "level.glb"]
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
        near = [title for title, dock in docks.by_title.items() if not dock.isHidden()]
        title = self.random.choice(self.random.choices((shown, near, ()), (5, 4, 1))[0] or [*docks.by_title])
        self._say(title)
        for fold in self._panel(title).findChildren(Fold):
            if self._chance(0.3):
                fold.heading.setChecked(True)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._work_within(docks.panel(title))

    def _do_stroke(self):
        self._show_viewport()
        if self._chance(0.6):
            self._command(f"tool.{self.random.choice([*TOOLS, 'place', 'place', 'select', 'select'])}")
        start, button = self._point_in(self.viewport), self.random.choices((LEFT, _Button.RightButton), (8, 1))[0]
        if self._chance(0.6):
            start = (start + self.viewport.rect().center() * 3) / 4  # where the land is, and things are placed
        reach = self.random.choice((3, 20, 20, 400))
        steps = [QPoint(*(self.random.randint(-reach, reach) for _ in "xy")) for _ in range(self.random.randrange(5))]
        midway = self._interrupt if self._chance(0.2) else None
        self._drag(self.viewport, [start, *(start + step for step in steps)], button, self._modifiers(), midway)

    def _do_command(self):
        names = [name for name in self.window.menus.actions if not name.startswith((*AVOIDED, "tool."))]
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
            self._command(self.random.choice(("import", "import", "import_folder")))
        else:
            self._drop(*self.random.sample([*self._assets, self.folder / "kit"], self.random.choice((1, 1, 1, 3))))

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
        QTest.wheelEvent(*in_window(self.viewport, QPointF(self._point_in(self.viewport))), turn)

    def _do_keys(self):
        """Walks, or goes to a bookmark."""
        if self._chance(0.5):
            self._command("tool.walk")
        key = self.random.choice((_Key.Key_W, _Key.Key_A, _Key.Key_S, _Key.Key_D, _Key.Key_1, _Key.Key_2))
        QTest.keyPress(self.viewport, key)
        for _ in range(3):
            self.studio.playback.seek(self.studio.playback.time + 0.1)
        QTest.keyRelease(self.viewport, key)

    def _do_scene(self):
        """What other actions avoid for its cost, or would seldom bring about."""
        self._say(changes := self.random.choice(SCENES))
        self.document.edit(changes, "Scene")

    def _do_fresh_frame(self):
        self._check_caches()

    def _do_save(self):
        self._command(self.random.choice(("save", "save", "save_as")))

    def _do_open(self):
        self._check_undo()
        if self._chance(0.15):
            self._command(self.random.choice(("new.stage", "new.empty")))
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
        title = dialog.windowTitle()
        if dialog.fileMode() in (QFileDialog.FileMode.ExistingFile, QFileDialog.FileMode.ExistingFiles):
            likely = {"Open": self._projects(), "Match a screenshot": self._screenshots}.get(title, self._assets)
            path = self.random.choice(likely if self._chance(0.9) else self._assets)
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder / "kit" if title == "Import folder" else self._written
        else:
            path = self._written / f"{title} {self.random.randrange(4)}"
        self._say(path.name)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
