"""The list of overlays, and the settings of the chosen one."""

from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QLineEdit, QListWidget, QWidget

from tonewright.editor.storage.choosing import ask_for_file
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import column, fit_rows, hint, row, tool_button
from tonewright.exchange.picture import READABLE_PICTURES
from tonewright.projects.edits import without
from tonewright.projects.limits import MAX_TEXT
from tonewright.projects.schema import describe
from tonewright.projects.settings.overlays import Overlay

_NEW: dict[str, tuple[str, str, dict[str, object]]] = {
    "title": ("Title", "format-title", {"text": "TITLE", "y": 0.22}),
    "text": ("Text", "text", {"text": "Press any key", "y": 0.86, "size": 0.035}),
    "hex_map": ("Map", "hexagon-multiple-outline", {"size": 0.7}),
    "plate": ("Plate", "hand-back-left-outline", {"size": 0.55, "y": 0.73, "marks": (2, 3)}),
}
_ABOUT = {
    "title": "large lettering",
    "text": "a line of text",
    "hex_map": "a map of hexagons",
    "plate": "a picture with slots to mark",
}


class OverlayList(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio, self._document = studio, studio.document
        studio.presented.add(("overlays",))
        self.adders = {
            kind: tool_button(icon, f"Lay {_ABOUT[kind]} over the scene", partial(self._add, kind), label)
            for kind, (label, icon, _) in _NEW.items()
        }
        self.rows = QListWidget()
        self.text = QLineEdit(maxLength=MAX_TEXT)
        self.rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        specs = {name: describe((name,), Overlay) for name in ("x", "y", "size", "tone")}
        self.numbers = {name: NumberBar(spec.label, spec.low or 0, spec.high or 1) for name, spec in specs.items()}
        self._picture = tool_button("image-outline", "Choose the plate's picture", self._choose_picture)
        self._chosen = QWidget()
        bars = list(self.numbers.values())
        remove = tool_button("delete-outline", "Remove this overlay", self._remove)
        self.back = tool_button("arrow-up", "Move up the list, behind the others", partial(self._move, -1))
        self.forward = tool_button("arrow-down", "Move down the list, in front of the others", partial(self._move, 1))
        self._caption = hint("")
        self._caption.setWordWrap(False)
        entry = row(self._caption, self.text, stretch=1)
        column(
            self._chosen,
            row(entry, self._picture, self.back, self.forward, remove),
            row(*bars[:2], stretch=None),
            row(*bars[2:], stretch=None),
        )
        column(self, row(*self.adders.values(), stretch=None), self.rows, self._chosen)
        for name, bar in self.numbers.items():
            bar.asked.connect(partial(self._edit, name))
        self.text.editingFinished.connect(self._enter)
        self.rows.currentRowChanged.connect(self._refresh)
        self._document.changed.connect(self._refresh)
        studio.toolbox.overlay_picked.connect(self.rows.setCurrentRow)

    def _add(self, kind: str) -> None:
        if self._document.edit(
            {"overlays": [*self._studio.project.overlays, {"kind": kind, **_NEW[kind][2]}]}, "Add overlay"
        ):
            self.rows.setCurrentRow(self.rows.count() - 1)

    def _remove(self) -> None:
        self._document.apply(without(self._studio.project, f"overlays.{self.rows.currentRow()}"), "Remove overlay")

    def _move(self, by: int) -> None:
        overlays = list(self._studio.project.overlays)
        index = self.rows.currentRow()
        overlays.insert(index + by, overlays.pop(index))
        self._document.edit({"overlays": overlays}, "Reorder overlays")
        self.rows.setCurrentRow(index + by)

    def _edit(self, setting: str, value: object, gesture: object = None) -> None:
        self._document.edit({f"overlays.{self.rows.currentRow()}.{setting}": value}, "Change overlay", gesture)

    def _enter(self) -> None:
        if self.text.isModified() and self.rows.currentRow() >= 0:
            self.text.setModified(False)
            if self._studio.project.overlays[self.rows.currentRow()].kind == "plate":
                self._edit("marks", self.text.text().replace(",", " ").split())
            else:
                self._edit("text", self.text.text().replace("|", "\n"))
        self.text.clearFocus()

    def _choose_picture(self) -> None:
        if path := ask_for_file(self, "Plate", self._studio.preferences.folder, READABLE_PICTURES):
            self._edit("picture", path)

    def _refresh(self) -> None:
        overlays = self._studio.project.overlays
        index = min(self.rows.currentRow(), len(overlays) - 1)
        self.rows.blockSignals(True)
        self.rows.clear()
        self.rows.addItems([f"{_NEW[each.kind][0]}  {each.text.partition(chr(10))[0]}" for each in overlays])
        self.rows.setCurrentRow(index)
        self.rows.blockSignals(False)
        fit_rows(self.rows, 4)
        self._chosen.setVisible(index >= 0)
        if index >= 0:
            overlay = overlays[index]
            is_plate = overlay.kind == "plate"
            self.text.setVisible(overlay.kind != "hex_map")
            self._caption.setText({"plate": "Marked slots", "hex_map": "Follows the walker"}.get(overlay.kind, "Text"))
            self.back.setEnabled(index > 0)
            self.forward.setEnabled(index < len(overlays) - 1)
            self.text.setText(", ".join(map(str, overlay.marks)) if is_plate else overlay.text.replace("\n", "|"))
            self.text.setToolTip("The slots to mark, such as 1, 3" if is_plate else "A | starts a new line")
            self._picture.setVisible(is_plate)
            self.numbers["tone"].setVisible(overlay.kind in ("title", "text"))
            for name, bar in self.numbers.items():
                bar.show_value(getattr(overlay, name))
