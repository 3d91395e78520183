"""The brushes that blend a layer toward an amount: settings, sprites, and rubbing out."""

from collections.abc import Mapping

import numpy as np

from tonewright.projects.errors import SettingError
from tonewright.projects.limits import MAX_THINGS
from tonewright.projects.paintmap import FULL
from tonewright.projects.settings.paint import CLEARING, DETAIL, GROUND, LAND, SPRITE_LAYERS, WATER
from tonewright.projects.settings.things import Thing
from tonewright.world.brushes.brush import StrokePoint, amount_for, wanted_value
from tonewright.world.brushes.canvas import Canvas
from tonewright.world.brushes.terrain import Move
from tonewright.world.land.grid import CELL
from tonewright.world.noise import stream
from tonewright.world.scene.models import prop_extent
from tonewright.world.scene.siting import room_finder
from tonewright.world.sprites.scatter import jittered_grid


def _blending(canvas: Canvas, amounts: Mapping[str, float], may_rise: bool = True) -> Move:
    def move(start: StrokePoint, end: StrokePoint) -> None:
        for layer, amount in amounts.items():
            box, cover = canvas.cover(layer, start, end)
            before = canvas.before(layer, box)
            share = cover[..., None] * canvas.brush.strength
            if layer in (LAND, WATER, GROUND):  # a level or a material is there or not
                share = np.rint(share)
            after = np.rint(before + (amount * FULL - before.astype(float)) * share)
            canvas.write(layer, box, after if may_rise else np.minimum(after, before))

    return move


def painting_setting(canvas: Canvas, _first: StrokePoint) -> Move:
    brush = canvas.brush
    amount = amount_for(canvas.project, brush.parameter, wanted_value(canvas.project, brush))
    return _blending(canvas, {brush.parameter: -amount if brush.inverted else amount})


def _scattering_models(canvas: Canvas) -> Move:
    """Scatters a model. Each copy is a placed thing, so that it can be moved afterwards."""
    name, project = canvas.brush.model, canvas.project
    if name not in project.models:
        raise SettingError(f"model: {name!r} is not one of the project's models")
    radius = prop_extent(project.models, Thing(kind="model", model=name))[0]
    spacing = max(2.6 * radius, 1)
    taken = {(thing.x, thing.z) for thing in project.things}
    room_at = room_finder(project, canvas.world.land)

    def move(start: StrokePoint, end: StrokePoint) -> None:
        box, cover = canvas.cover(CLEARING, start, end)
        if box.is_empty:
            return
        low, high = (
            np.array(corner) * CELL / DETAIL for corner in ((box.left, box.top), (box.right - 1, box.bottom - 1))
        )
        x, z, chance, size, turn = jittered_grid(stream(0, name), spacing, low, high)
        pressed = cover[
            np.rint(z * DETAIL / CELL).astype(int) - box.top, np.rint(x * DETAIL / CELL).astype(int) - box.left
        ]
        chosen = (chance < pressed * canvas.brush.strength) & ~canvas.world.land.is_wet_at(x, z)
        chosen &= canvas.world.land.contains(x, z)
        chosen[chosen] = room_at(x[chosen], z[chosen]) >= radius
        for row in np.stack([x, z, 0.8 + 0.4 * size, 360 * turn], 1)[chosen].round(2).tolist():
            if (row[0], row[1]) not in taken and len(taken) < MAX_THINGS:
                taken.add((row[0], row[1]))
                canvas.added_things.append(
                    {"kind": "model", "model": name, **dict(zip(("x", "z", "size", "turn"), row, strict=True))}
                )

    return move


def scattering(canvas: Canvas, _first: StrokePoint) -> Move:
    if canvas.brush.model:
        return _scattering_models(canvas)
    if canvas.brush.tool == "erase" and not canvas.brush.sprite:  # the opposite of erasing everything
        return _blending(canvas, {CLEARING: 0})
    return _blending(canvas, {f"sprites.{canvas.brush.sprite or 'oak'}": 1})


def erasing(canvas: Canvas, _first: StrokePoint) -> Move:
    """Erases generated, scattered and placed sprites alike."""
    model, paint = canvas.brush.model, canvas.project.paint
    sprite = None if model else canvas.brush.sprite
    sown = {layer: 0 for layer in SPRITE_LAYERS if paint.weight_of(layer)}
    if model or canvas.generated.is_absent:
        amounts = {}
    elif sprite:
        amounts = {f"sprites.{sprite}": -1}
    else:
        amounts = {CLEARING: -1, **sown}
    blend = _blending(canvas, amounts, may_rise=False)
    rows = [
        (index, t.x, t.z)
        for index, t in enumerate(canvas.project.shown_things)
        if (t.model == model if model else t.is_sprite and sprite in (None, t.kind))
    ]
    index, column, row = np.rint(np.reshape(rows, (-1, 3)) * (1, DETAIL / CELL, DETAIL / CELL)).astype(int).T

    def move(start: StrokePoint, end: StrokePoint) -> None:
        blend(start, end)
        box, cover = canvas.cover(CLEARING, start, end)
        near = (column >= box.left) & (column < box.right) & (row >= box.top) & (row < box.bottom)
        canvas.removed_things.update(index[near][cover[row[near] - box.top, column[near] - box.left] > 0.5].tolist())

    return move


def rubbing_out(canvas: Canvas, _first: StrokePoint) -> Move:
    paint = canvas.project.paint
    return _blending(canvas, {layer: 0 for layer in paint.layers if paint.weight_of(layer)})
