"""Some of a pack's pieces in a row, beside a person."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from qtpy.QtCore import QPointF, QRectF, QSize, Qt
from qtpy.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap, QPolygonF
from qtpy.QtWidgets import QWidget

from tonewright.editor.characters import idle_name
from tonewright.editor.studio import Studio
from tonewright.editor.style import TEXT, WELL
from tonewright.editor.viewport.thumbnails import Thumbnails
from tonewright.editor.widgets.preview import PREVIEW
from tonewright.exchange.packs.sizing import PERSON_METRES
from tonewright.projects.edits import with_values
from tonewright.projects.files import read_example
from tonewright.projects.links import Link
from tonewright.projects.settings.models import ModelSettings, Pack
from tonewright.projects.settings.project import Project
from tonewright.world.animation.clips import clips_of
from tonewright.world.assets.held_parts import spare_parts

_SIZE = QSize(PREVIEW.width(), 200)
_LEFT, _GROUND, _MARGIN, _GAP = 84, 172, 12, 10  # pixels
_ZOOM, _PITCH, _TURN = 16, 10, 25
# The right half of a figure that is 1 high, from its neck down.
_HALF = (
    *((0.025, 0.87), (0.025, 0.84), (0.115, 0.815), (0.155, 0.46), (0.115, 0.455), (0.085, 0.7), (0.08, 0.5)),
    *((0.07, 0.03), (0.095, 0), (0.02, 0), (0, 0.44)),
)


@dataclass(frozen=True)
class Piece:
    name: str
    file: Link
    factor: float = 1  # its scale, over its pack's

    @property
    def size(self) -> tuple[float, ...]:
        """At a pack scale of 1."""
        return tuple((self.file.content.extent * self.factor).tolist())


def _person() -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(side * x, -y) for side in (1, -1) for x, y in _HALF[::side]]))
    path.closeSubpath()
    path.addEllipse(QPointF(0, -0.93), 0.055, 0.07)
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def _staged(project: Project, pieces: Sequence[Piece], pack: Pack, is_flat: bool) -> tuple[Project, float]:
    """And the pixels that one of the pack's units is high. The flat renderer looks down, so there they lie flat."""
    pitch, turn = (0.0, 0.0) if is_flat else np.radians((_PITCH, _TURN))
    across, up, deep = np.array([piece.size for piece in pieces]).T
    widths, depths = across * np.cos(turn) + deep * np.sin(turn), across * np.sin(turn) + deep * np.cos(turn)
    below = depths * np.sin(pitch) / 2
    pixels = 1 / max(
        widths.sum() / (_SIZE.width() - _LEFT - _MARGIN - _GAP * len(pieces)),
        (up * np.cos(pitch) + below).max() / (_GROUND - _MARGIN),
        below.max() / (_SIZE.height() - _GROUND),
        1e-9,
    )
    middles = (_LEFT + np.cumsum(widths * pixels + _GAP) - widths * pixels / 2 - _SIZE.width() / 2) / _ZOOM
    rise = (_GROUND - _SIZE.height() / 2) / _ZOOM / np.cos(pitch)
    pose = {"tilt": -90, "lift": 1} if is_flat else {"turn": 360 - _TURN}
    target = (0, 0, -rise) if is_flat else (0, rise, 0)
    models = {
        str(index): ModelSettings(file=each.file).model_copy(
            update={
                "pack": "pack",
                "scale": float(np.clip(each.factor * pixels / _ZOOM, 1e-6, 1e6)),
                "hidden": tuple(spare_parts(each.file.content.asset)),
            }
        )
        for index, each in enumerate(pieces)
    }
    changes = {
        **{name: getattr(project, name) for name in ("seed", "themes", "theme", "ramps")},
        "models": models,
        "packs": {"pack": pack},
        "things": [
            {"kind": "model", "model": name, "x": x, "clip": idle_name(clips_of(model)), **pose}
            for (name, model), x in zip(models.items(), middles.tolist(), strict=True)
        ],
        "camera": {"yaw": 0, "pitch": _PITCH, "texels_per_metre": _ZOOM, "target": target},
    }
    return with_values(read_example("empty"), changes), float(pixels * np.cos(pitch))


class Lineup(QWidget):
    """The pieces are drawn once. A new scale changes only the person and the ruler, so it shows at once."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self.setFixedSize(_SIZE)
        self.setAccessibleName("The pack beside a person")
        self._studio = studio
        self.thumbnails = Thumbnails(studio, _SIZE, _SIZE.width(), share=1)
        self.picture = QPixmap()
        self._pixels_per_unit = self._scale = 1.0

    @property
    def person_height(self) -> float:
        """In the picture's pixels."""
        return PERSON_METRES * self._pixels_per_unit / self._scale

    def show_pieces(self, pieces: Sequence[Piece], pack: Pack) -> None:
        studio = self._studio
        project, pixels = _staged(studio.project, pieces, pack, studio.viewport.renderer_in_use == "flat")

        def take(picture: QPixmap) -> None:
            self.picture, self._pixels_per_unit = picture, pixels
            self.update()

        self.thumbnails.want(None, project, take)

    def show_scale(self, scale: float) -> None:
        self._scale = scale
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.picture.isNull():
                painter.fillRect(self.rect(), QColor(WELL))
                return
            backdrop = self.picture.toImage().pixelColor(0, 0)
            ink = QColor(WELL if backdrop.lightnessF() > 0.5 else TEXT)
            shrink = min((_GROUND - 2 * _MARGIN) / self.person_height, 1)  # so that the person is always seen whole
            height = self.person_height * shrink
            painter.fillRect(self.rect(), backdrop)
            place = QRectF(QPointF(_LEFT, _GROUND) * (1 - shrink), _SIZE.toSizeF() * shrink)
            painter.drawPixmap(place, self.picture, QRectF(self.picture.rect()))
            self._draw_ruler(painter, ink, height / PERSON_METRES)
            painter.setPen(ink)
            label = QRectF(_LEFT - 54, _GROUND + 3, 60, 20)
            painter.drawText(label, Qt.AlignmentFlag.AlignHCenter, f"{PERSON_METRES} m")
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(label.center().x(), _GROUND)
            painter.scale(height, height)
            painter.fillPath(_person(), ink)

    def _draw_ruler(self, painter: QPainter, ink: QColor, pixels_per_metre: float) -> None:
        least = 2.5 * _MARGIN / pixels_per_metre
        step = next(each for n in (1, 2, 5, 10) if (each := n * 10 ** math.floor(math.log10(least))) >= least)
        for index in range(int((_GROUND - _MARGIN) / (step * pixels_per_metre)) + 1):
            y = round(_GROUND - index * step * pixels_per_metre)
            painter.setPen(QPen(ink))
            painter.setOpacity(0.15)
            painter.drawLine(0, y, self.width(), y)
            painter.setOpacity(0.7)
            painter.drawText(4, y - 2, f"{index * step:g} m" * bool(index))
        painter.setOpacity(1)
