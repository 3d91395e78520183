"""Goes to a setting: opens its workspace, panel and folds, scrolls to its field and focuses it."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from qtpy.QtCore import QEvent, QPoint, Qt, QTimer
from qtpy.QtWidgets import QApplication, QFrame, QMainWindow, QMenu, QScrollArea, QToolBar, QWidget

from tonewright.editor.frame.centre import Centre
from tonewright.editor.frame.docks import Docks
from tonewright.editor.frame.workspaces import SHEETS
from tonewright.editor.keys import with_key_names
from tonewright.editor.panels.ramps import RampsPanel
from tonewright.editor.search.detours import DETOURS
from tonewright.editor.studio import Studio
from tonewright.editor.style import ACCENT
from tonewright.editor.transfer.exporting import Exporting
from tonewright.editor.widgets.forms.entry import show_message
from tonewright.editor.widgets.layout import Fold
from tonewright.projects.schema import ANY_KEY
from tonewright.projects.settings.life import RAMP_NAMES

THING = "things"
_RING_MS = 1800
# Where to look first, so that other panels need not be made.
_LIKELY = {"show_things": "Outliner", "sprites": "Sprites", THING: "Inspector", "packs": "Swatches", "models": "Assets"}


def _ancestry(widget: QWidget) -> Iterator[QWidget]:
    each: QWidget | None = widget
    while each and not each.isWindow():
        yield each
        each = each.parentWidget()


def _is_usable(widget: QWidget) -> bool:
    """Whether it would be once its folds were open."""
    return widget.isEnabled() and not any(
        each.isHidden() and not isinstance(each.parentWidget(), Fold) for each in _ancestry(widget)
    )


def _focus_target(widget: QWidget) -> QWidget:
    """Itself, or else its first part that takes keys."""
    parts = [widget, *widget.findChildren(QWidget)]
    return next(
        (
            each
            for each in parts
            if each.focusPolicy() != Qt.FocusPolicy.NoFocus and each.isVisible() and each.isEnabled()
        ),
        widget,
    )


def _settle(depth: int) -> None:
    for _ in range(depth):  # a change of size climbs one layout at a time
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _ring(widget: QWidget) -> None:
    ring = QFrame(widget)
    ring.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    ring.setStyleSheet(f"border: 2px solid {ACCENT}; border-radius: 3px")
    ring.setGeometry(widget.rect())
    ring.show()
    QTimer.singleShot(_RING_MS, ring, ring.deleteLater)


def reveal(widget: QWidget, advice: str = "") -> None:
    ancestry = [*_ancestry(widget)]
    for each in ancestry:
        if isinstance(each, Fold):
            each.heading.setChecked(True)
    _settle(len(ancestry))
    for each in ancestry[1:]:
        if isinstance(each, QScrollArea):
            each.ensureWidgetVisible(widget, 0, 60)
    widget.activateWindow()
    _focus_target(widget).setFocus(Qt.FocusReason.TabFocusReason)
    _ring(widget)
    if advice:
        show_message(widget, advice)


class Reaching:
    """It never changes the project. A setting that is out of use leads to what would bring it into use."""

    def __init__(self, window: QMainWindow, studio: Studio, docks: Docks, centre: Centre, exporting: Exporting) -> None:
        self._window, self._studio, self._docks, self._centre = window, studio, docks, centre
        self._exporting = exporting

    def go_to(self, path: str) -> QWidget | None:
        """Returns the control that it reached."""
        section = path.partition(".")[0]
        if path.startswith("export.sheet"):
            return self._in_sheets(path)
        if section == "export":
            return self._in_export(path)
        if section == "bookmarks":
            return self._go(
                f"camera.{path.rpartition('.')[2]}", with_key_names("Set the camera, then bookmark it with Ctrl+B.")
            )
        if section == "compare" and path != "compare.pinned":
            self._studio.comparing.set_tiled(True)
        return self._go(self._choose_ramp(path))

    def _choose_ramp(self, path: str) -> str:
        """All ramps share one set of fields, which are named after the first."""
        found = re.fullmatch(rf"(?:themes\.{ANY_KEY}\.)?ramps\.(\w+)\.(\w+)", path)
        if found and (ramp := next(iter(self._studio.project.ramps), "") if found[1] == ANY_KEY else found[1]):
            panel = self._docks.panel("Theme")
            assert isinstance(panel, RampsPanel)
            panel.select(ramp, panel.step)
            return f"themes.{ANY_KEY}.ramps.{RAMP_NAMES[0]}.{found[2]}"
        return path

    def _go(self, path: str, advice: str = "") -> QWidget | None:
        places = [("", path, advice), *((title, path, advice) for title in self._panels_with(path))]
        places += [detour[1:] for detour in DETOURS if fnmatchcase(path, detour.pattern)]
        for title, name, note in places:
            if control := self._in_panel(title, name) if title else self._in_bars(name):
                if isinstance(control, QMenu):
                    control.popup(self._centre.mapToGlobal(QPoint(self._centre.width() // 2, 0)))
                    self._studio.announced.emit(note)
                else:
                    reveal(control, note)
                return control
        self._studio.announced.emit(f"{path} has no field. Change it in the project's file, or with --set.")
        return None

    def _panels_with(self, name: str) -> list[str]:
        """Makes no more panels than it must."""
        docks, likely = self._docks, _LIKELY.get(name.partition(".")[0])
        titles = sorted(docks.by_title, key=lambda title: (title != likely, not docks.is_made(title)))
        return next(([title] for title in titles if docks.panel(title).findChild(QWidget, name)), [])

    def _in_panel(self, title: str, name: str) -> QWidget | None:
        self._docks.bring_forward(title)
        return next(filter(_is_usable, self._docks.panel(title).findChildren(QWidget, name)), None)

    def _in_bars(self, name: str) -> QWidget | None:
        _settle(2)
        bars = [bar for bar in self._window.findChildren(QToolBar) if bar.isVisible()]
        controls = (control for bar in bars for control in bar.findChildren(QWidget, name))
        return next(filter(QWidget.isVisible, controls), None) or self._window.findChild(QMenu, name)

    def _in_sheets(self, path: str) -> QWidget:
        from tonewright.editor.sheets.workspace import SheetsWorkspace  # late, to keep the launch quick

        self._docks.show_workspace(SHEETS)
        page, name = self._centre.shown, path.rpartition(".")[2]
        assert isinstance(page, SheetsWorkspace)
        lists = {
            "subject": page.subject,
            "clips": page.clips,
            "hidden": page.options.parts,
            "shown": page.options.parts,
            "eyes": page.options.eyes_button,
            "bones": page.options.bones,
        }
        controls = {"plays": page.clips.plays, **page.clips.bars} if ".cuts." in path else page.options.fields | lists
        if (control := controls.get(name)) and _is_usable(control):
            reveal(control)
            return control
        reveal(page.subject, "It is not in use for this sheet. Choose a subject that has it.")
        return page.subject

    def _in_export(self, path: str) -> QWidget | None:
        from tonewright.editor.transfer.export_dialog import ExportDialog  # late, to keep the launch quick

        kind = "animation" if path.startswith("export.animation.") else "picture"
        self._exporting.offer({} if path in ("export.kind", "export.file") else {"export.kind": kind})
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, ExportDialog):
            return None
        fields = [each for each in dialog.options.fields.values() if each.objectName() == path]
        control = fields[0] if fields else dialog.export_button if path == "export.file" else dialog.kinds
        reveal(control, "This project has no variants yet." if path == "export.each_variant" and not fields else "")
        return control
