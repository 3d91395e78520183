"""A pack's swatches, each as the ramp that it is drawn with."""

from dataclasses import replace

import numpy as np
from qtpy.QtGui import QColor

from tonewright.editor.studio import Studio
from tonewright.editor.swatch_edits import SwatchTarget
from tonewright.editor.widgets.colour.picking import own_palette
from tonewright.editor.widgets.colour.ramp_controls import ramp_steps
from tonewright.editor.widgets.colour.ramp_strip import RampStrips
from tonewright.editor.widgets.images import to_colour
from tonewright.projects.settings.theme import MAX_STEPS
from tonewright.world.arrays import Bytes
from tonewright.world.colour.colouring import TONES, ThemeTones, fitted_table
from tonewright.world.colour.daylight import hour_grade
from tonewright.world.colour.grown import ThemeGrade, grown_ramps, own_tones, reined_in
from tonewright.world.colour.ramps import LOWEST_TONE
from tonewright.world.colour.spaces import from_hex, to_bytes, to_hex
from tonewright.world.scene.packs import PLAIN_PACK, Swatches

_STEPS = np.arange(MAX_STEPS)


class SwatchStrips(RampStrips):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._shown: object = None
        self.colour, self.share = QColor(), 0.0  # of the chosen swatch

    def _grown(self, codes: list[str]) -> Bytes:
        project = self._studio.project
        ramps = grown_ramps(np.array([*map(from_hex, codes)]), ThemeGrade.of(project.active_theme))
        if (palette := own_palette(self._studio)) is None:
            return to_bytes(ramps[:, _STEPS - LOWEST_TONE])
        tones = ThemeTones.of(project.active_theme, project.seed)
        return fitted_table(ramps, [{}] * len(ramps), tones, hour_grade(12), palette)[:, np.isin(TONES, _STEPS)]

    def show_swatches(self, swatches: Swatches, chosen: SwatchTarget) -> None:
        project = self._studio.project
        targets = [replace(chosen, name=name) for name in swatches.names]
        styles, changes = [each.style(project) for each in targets], [each.changes(project) for each in targets]
        is_exact = project.packs.get(chosen.pack, PLAIN_PACK).colours == "exact"
        fitted = None if own_palette(self._studio) is None else self._studio.colouring
        look = (project.active_theme, project.ramps, project.seed, fitted)
        if self._shown == (showing := (swatches, chosen.name, styles, changes, is_exact, look)):
            return
        self._shown = showing
        self.list_names(swatches.names)
        sources = swatches.sources if is_exact else to_bytes(reined_in(swatches.sources / 255))
        codes = [style.colour or to_hex(source) for style, source in zip(styles, sources, strict=True)]
        named, grown = ramp_steps(project), self._grown(codes)
        for index, (name, strip) in enumerate(self.by_name.items()):
            style, steps = styles[index], grown[index]
            if style.ramp:
                steps = fitted.tone(style.ramp, _STEPS.astype(float)) if fitted else named[style.ramp]
            elif is_exact and not style.colour:
                steps = sources[index, None]
            strip.set_label(name, f"{name}: {swatches.shares[index]:.0%} of the pack's surface")
            strip.colours, strip.is_marked = [*map(to_colour, steps)], bool(changes[index])
            strip.step = min(int(own_tones(from_hex(codes[index]))), len(steps) - 1) if name == chosen.name else None
            strip.update()
        self.fit_labels()
        index = swatches.names.index(chosen.name)
        self.colour, self.share = QColor(codes[index]), float(swatches.shares[index])
