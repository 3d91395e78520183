"""What the building tools draw over the picture: brackets, markers, lights' reach, the grid and a reading."""

from functools import cache

import numpy as np
from qtpy.QtCore import QByteArray, QDataStream, QLineF, QPointF, QRectF, Qt
from qtpy.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from tonewright.editor.style import TEXT, WELL, icon
from tonewright.editor.tools.base import ViewMapping, draw_line
from tonewright.editor.tools.building.lights import cone_rim, source_of
from tonewright.editor.tools.building.picking import MARKER_RADIUS, as_seen, cards_of, feet_of
from tonewright.editor.tools.choices import SPOT, choice_like
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import LAMP, Thing
from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.life.routes import route_of
from tonewright.world.scene.layout import CORNERS, Layout

WARM = "#ffe08a"
_EDGE = QColor(0, 0, 0, 130)
_MOST_DETAILED = 24  # things; more get a dot each
_BRACKET = 12  # pixels
_NEIGHBOURS = np.arange(8)[:, None] ^ (4, 2, 1)  # of each corner of a box
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_ANGLES = np.linspace(0, 2 * np.pi, 65)
CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)
MARKERS = {  # an icon, and its colour
    LAMP: ("lightbulb", WARM),
    SPOT: ("spotlight-beam", WARM),
    "smoke": ("smoke", TEXT),
    "embers": ("fire", "#ff9a4a"),
    "sparkles": ("shimmer", "#9fe0ff"),
}
_GRID_REACH, _FINEST_GRID = 4, 5  # cells each way, and pixels to a cell


def polygon(places: Floats) -> QPolygonF:
    """Through Qt's own serial form, which needs no Python object for each point."""
    points, data = QPolygonF(), QByteArray(len(places).to_bytes(4) + places.astype(">f8").tobytes())
    QDataStream(data) >> points
    return points


def _draw_segments(painter: QPainter, ends: Floats, colour: str) -> None:
    lines = [QLineF(*row) for row in ends.reshape(-1, 4).tolist()]
    for pen in (QPen(_EDGE, 3), QPen(QColor(colour), 1)):
        painter.setPen(pen)
        painter.drawLines(lines)


def _draw_dots(painter: QPainter, places: Floats, colour: str) -> None:
    points = polygon(places)
    for pen in (QPen(_EDGE, 6), QPen(QColor(colour), 4)):
        painter.setPen(pen)
        painter.drawPoints(points)


def _is_in_view(mapping: ViewMapping, points: Floats) -> Mask:
    places = mapping.places(points)
    is_inside = ((places >= 0) & (places * mapping.ratio <= mapping.framing.shot.size)).all(1)
    return np.asarray(is_inside & mapping.is_ahead(points))


def _brackets(corners: Floats, neighbours: Floats) -> Floats:
    """Short lines from corners toward their neighbours. Both are in the widget."""
    edges = neighbours - corners[..., None, :]
    lengths = np.linalg.norm(edges, axis=-1, keepdims=True)
    tips = corners[..., None, :] + edges * np.minimum(_BRACKET / np.maximum(lengths, 1e-6), 0.3)
    return np.concatenate([np.broadcast_to(corners[..., None, :], tips.shape), tips], -1).reshape(-1, 4)


def _box_brackets(mapping: ViewMapping, corners: Floats) -> Floats:
    places = mapping.places(corners[mapping.is_ahead(corners).all(1)])
    return _brackets(places, places[:, _NEIGHBOURS])


def draw_things(painter: QPainter, project: Project, layout: Layout, indices: Ints, mapping: ViewMapping) -> None:
    """Marks them as selected."""
    if len(indices) > _MOST_DETAILED:
        layout = as_seen(project, layout, mapping)
        centres, half = layout.centres[indices], layout.rows["half"][indices]
        bounds = np.array([(centres - half).min(0), (centres + half).max(0)])
        _draw_dots(painter, mapping.places(centres[_is_in_view(mapping, centres)]), "white")
        _draw_segments(painter, _box_brackets(mapping, bounds[None, CORNERS, (0, 1, 2)]), "white")
        return
    pieces = as_seen(project, layout.part(indices.tolist()), mapping)
    is_sprite, is_lamp = pieces.rows["is_sprite"], pieces.rows["is_lamp"]
    ends = [_box_brackets(mapping, pieces.corners[~(is_sprite | is_lamp)])]
    if len(sprites := indices[is_sprite]):
        cards = cards_of(layout, sprites, feet_of(project, layout, sprites, mapping), mapping) + np.array(
            [-2, -2, 4, 4]
        )
        corners = cards[:, None, :2] + cards[:, None, 2:] * _SQUARE
        ends.append(_brackets(corners, corners[:, ((1, 3), (0, 2), (1, 3), (0, 2))]))
    _draw_segments(painter, np.concatenate(ends), "white")
    for index, (thing, origin) in enumerate(zip(pieces.things, pieces.origins, strict=True)):
        if thing.moves:
            draw_line(painter, mapping.draped(*route_of(thing)[0].T), WARM, 1)
            continue
        if not (thing.is_sprite or thing.is_solid) and mapping.is_ahead(origin):
            draw_line(painter, polygon(mapping.places(origin) + CIRCLE * (MARKER_RADIUS + 2)))
            _draw_path(painter, mapping, np.array([origin, _foot(mapping, origin)]))
        if thing.light and mapping.is_ahead(source := source_of(pieces, index)):
            _draw_reach(painter, mapping, thing, source)


def _foot(mapping: ViewMapping, point: Floats) -> Floats:
    return np.array([point[0], mapping.land.surface_at(point[:1], point[2:])[0], point[2]])


def _draw_path(painter: QPainter, mapping: ViewMapping, points: Floats) -> None:
    draw_line(painter, polygon(mapping.places(points[mapping.is_ahead(points)])), WARM, 1)


def _draw_reach(painter: QPainter, mapping: ViewMapping, thing: Thing, source: Floats) -> None:
    """A spot's cone. For any other light, a ring where it ends on the ground, or level with it if it falls short."""
    floor = _foot(mapping, source)[1]
    if thing.light_cone < 360:
        rim = cone_rim(thing, source, floor, CIRCLE)
        for line in (rim, *(np.array([source, end]) for end in rim[:-1:16])):
            _draw_path(painter, mapping, line)
    elif (height := abs(source[1] - floor)) < thing.light:
        draw_line(painter, mapping.ring(source[0], source[2], np.sqrt(thing.light**2 - height**2)), WARM, 1)
    else:
        _draw_path(painter, mapping, source + np.insert(CIRCLE, 1, 0, 1) * thing.light)


@cache
def _marker(choice: str, ratio: float) -> QPixmap:
    side = 2 * MARKER_RADIUS
    marker = QPixmap(round(side * ratio), round(side * ratio))
    marker.setDevicePixelRatio(ratio)
    marker.fill(Qt.GlobalColor.transparent)
    with QPainter(marker) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 170))
        painter.drawEllipse(0, 0, side, side)
        icon(*MARKERS[choice]).paint(painter, 2, 2, side - 4, side - 4)
    return marker


def draw_lamps(painter: QPainter, layout: Layout, mapping: ViewMapping) -> None:
    if not (is_lamp := layout.rows["is_lamp"]).any():
        return
    indices = np.flatnonzero(is_lamp & layout.is_shown)
    indices = indices[_is_in_view(mapping, layout.origins[indices])]
    places = mapping.places(layout.origins[indices])
    if len(places) > 4 * _MOST_DETAILED:
        _draw_dots(painter, places, WARM)
        return
    for index, (x, y) in zip(indices.tolist(), (places - MARKER_RADIUS).round().tolist(), strict=True):
        painter.drawPixmap(QPointF(x, y), _marker(choice_like(layout.things[index]), mapping.ratio))


def draw_grid(painter: QPainter, mapping: ViewMapping, middle: Floats, step: float) -> None:
    """A patch of it round a point, at that point's height."""
    if not step or step < _FINEST_GRID * mapping.metres_per_pixel(middle):
        return
    across = np.arange(-_GRID_REACH, _GRID_REACH + 1.0)
    half = np.sqrt((_GRID_REACH + 0.5) ** 2 - across**2)[:, None] * (-1, 1)
    lines = np.stack(np.broadcast_arrays(across[:, None], 0, half), -1)
    points = np.concatenate([lines, lines[..., ::-1]]) * step + np.round(middle / step) * step * (1, 0, 1)
    points[..., 1] = middle[1]
    ends = mapping.places(points[mapping.is_ahead(points).all(1)]).reshape(-1, 4)
    for colour, drop in ((QColor(0, 0, 0, 50), 1), (QColor(255, 255, 255, 70), 0)):
        painter.setPen(QPen(colour, 1))
        painter.drawLines([QLineF(*row).translated(0, drop) for row in ends.tolist()])


def draw_reading(painter: QPainter, position: QPointF, text: str) -> None:
    """A figure beside the pointer."""
    box = QRectF(position.x() + 16, position.y() + 14, painter.fontMetrics().horizontalAdvance(text) + 12, 20)
    painter.fillRect(box, QColor(WELL))
    painter.setPen(QColor(TEXT))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
