"""The Land panel: the kind of land, the seed, those tried lately, and the terrain's form."""

import random

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QIcon, QPixmap
from qtpy.QtWidgets import QGridLayout, QToolButton, QWidget

from tonewright.editor.keys import key_label
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms.entry import SpinBox
from tonewright.editor.widgets.forms.fields import Binding
from tonewright.editor.widgets.forms.form import Form
from tonewright.editor.widgets.images import to_image
from tonewright.editor.widgets.layout import Fold, Segments, hint, panel_column, row, tool_button
from tonewright.editor.worlds import LIVE
from tonewright.projects.settings.project import MAX_SEED

_COLUMNS, _ROWS = 4, 2
_THUMBNAIL = QSize(62, 42)
_ROLLED_BELOW = 100_000  # short enough to read out
_SHAPES = {
    "terraced": ("Terraced", "Flat shelves with cliffs."),
    "smooth": ("Smooth", "Rolling slopes."),
    "none": ("No land", "Only what you place, as for a room or a dungeon."),
}
_NO_LAND = "Things stand on an unseen plane. For an interior, turn off Sky in the Light panel too."


class RecentSeeds(QWidget):
    """Each thumbnail is the viewport as it last showed that seed."""

    def __init__(self, studio: Studio, seed: Binding) -> None:
        super().__init__()
        self._studio, self._seed = studio, seed
        self.thumbnails: dict[int, QPixmap] = {}
        self.buttons = [QToolButton() for _ in range(_COLUMNS * _ROWS)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for index, button in enumerate(self.buttons):
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setCheckable(True)
            button.setIconSize(_THUMBNAIL)
            button.setFixedWidth(_THUMBNAIL.width() + 8)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setStyleSheet("font-size: 10px; padding: 1px 0 0 0")
            button.clicked.connect(lambda _=False, index=index: self._return_to(index))
            grid.addWidget(button, *divmod(index, _COLUMNS))
            grid.setColumnStretch(index % _COLUMNS, 1)
        studio.viewport.measured.connect(self._capture)
        seed.moved.connect(self._refresh)
        studio.document.replaced.connect(self._forget)
        self._refresh()

    def _forget(self) -> None:
        self.thumbnails.clear()
        self._refresh()

    def _seeds(self) -> list[int]:
        return list(reversed(self.thumbnails))

    def _return_to(self, index: int) -> None:
        self._seed.set(self._seeds()[index])
        self._refresh()

    def _capture(self) -> None:
        viewport, seed = self._studio.viewport, self._seed.value
        if list(viewport.samples) != [LIVE] or viewport.view != "final" or viewport.sampled_seed != seed:
            return
        size = _THUMBNAIL * self.devicePixelRatioF()
        fill, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
        picture = to_image(viewport.samples[LIVE]).scaled(size, fill, smooth)
        self.thumbnails[seed] = QPixmap.fromImage(picture.copy(0, 0, size.width(), size.height()))
        if len(self.thumbnails) > len(self.buttons):
            del self.thumbnails[next(iter(self.thumbnails))]
        self._refresh()

    def _refresh(self) -> None:
        seeds = self._seeds()
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(seeds))
        for button, seed in zip(self.buttons, seeds, strict=False):
            button.setIcon(QIcon(self.thumbnails[seed]))
            button.setText(str(seed))
            button.setToolTip(f"Return to seed {seed}")
            button.setChecked(seed == self._seed.value)


class SeedPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._seed = seed = Binding(studio, ("seed",))
        self.box = SpinBox("Seed", 0, MAX_SEED)
        self.box.setButtonSymbols(SpinBox.ButtonSymbols.NoButtons)
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        seed.attach(self.box, lambda: self.box.setValue(seed.value))
        self.box.valueChanged.connect(lambda value: seed.set(round(value)))
        self.box.editingFinished.connect(self.box.clearFocus)
        self.previous = tool_button("chevron-left", "Previous seed", lambda: self.box.stepBy(-1))
        self.next = tool_button("chevron-right", "Next seed", lambda: self.box.stepBy(1))
        self.roll_button = tool_button(
            "dice-5-outline", f"Try a random seed ({key_label('Ctrl+R')})", self.roll, "Roll"
        )
        self.recent = RecentSeeds(studio, seed)
        controls = row(self.previous, self.box, self.next, self.roll_button, stretch=1)
        self._shape = shape = Binding(studio, ("terrain", "shape"))
        self.shapes = Segments(*(_SHAPES[name] for name in shape.spec.choices))
        self.shapes.chosen.connect(lambda index: shape.set(shape.spec.choices[index]))
        self._terrain, self._no_land = Fold("Terrain", Form(studio, ("terrain",))), hint(_NO_LAND)
        panel_column(self, self.shapes, controls, self.recent, self._terrain, self._no_land)
        shape.attach(self.shapes, self._show_shape)

    def _show_shape(self) -> None:
        self.shapes.show_choice(self._shape.spec.choices.index(self._shape.value))
        self._terrain.setVisible(self._shape.value != "none")
        self._no_land.setVisible(self._shape.value == "none")

    def roll(self) -> None:
        self._seed.set((self._seed.value + random.randrange(1, _ROLLED_BELOW)) % _ROLLED_BELOW)
