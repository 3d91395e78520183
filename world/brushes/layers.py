"""The brushes that blend a layer toward an amount: settings, sprites, and rubbing out."""

from collections.abc import Mapping

import numpy as np

from tonewright.projects.paintmap import FULL
from tonewright.projects.settings.paint import CLEARING, DETAIL, GROUND, LAND, SPRITE_LAYERS, WATER
from tonewright.world.brushes.brush import Touch, amount_for, wanted_value
from tonewright.world.brushes.canvas import Canvas
from tonewright.world.brushes.terrain import Move
from tonewright.world.land import CELL


def _blending(canvas: Canvas, amounts: Mapping[str, float], may_rise: bool = True) -> Move:
    def move(start: Touch, end: Touch) -> None:
        for layer, amount in amounts.items():
            box, cover = canvas.cover(layer, start, end)
            before, share = canvas.before(layer, box), cover[..., None] * canvas.brush.strength
            if layer in (LAND, WATER, GROUND):  # a level or a material is there or not
                share = np.rint(share)
            after = np.rint(before + (amount * FULL - before.astype(float)) * share)
            canvas.write(layer, box, after if may_rise else np.minimum(after, before))

    return move


def painting_setting(canvas: Canvas, _first: Touch) -> Move:
    brush = canvas.brush
    amount = amount_for(canvas.project, brush.parameter, wanted_value(canvas.project, brush))
    return _blending(canvas, {brush.parameter: -amount if brush.inverted else amount})


def scattering(canvas: Canvas, _first: Touch) -> Move:
    if canvas.brush.tool == "erase" and not canvas.brush.sprite:  # the opposite of erasing everything
        return _blending(canvas, {CLEARING: 0})
    return _blending(canvas, {f"sprites.{canvas.brush.sprite or 'oak'}": 1})


def erasing(canvas: Canvas, _first: Touch) -> Move:
    """Takes generated, scattered and placed sprites alike."""
    sprite, paint = canvas.brush.sprite, canvas.project.paint
    sown = {layer: 0 for layer in SPRITE_LAYERS if paint.weight_of(layer)}
    blend = _blending(canvas, {f"sprites.{sprite}": -1} if sprite else {CLEARING: -1, **sown}, may_rise=False)
    rows = [
        (index, t.x, t.z)
        for index, t in enumerate(canvas.project.shown_things)
        if t.is_sprite and sprite in (None, t.kind)
    ]
    index, column, row = np.rint(np.reshape(rows, (-1, 3)) * (1, DETAIL / CELL, DETAIL / CELL)).astype(int).T

    def move(start: Touch, end: Touch) -> None:
        blend(start, end)
        box, cover = canvas.cover(CLEARING, start, end)
        near = (column >= box.left) & (column < box.right) & (row >= box.top) & (row < box.bottom)
        canvas.removed_things.update(index[near][cover[row[near] - box.top, column[near] - box.left] > 0.5].tolist())

    return move


def rubbing_out(canvas: Canvas, _first: Touch) -> Move:
    paint = canvas.project.paint
    return _blending(canvas, {layer: 0 for layer in paint.layers if paint.weight_of(layer)})
