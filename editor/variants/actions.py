"""What can be done to variants, and to the game's frame."""

import re
from collections.abc import Iterator
from functools import partial

from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import ask_name, reporting
from tonewright.editor.frame.commands import Command
from tonewright.editor.studio import Studio
from tonewright.editor.transfer.exporting import Exporting
from tonewright.editor.variants.new_dialog import NewVariantDialog
from tonewright.projects.comparison import VARIANT, with_comparison
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.variants import (
    BASE,
    own_changes,
    with_changes_reverted,
    with_new_variant,
    with_variant_renamed,
    without_variant,
)

_TIMES_OF_DAY = {"Day": 12.0, "Dusk": 17.9, "Night": 23.0}
_RESOLUTIONS = ((320, 180), (384, 216), (480, 270), (640, 360))
_MENU, _FRAME_MENU = "&View/&Variants", "&View/&Game resolution"


class Variants:
    def __init__(self, window: QWidget, studio: Studio, exporting: Exporting) -> None:
        self._window, self._studio, self._document, self._exporting = window, studio, studio.document, exporting
        self._mark()
        studio.document.replaced.connect(self._mark)
        studio.document.renamed.connect(self._mark)

    def _mark(self) -> None:
        """A new variant is offered what was changed since."""
        self._before = self._document.stored

    def choose(self, name: str) -> None:
        self._document.show_variant(name)
        self._mark()

    def add(self) -> None:
        """With a variant on show, the new one starts as a copy of it."""
        document = self._document
        before, edited = (document.stored, document.project) if document.variant else (self._before, document.stored)
        dialog = NewVariantDialog(
            self._window, edited, own_changes(before, edited), f"Variant {len(edited.variants) + 1}"
        )
        if dialog.exec():
            with reporting(self._window, "Cannot add the variant"):
                made = with_new_variant(before, edited, name := dialog.name.text().strip(), dialog.chosen)
                document.store(
                    with_value(document.stored, "variants", made.variants) if document.variant else made, "New variant"
                )
                document.edits_variant = True
                self.choose(name)
        dialog.deleteLater()

    def add_times_of_day(self) -> None:
        stored = self._document.stored
        taken = {name.lower(): name for name in stored.variants}
        new: dict[str, dict[str, object]] = {
            name: {"light.hour": hour} for name, hour in _TIMES_OF_DAY.items() if name.lower() not in taken
        }
        if "Day" in new and stored.theme.preset == "dusk":  # whose water is violet even at noon
            new["Day"]["theme.preset"] = "temperate"
        with reporting(self._window, "Cannot add the variants"):
            project = with_value(stored, "variants", stored.variants | new)
            names = [taken.get(name.lower(), name) for name in _TIMES_OF_DAY]
            # With the base they fill two rows of two.
            self._document.store(
                with_comparison(project, VARIANT, [BASE.capitalize(), *names]), "Add day, dusk and night"
            )
            self._studio.comparing.set_tiled(True)

    def rename(self) -> None:
        document, old = self._document, self._document.variant
        if name := ask_name(self._window, "Rename the variant", old):
            with reporting(self._window, "Cannot rename"):
                document.store(with_variant_renamed(document.stored, old, name), "Rename variant")
                self.choose(name)

    def delete(self) -> None:
        self._document.store(without_variant(self._document.stored, self._document.variant), "Delete variant")
        self._mark()

    def revert(self, paths: list[str]) -> None:
        document = self._document
        document.store(with_changes_reverted(document.stored, document.variant, paths), "Revert to the base")

    def tile(self) -> None:
        stored, comparing = self._document.stored, self._studio.comparing
        is_comparing = VARIANT in (stored.compare.vary, stored.compare.rows)
        if not is_comparing:
            self._document.store(with_comparison(stored, VARIANT, []), "Comparison")
        comparing.set_tiled(not (is_comparing and comparing.is_tiled))

    def export(self) -> None:
        self._exporting.offer({"export.each_variant": True, "export.kind": "picture"})

    def _fix_frame(self, size: tuple[int, int] | None) -> None:
        self._document.edit({"output.game": size}, "Game resolution")

    def _ask_for_frame(self) -> None:
        if text := ask_name(
            self._window, "Game resolution", "{} × {}".format(*self._document.project.output.game or (426, 240))
        ):
            with reporting(self._window, "Cannot set the resolution"):
                if not (found := re.fullmatch(r"(\d{1,9})\D+(\d{1,9})", text)):
                    raise TonewrightError(f"{text!r} should be two whole numbers, such as 426 × 240")
                self._document.apply(
                    with_value(self._document.project, "output.game", (int(found[1]), int(found[2]))), "Game resolution"
                )

    def commands(self) -> Iterator[Command]:
        document = self._document

        def has_any() -> bool:
            return bool(document.stored.variants)

        def is_on_show() -> bool:
            return bool(document.variant)

        def has_frame(*sizes: tuple[int, int] | None) -> bool:
            return document.project.output.game in sizes

        yield Command("variant.new", "&New variant…", _MENU, self.add, ("Ctrl+Shift+N",), "layers-plus")
        yield Command("variant.times", "Add &day, dusk and night", _MENU, self.add_times_of_day, (), "theme-light-dark")
        yield Command("variant.rename", "&Rename variant…", _MENU, self.rename, is_enabled=is_on_show)
        yield Command("variant.delete", "De&lete variant", _MENU, self.delete, is_enabled=is_on_show)
        yield Command("variant.tile", "Variants &side by side", _MENU, self.tile, starts_group=True, is_enabled=has_any)
        yield Command("variant.export", "&Export every variant…", _MENU, self.export, is_enabled=has_any)
        for size in (None, *_RESOLUTIONS):
            title = "{} × {}".format(*size) if size else "&Fill the window"
            yield Command(
                f"frame.{size and size[0]}",
                title,
                _FRAME_MENU,
                partial(self._fix_frame, size),
                is_checked=partial(has_frame, size),
            )
        yield Command(
            "frame.other",
            "&Other…",
            _FRAME_MENU,
            self._ask_for_frame,
            is_checked=lambda: not has_frame(None, *_RESOLUTIONS),
        )
