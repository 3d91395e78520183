"""Drives each brush with the mouse, and checks where it landed."""

import numpy as np
from qtpy.QtCore import QPoint

import tonewright
from tonewright.editor.tools.toolbox import TOOLS
from tonewright.projects.settings.paint import detail_of
from tonewright.world.land.grid import CELL

QUIET = {"terrain.cells": 48, "light.shadows": 0, "light.rays.strength": 0, "light.clouds.cover": 0, "birds.count": 0}
BRUSHES = [name for name, kind in TOOLS.items() if "size" in kind.options and name != "rub_out"]


def painted_middle(paint, earlier):
    name = next(iter(paint.layers))
    box = paint.map_of(name).box
    rows, columns = np.nonzero((paint.map_of(name).read(box) != earlier.map_of(name).read(box)).any(-1))
    return (
        (np.array([columns.mean() + box.left, rows.mean() + box.top]) + 0.5 * (name == "ground"))
        * CELL
        / detail_of(name)
    )


def check_brush(editor, tool, yaw, zoom):
    """Aims at known ground, found from the frame's own projection and not by the picking under test."""
    spot = {"drain": (1.4, 2.8), "erase": (12.6, 9.8)}.get(tool, (-12.6, -7.0))
    view = {
        "camera.yaw": yaw,
        "camera.pitch": 55,
        "camera.texels_per_metre": zoom,
        "camera.target": (spot[0] + 3, 4, spot[1] - 2),
    }
    editor.document.edit(QUIET | view | {"paint": {}}, "View")
    if tool == "smooth":
        editor.document.apply(tonewright.paint(editor.project, "raise", [spot], size=2, strength=0.25), "A bump")
    before, project = editor.frame(), editor.project
    land, ratio = editor.studio.worlds.newest(project).land, editor.viewport.devicePixelRatioF()
    pixel = editor.viewport.framing().pixel_of(np.array([spot[0], land.surface_at(*np.array(spot)), spot[1]]))
    point = QPoint(*np.rint(pixel / ratio).astype(int).tolist())

    editor.press(TOOLS[tool].key)
    editor.studio.toolbox.set(size=6, strength=1 if tool != "raise" else 0.25, level=9)
    editor.drag(editor.viewport, point - QPoint(1, 0), point + QPoint(1, 0))
    assert np.hypot(*(painted_middle(editor.project.paint, project.paint) - spot)) < 1.05, (
        tool,
        yaw,
        zoom,
    )
    editor.press("H")
    rows, columns = np.nonzero((editor.frame() != before).any(-1))
    assert len(rows), (tool, yaw, zoom)
    metre = editor.viewport.framing().pixels_per_metre
    assert np.hypot(columns - pixel[0], rows - pixel[1]).min() < 1.5 * metre, (tool, yaw, zoom)
    assert abs(np.median(columns) - pixel[0]) < 4 * metre, (tool, yaw, zoom)

    editor.press("Ctrl+Z")
    assert editor.project == project and np.array_equal(editor.frame(), before)
