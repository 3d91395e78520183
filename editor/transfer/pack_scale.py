"""Chooses a pack's scale: by eye beside a person, as a number, or by the height of one piece."""

import math
from collections.abc import Sequence

import numpy as np
from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.transfer.lineup import Lineup, Piece
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.layout import check_box, column, dialog_column, hint, row
from tonewright.exchange.packs.rescaling import pack_scale, with_pack_scale
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.models import Pack

_MOST_SHOWN, _REACH = 6, 100


def _set_around(bar: NumberBar, label: str, value: float, unit: str) -> None:
    low, high = np.clip((value / _REACH, max(value * _REACH, 2)), 1e-6, 1e6).tolist()
    bar.set_range(label, min(low, high / _REACH), high, unit)
    bar.decimals = min(max(2 - math.floor(math.log10(value)), 2), 8)


def side_by_side(pictures: Sequence[QWidget], choices: Sequence[QWidget]) -> QWidget:
    left, right = QWidget(), QWidget()
    right.setFixedWidth(278)
    column(left, *pictures)
    side = column(right, *choices)
    side.addStretch(1)
    side.setContentsMargins(8, 0, 0, 0)
    return row(left, right)


class ScalePicker(QObject):
    """Its owner lays out its four widgets."""

    changed = Signal()

    def __init__(self, parent: QWidget, studio: Studio) -> None:
        super().__init__(parent)
        self.lineup, self.rows = Lineup(studio), QTreeWidget()
        self.rows.setHeaderLabels(["Piece", "Width × height × depth"])
        self.rows.setRootIsDecorated(False)
        self.rows.setUniformRowHeights(True)
        self.rows.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.scale_bar, self.height_bar = NumberBar("Scale", 0.01, 100, "×"), NumberBar("Height", 0.01, 100, "m")
        self.scale_bar.setToolTip("Metres to one of the files' units, for the whole pack.")
        self.height_bar.setToolTip("How high the chosen piece stands. The rest of the pack follows.")
        self.scale = 1.0
        self._pieces: list[Piece] = []
        self._pack = Pack()
        self.scale_bar.asked.connect(lambda scale, _: self._ask(scale))
        self.height_bar.asked.connect(lambda metres, _: self._ask(float(f"{metres / self._chosen.size[1]:.4g}")))
        self.rows.currentItemChanged.connect(self._show_chosen)

    @property
    def _chosen(self) -> Piece:
        return self._pieces[max(self.rows.currentIndex().row(), 0)]

    def show_pack(self, pieces: Sequence[Piece], scale: float, pack: Pack) -> None:
        self._pieces, self.scale, self._pack = list(pieces), scale, pack
        self.rows.clear()
        self.rows.addTopLevelItems([QTreeWidgetItem([piece.name]) for piece in pieces])
        _set_around(self.scale_bar, "Scale", scale, "×")
        if pieces:
            tallest = max(range(len(pieces)), key=lambda index: pieces[index].size[1])
            self.rows.setCurrentIndex(self.rows.model().index(tallest, 0))
        self._show_scale()

    def show_colours(self, pack: Pack) -> None:
        self._pack = pack
        self._show_chosen()

    def _show_chosen(self) -> None:
        """It stands next to the person, and then come others from the lowest to the tallest."""
        if not (self._pieces and self.rows.currentItem()):
            return
        chosen = self._chosen
        others = sorted((piece for piece in self._pieces if piece is not chosen), key=lambda piece: piece.size[1])
        picks = np.unique(np.linspace(0, len(others) - 1, min(len(others), _MOST_SHOWN - 1)).round()).astype(int)
        self.lineup.show_pieces([chosen, *(others[index] for index in picks)], self._pack)
        name = self.rows.fontMetrics().elidedText(chosen.name, Qt.TextElideMode.ElideMiddle, 130)
        _set_around(self.height_bar, f"Height of {name}", max(chosen.size[1] * self.scale, 1e-4), "m")
        self._show_height()

    def _show_height(self) -> None:
        height = self._chosen.size[1] * self.scale if self._pieces else 0
        self.height_bar.setEnabled(height > 0)
        self.height_bar.show_value(max(height, self.height_bar.low))

    def _show_scale(self) -> None:
        self.scale_bar.show_value(self.scale)
        self.lineup.show_scale(self.scale)
        self._show_height()
        for index, piece in enumerate(self._pieces):
            if item := self.rows.topLevelItem(index):
                item.setText(1, " × ".join(f"{side * self.scale:,.2f}" for side in piece.size) + " m")

    def _ask(self, scale: float) -> None:
        self.scale = min(max(scale, self.scale_bar.low), self.scale_bar.high)
        self._show_scale()
        self.changed.emit()

    def stop(self) -> None:
        self.lineup.thumbnails.cancel()
        self.lineup.thumbnails.deleteLater()


class PackScaleDialog(QDialog):
    """The scene follows as the scale changes. It is all one undo step, and none if it is cancelled."""

    def __init__(self, parent: QWidget, studio: Studio, pack: str) -> None:
        scale = pack_scale(studio.project, pack)
        super().__init__(parent)
        self.setWindowTitle(f"Scale of {pack}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._pack, self._before = studio.document, pack, studio.project
        self._gesture = object()
        self.picker = picker = ScalePicker(self, studio)
        self.spread = check_box("Keep what is built together", "Moves the copies too, so that walls still meet.")
        self.spread.setChecked(True)
        self.notes = hint("")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.ok_button = buttons.button(QDialogButtonBox.StandardButton.Ok)
        choices = (picker.scale_bar, picker.height_bar, self.spread, self.notes)
        dialog_column(self, side_by_side((picker.lineup, picker.rows), choices), buttons)
        pieces = [
            Piece(name, model.file, model.scale / scale)
            for name, model in self._before.models.items()
            if model.pack == pack and model.file.content
        ]
        picker.show_pack(pieces, scale, self._before.packs.get(pack, Pack()))
        picker.changed.connect(self._apply)
        self.spread.clicked.connect(self._apply)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.rejected.connect(lambda: self._document.apply(self._before, "Pack scale", self._gesture))
        self.finished.connect(picker.stop)

    def _apply(self) -> None:
        self.notes.clear()
        try:
            project = with_pack_scale(self._before, self._pack, self.picker.scale, self.spread.isChecked())
        except TonewrightError as error:
            self.notes.setText(str(error))
        else:
            self._document.apply(project, "Pack scale", self._gesture)
