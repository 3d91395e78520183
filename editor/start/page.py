"""Examples and recent projects as pictures, and what can be dropped on the window."""

import math
from functools import partial
from pathlib import Path

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QColor, QIcon, QPainter, QPixmap, QResizeEvent, QShowEvent
from qtpy.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QToolButton, QWidget

from tonewright.editor.dialogs import menu_text, tooltip
from tonewright.editor.storage.files import Files
from tonewright.editor.studio import Studio
from tonewright.editor.style import FAINT, WELL, icon
from tonewright.editor.widgets.layout import column, hint, plain_label, row, tool_button
from tonewright.projects.files import example_names

PICTURES = Path(__file__).with_name("pictures")
_EXAMPLES = {
    "valley": "Terraces, woods and a river",
    "village": "Models and lamps at dusk",
    "crypt": "An interior, built from a kit",
    "meadow": "Grass in the wind",
    "frontier": "Ground and roads",
    "moor": "A halftone print",
    "stage": "A small stage for a model",
    "empty": "No land and no sky",
}
_DROPS = (
    ("cube-outline", "Models, or their folder", "glTF, FBX, OBJ and VOX"),
    ("image-outline", "Sprites and palettes", "PNG, Aseprite, GPL and HEX"),
    ("terrain", "Heightmaps and tile maps", "PNG, RAW, Tiled and LDtk"),
    ("eyedropper", "A game's screenshot", "To borrow its look"),
    ("folder-outline", "A project or a preset", "Or an exported PNG"),
)
_COLUMNS, _MOST_RECENT = 4, 4
_ROUND_CARD, _ROUND_CARDS = 22, 330  # pixels beside each card's picture, and above and below all the pictures
_SMALLEST, _LARGEST = 120, 400


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _label(text: str, style: str) -> QLabel:
    label = plain_label(text)
    label.setObjectName(style)
    return label


class Card(QToolButton):
    def __init__(self, name: str, about: str, picture: Path) -> None:
        super().__init__(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self._name, self.picture = name, QPixmap(str(picture))
        self.setObjectName("card")
        self.setAccessibleName(name)
        self.setToolTip(tooltip(about))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def fit(self, width: int) -> None:
        size, ratio = QSize(width, width * 9 // 16), self.devicePixelRatioF()
        canvas = QPixmap(size * ratio)
        canvas.fill(QColor(WELL))
        if self.picture.isNull():
            shown = icon("image-off-outline", FAINT).pixmap(40, 40)
            shown.setDevicePixelRatio(1)
        else:
            filling, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
            shown = self.picture.scaled(canvas.size(), filling, smooth)
        with QPainter(canvas) as painter:
            painter.drawPixmap(canvas.rect().center() - shown.rect().center(), shown)
        canvas.setDevicePixelRatio(ratio)
        self.setIcon(QIcon(canvas))
        self.setIconSize(size)
        self.setText(menu_text(self.fontMetrics().elidedText(self._name, Qt.TextElideMode.ElideRight, width - 8)))
        self.setFixedWidth(width + _ROUND_CARD - 6)


def _drops() -> QFrame:
    box = QFrame()
    box.setObjectName("drops")
    grid = QGridLayout(box)
    grid.setVerticalSpacing(1)
    advice = "Or drop files anywhere on this window. They join the open project, which at first is the valley."
    grid.addWidget(hint(advice), 0, 0, 1, 2 * len(_DROPS))
    grid.setRowMinimumHeight(0, 24)
    for place, (picture, what, kinds) in enumerate(_DROPS):
        mark = QLabel()
        mark.setPixmap(icon(picture).pixmap(24, 24))
        grid.addWidget(mark, 1, 2 * place, 2, 1)
        grid.addWidget(plain_label(what), 1, 2 * place + 1)
        grid.addWidget(_label(kinds, "hint"), 2, 2 * place + 1)
        grid.setColumnStretch(2 * place + 1, 1)
    return box


class StartPage(QScrollArea):
    def __init__(self, studio: Studio, files: Files) -> None:
        super().__init__(widgetResizable=True)
        self._preferences, self._files = studio.preferences, files
        self.examples: dict[str, Card] = {}
        self.recent: dict[Path, Card] = {}
        examples, self._recent = QWidget(), QWidget()
        grid, self._recent_grid = self._grid(examples), self._grid(self._recent)
        order = [*_EXAMPLES, *example_names()]
        for place, name in enumerate(sorted(example_names(), key=order.index)):
            title = ": ".join(filter(None, [name.capitalize(), _EXAMPLES.get(name, "").lower()]))
            self.examples[name] = card = Card(title, "Starts a new project from this", PICTURES / f"{name}.png")
            card.clicked.connect(partial(self._open, name))
            grid.addWidget(card, *divmod(place, _COLUMNS), Qt.AlignmentFlag.AlignLeft)
        self.open_button = tool_button(
            "folder-open-outline", "A project, a bundle or an exported PNG", files.choose_and_open, "Open…"
        )
        self._recent_heading, page, content = _label("Recent", "heading"), QWidget(), QWidget()
        column(
            content,
            row(_label("Tonewright", "title"), self.open_button),
            self._recent_heading,
            self._recent,
            _label("Start from an example", "heading"),
            examples,
            _drops(),
        )
        column(page, margin=8).addWidget(content, 0, Qt.AlignmentFlag.AlignCenter)
        self.setWidget(page)

    @staticmethod
    def _grid(owner: QWidget) -> QGridLayout:
        grid = QGridLayout(owner)
        grid.setContentsMargins(0, 0, 0, 4)
        grid.setSpacing(2)
        for place in range(_COLUMNS):
            grid.setColumnStretch(place, 1)
        return grid

    def _open(self, source: str | Path, _checked: bool = False) -> None:
        self._files.open(source)

    def showEvent(self, _event: QShowEvent) -> None:
        for card in self.recent.values():
            card.hide()
            card.deleteLater()
        paths = [path for path in self._preferences.recent_files if _is_there(path)][:_MOST_RECENT]
        self.recent = {path: Card(path.stem, str(path), self._preferences.thumbnail_file(path)) for path in paths}
        for place, (path, card) in enumerate(self.recent.items()):
            card.clicked.connect(partial(self._open, path))
            self._recent_grid.addWidget(card, 0, place, Qt.AlignmentFlag.AlignLeft)
        for widget in (self._recent_heading, self._recent):
            widget.setVisible(bool(paths))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        rows = math.ceil(len(self.examples) / _COLUMNS) + bool(self.recent)
        width = min((self.width() - 40) // _COLUMNS - _ROUND_CARD, (self.height() - _ROUND_CARDS) // rows * 16 // 9)
        for card in (*self.examples.values(), *self.recent.values()):
            card.fit(min(max(width, _SMALLEST), _LARGEST))
