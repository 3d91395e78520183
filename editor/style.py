"""A neutral dark interface, so that the picture is the most colourful thing in the window."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

import qtawesome
from qtpy.QtCore import QRect
from qtpy.QtGui import QColor, QIcon, QImage, QPainter, QPalette, QPixmap
from qtpy.QtWidgets import QApplication

from tonewright.editor.emblem import ICON_SIDES, emblem

WINDOW, WELL, CONTROL, RAISED = "#26272a", "#1b1c1e", "#333438", "#4a4c52"
TEXT, MUTED, ACCENT, WARNING = "#dcdddf", "#96989d", "#86a9cf", "#e8b060"
FAINT = "#6a6c72"
MESSAGE_MS = 8000  # in the status bar


class _IconPainter(qtawesome.iconic_font.CharIconPainter):  # type: ignore[misc]
    def paint(self, font: object, painter: QPainter, rect: QRect, *more: object) -> None:
        if rect.height() > 0:  # a panel that has just grown is squeezed for a moment, and Qt warns of a font that small
            super().paint(font, painter, rect, *more)


@cache
def _icon_font() -> qtawesome.IconicFont:
    """Material Design Icons alone; qtawesome's own instance loads twelve fonts."""
    fonts = Path(qtawesome.__file__).with_name("fonts")
    names = (next(fonts.glob(f"materialdesignicons6-*.{suffix}")).name for suffix in ("ttf", "json"))
    font = qtawesome.IconicFont(("mdi6", *names))
    font.painter = _IconPainter()
    return font


def icon(name: str, colour: str = TEXT) -> QIcon:
    drawn: QIcon = _icon_font().icon(f"mdi6.{name}", color=colour, color_disabled=RAISED)
    return drawn


@cache
def still_icon(name: str, colour: str = TEXT) -> QIcon:
    """Drawn once, for lists. An ordinary icon is drawn from its font, in Python, at every paint."""
    drawn, still = icon(name, colour), QIcon()
    for side in (14, 26, 52):
        for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
            still.addPixmap(drawn.pixmap(side, side), mode)
    return still


def _window_icon() -> QIcon:
    drawn = QIcon()
    for side in ICON_SIDES:
        image = QImage(emblem(side).tobytes(), side, side, QImage.Format.Format_RGBA8888)
        drawn.addPixmap(QPixmap.fromImage(image.copy()))
    return drawn


def apply_style(application: QApplication) -> None:
    application.setWindowIcon(_window_icon())
    application.setDesktopFileName("tonewright")  # Wayland finds the icon by this
    application.setStyle("Fusion")
    palette = QPalette(QColor(CONTROL), QColor(WINDOW))
    role = QPalette.ColorRole
    for colour, roles in {
        TEXT: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        WELL: (role.Base, role.ToolTipBase),
        "#4b6480": (role.Highlight,),
        MUTED: (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(FAINT))
    application.setPalette(palette)
    font = application.font()
    font.setPixelSize(12)
    application.setFont(font)
    sheet = Template(files("tonewright.editor").joinpath("dark.qss").read_text("utf-8"))
    colours = {"window": WINDOW, "well": WELL, "control": CONTROL, "raised": RAISED, "text": TEXT, "muted": MUTED}
    application.setStyleSheet(sheet.substitute(colours, accent=ACCENT))
