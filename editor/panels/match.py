"""The Match panel: a screenshot kept in sight, and which of its ramps each surface has taken."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from qtpy.QtCore import QSize, Qt, QTimer
from qtpy.QtGui import QColor, QHideEvent, QIcon, QPainter, QPixmap, QResizeEvent, QShowEvent
from qtpy.QtWidgets import QListView, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.studio import Studio
from tonewright.editor.style import MUTED, WELL
from tonewright.editor.transfer.references import References
from tonewright.editor.viewport.thumbnails import Thumbnails
from tonewright.editor.widgets.colour.reference_view import ReferenceView
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.images import to_colour
from tonewright.editor.widgets.layout import Segments, check_box, column, hint, name_controls, row, tool_button
from tonewright.exchange.matching import colour_at, findings
from tonewright.projects.settings.matching import MOST_READINGS
from tonewright.render.measuring.borrowing import Choices, borrowed
from tonewright.render.measuring.pairing import Pairing, Reading, Surface, paired, readings_of
from tonewright.render.measuring.reference import Reference
from tonewright.render.measuring.region import WHOLE, Box
from tonewright.render.measuring.rematching import is_matched, region_of, unmatched
from tonewright.render.measuring.screenshot import Screenshot
from tonewright.world.arrays import Bytes
from tonewright.world.colour.spaces import to_hex

_THUMBNAIL, _TEXELS_ACROSS = QSize(128, 96), 400
_STEP, _ARROW = QSize(13, 15), 18
_SETTLE_MS = 400
_KEY = Qt.ItemDataRole.UserRole
_FIRST = ("ground", "foliage", "water", "rock", "soil", "needles", "wood")  # those that fill most of a frame
_ONLY_TONES = "Here a match fits only tones and hues. Ramps are paired for a screenshot, and a scene in the pixel look."


def _icon(picture: QPixmap) -> QIcon:
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
    return icon


def _strips(own: Bytes, taken: Bytes) -> QPixmap:
    width, height = _STEP.width(), _STEP.height()
    picture = QPixmap((len(own) + len(taken)) * width + _ARROW, height)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        for index, colour in enumerate(np.concatenate([own, taken])):
            painter.fillRect(index * width + _ARROW * (index >= len(own)), 0, width, height, to_colour(colour))
        painter.setPen(QColor(MUTED))
        painter.drawText(len(own) * width, 0, _ARROW, height, Qt.AlignmentFlag.AlignCenter, "→")
    return picture


def _list(name: str) -> QListWidget:
    rows = QListWidget()
    rows.setAccessibleName(name)
    rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    rows.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return rows


class MatchPanel(QWidget):
    def __init__(self, studio: Studio, references: References) -> None:
        super().__init__()
        self._studio, self._references = studio, references
        self._pictured: object = None  # what the readings' thumbnails are of
        self.thumbnails = Thumbnails(studio, _THUMBNAIL, _TEXELS_ACROSS)
        self.open_button = tool_button("image-outline", "Open a screenshot", partial(references.choose, False), "Open…")
        self.drags = Segments(("Crop", "Drag round the part to use"), ("Mask", "Drag over a part to leave out"))
        self.drags.show_choice(0)
        self.whole_button = tool_button(
            "crop-free", "Use the whole picture again", partial(references.set_region, WHOLE)
        )
        self.remove_button = tool_button("close", "Remove the reference, and keep the look", references.remove)
        self.find_button = tool_button("folder-search-outline", "Say where it is now", references.locate, "Find…")
        self.view, self.found = ReferenceView(), hint("")
        self.readings, self.pairs = _list("Readings"), _list("Pairing")
        self.readings.setViewMode(QListView.ViewMode.IconMode)
        self.readings.setMovement(QListView.Movement.Static)
        self.readings.setWrapping(False)
        self.readings.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.readings.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.readings.setStyleSheet("QListWidget { background: transparent }")
        self.pairs.setIconSize(QSize(10 * _STEP.width() + _ARROW, _STEP.height()))
        self.pairs.setMinimumHeight(76)
        self.strength = NumberBar("Strength", 0, 100, "%", is_whole=True)
        self.strength.setToolTip(tooltip("How far colours go towards the screenshot's. At 100%, they are all its own."))
        self.pixel_size = check_box("Pixel size", "Take the screenshot's resolution too.")
        self.forget_button = tool_button(
            "restore", "Forget the colours that you picked", partial(self._choose, picks={})
        )
        self.match_button = tool_button("tune-variant", "Fit the look to this reference", self._match, "Match")
        self._pairing = QWidget()
        advice = row(hint("To correct one, choose it and click in the picture."), self.forget_button)
        settings = row(self.strength, self.pixel_size)
        column(self._pairing, self.readings, settings, self.pairs, advice).setStretchFactor(self.pairs, 1)
        tools = row(self.open_button, self.drags, self.whole_button, self.remove_button, stretch=1)
        findings_row = row(self.found, self.find_button, self.match_button)
        layout = column(self, tools, self.view, findings_row, self._pairing, margin=8)
        name_controls(
            {
                "match.picture": self.open_button,
                "match.crop": self.drags.buttons[0],
                "match.masks": self.drags.buttons[1],
                "match.reading": self.readings,
                "match.strength": self.strength,
                "match.pixel_size": self.pixel_size,
                "match.pairs": self.pairs,
            }
        )
        layout.setStretchFactor(self.view, 2)
        layout.setStretchFactor(self._pairing, 3)

        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.refresh)
        studio.document.changed.connect(self._settling.start)
        references.changed.connect(self.refresh)
        self.view.picked.connect(self._pick)
        self.view.dragged.connect(self._take_box)
        self.readings.itemClicked.connect(self._take_reading)
        self.readings.itemActivated.connect(self._take_reading)
        self.strength.asked.connect(lambda percent, gesture: self._choose(gesture, strength=percent / 100))
        self.pixel_size.clicked.connect(lambda: self._choose(takes_pixel_size=self.pixel_size.isChecked()))

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._stop_picturing()

    def _stop_picturing(self) -> None:
        self.thumbnails.cancel()
        self._pictured = None

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_readings()

    def _fit_readings(self) -> None:
        across = int(np.clip((self.width() - 20) // MOST_READINGS, 16, _THUMBNAIL.width() + 4))
        picture = _THUMBNAIL.scaled(across - 4, across, Qt.AspectRatioMode.KeepAspectRatio)
        cell = QSize(across, picture.height() + self.fontMetrics().height() + 8)
        self.readings.setIconSize(picture)
        self.readings.setGridSize(cell)
        self.readings.setFixedHeight(cell.height() + 2)
        for index in range(self.readings.count()):
            self.readings.item(index).setSizeHint(cell)

    def _choose(self, gesture: object = None, **changes: Any) -> None:
        self._references.borrow(replace(self._references.choices, **changes), gesture)

    def _match(self) -> None:
        self._references.match(self._references.chosen)

    def _take_reading(self, item: QListWidgetItem) -> None:
        self._choose(reading=self.readings.row(item), strength=self._references.choices.strength or 1)

    def _pick(self, x: int, y: int) -> None:
        goal, item = self._references.goal, self.pairs.currentItem()
        if goal is not None and item:
            self._choose(picks={**self._references.choices.picks, item.data(_KEY): colour_at(goal, x, y)})

    def _take_box(self, box: Box) -> None:
        if isinstance(goal := self._references.goal, Reference):
            region, is_crop = goal.region, self.drags.buttons[0].isChecked()
            self._references.set_region(
                replace(region, crop=box) if is_crop else replace(region, masks=(*region.masks, box))
            )

    def refresh(self) -> None:
        if not self.isVisible():
            return
        references = self._references
        goal, shot, choices = references.goal, references.screenshot, references.choices
        picture = goal if isinstance(goal, Reference) else None
        self.view.show_reference(picture)
        self.view.setToolTip(tooltip(references.chosen) if picture and references.chosen else "")
        self.drags.setEnabled(picture is not None)
        self.whole_button.setEnabled(region_of(self._studio.project) != WHOLE)
        self.remove_button.setEnabled(self._studio.project.match.picture is not None)
        self.find_button.setVisible(bool(references.problem))
        self.match_button.setVisible(goal is not None or not references.problem)
        self.match_button.setEnabled(goal is not None)
        self.found.setText(findings(shot) if shot else _ONLY_TONES if goal else "")
        if references.problem and not goal:
            self.found.setText(f"{references.problem}. The look, the crop and your corrections are kept.")
        self._pairing.setVisible(shot is not None)
        if shot is None:
            self._stop_picturing()
            return
        self.strength.show_value(round(100 * choices.strength))
        self.pixel_size.setChecked(choices.takes_pixel_size and shot.lends_rows)
        self.pixel_size.setEnabled(shot.lends_rows)
        self.forget_button.setEnabled(bool(choices.picks))
        project = unmatched(self._studio.project)
        surfaces = references.surfaces(project)
        picks = choices.among(surfaces).picks
        self._show_pairs(shot, surfaces, paired(shot, surfaces, choices.reading, picks))
        self._list_readings(readings_of(shot))
        if self._pictured != (pictured := (project.model_copy(update={"match": None}), shot, picks)):
            self._pictured = pictured
            for index in range(self.readings.count()):
                whole = borrowed(project, shot, surfaces, Choices(index, picks=picks))
                self.thumbnails.want(index, whole, partial(self._show_reading, index))

    def _show_pairs(self, shot: Screenshot, surfaces: list[Surface], pairing: Pairing) -> None:
        first = _FIRST if self._studio.project.terrain.shape != "none" else ()
        listed = sorted(
            surfaces, key=lambda each: first.index(each.key) if each.key in first else len(first) + (not each.pack)
        )
        namesakes = Counter(each.name.lower() for each in listed)
        if [each.key for each in listed] != [self.pairs.item(n).data(_KEY) for n in range(self.pairs.count())]:
            self.pairs.clear()
            for each in listed:
                QListWidgetItem(self.pairs).setData(_KEY, each.key)
            self.pairs.setCurrentRow(0)
        for index, each in enumerate(listed):
            item, taken = self.pairs.item(index), shot.palette[list(pairing[each.key])]
            name = each.name[:1].upper() + each.name[1:]
            whose = f"{name}, a swatch of {each.pack}" if each.pack else name
            name += f" ({each.pack})" if each.pack and namesakes[each.name.lower()] > 1 else ""
            item.setText(name + " •" * (each.key in dict(self._studio.project.match.pairs)))
            item.setIcon(_icon(_strips(each.steps, taken)))
            item.setToolTip(tooltip(f"{whose}: as it was, and the ramp that it takes.\n{' '.join(map(to_hex, taken))}"))

    def _list_readings(self, readings: list[Reading]) -> None:
        if len(readings) != self.readings.count():
            self._stop_picturing()
            self.readings.clear()
            blank = QPixmap(_THUMBNAIL)
            blank.fill(QColor(WELL))
            for each in readings:
                QListWidgetItem(_icon(blank), each.name, self.readings).setToolTip(tooltip(each.help))
            self._fit_readings()
        self.readings.setCurrentRow(self._references.choices.reading if is_matched(self._studio.project) else -1)

    def _show_reading(self, index: int, picture: QPixmap) -> None:
        self.readings.item(index).setIcon(_icon(picture))
