"""The one dialog for models, and for any import of several files or a folder."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from qtpy.QtCore import Qt, QTimer
from qtpy.QtGui import QResizeEvent
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QPlainTextEdit, QProgressBar, QWidget

from tonewright.editor.background import when_done
from tonewright.editor.characters import with_characters_ready
from tonewright.editor.studio import Studio
from tonewright.editor.style import WARNING
from tonewright.editor.transfer.import_reading import close_up
from tonewright.editor.transfer.lineup import Piece
from tonewright.editor.transfer.pack_scale import ScalePicker, side_by_side
from tonewright.editor.widgets.layout import ComboBox, check_box, column, dialog_column, hint, labelled, row
from tonewright.editor.widgets.preview import Preview
from tonewright.exchange.batches import Batch, read_batch, with_batch, with_level, with_own_looks
from tonewright.exchange.packs.planning import PackPlan
from tonewright.exchange.packs.rescaling import pack_scales
from tonewright.exchange.packs.sizing import conversions
from tonewright.projects.errors import TonewrightError, explaining_system_errors
from tonewright.projects.settings.models import Pack
from tonewright.projects.settings.project import Project

_POLL_MS, _STEPS, _LONGEST_NAME = 50, 100, 60


def _counted(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count)


class BatchDialog(QDialog):
    """Reading and placing run on another thread. Once it is accepted, `project` has everything in it."""

    def __init__(self, parent: QWidget, studio: Studio, paths: Sequence[Path], kind: str | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Import {paths[0].name if len(paths) == 1 else f'{len(paths):,} files'}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._before, self._linker = studio.project, studio.document.linker
        self._worker, self._latest, self._stopped = ThreadPoolExecutor(1, "import"), Future[Any](), Event()
        self._share, self._is_wanted = 0.0, False
        self._warnings: list[str] = []  # of reading
        self.batch = Batch()
        self.project: Project | None = None
        self._lay_out(studio)
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._show_progress)
        self._timer.start()
        studio.document.refused.connect(self._warn)
        for ended in (self.accepted, self.rejected):  # `finished` waits for whatever accepting starts
            ended.connect(self._stop)
        self._run(partial(read_batch, self._before, paths, self._linker, kind, progress=self._step), self._take_batch)

    def _lay_out(self, studio: Studio) -> None:
        self.picker, self.preview = picker, preview = ScalePicker(self, studio), Preview(studio)
        self.facts, self.pack_box, self.name = hint("Reading…"), ComboBox(), QLineEdit(maxLength=_LONGEST_NAME)
        self.name.setToolTip("The models of a pack share one scale and their swatches. Name another pack to join it.")
        self.place = check_box("Set them out in the scene", "Otherwise they only join the assets, ready to be placed.")
        self.level = check_box("A whole level", "It arrives as it is laid out, with its lights and its cameras.")
        self.own_colours = check_box("Keep the files' own colours", "Otherwise they follow the theme.")
        self.own_outline = check_box("Keep the sprites' own outlines", "The look adds none to them.")
        self._packs, self._pack_choices = labelled("Show", self.pack_box), QWidget()
        name = labelled("Pack", self.name)
        column(self._pack_choices, self._packs, name, picker.scale_bar, picker.height_bar, self.place, self.level)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setFixedHeight(62)
        self.notes.setStyleSheet(f"color: {WARNING}")
        self.progress = QProgressBar(maximum=0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        self.ok_button = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.cancel_button = buttons.button(QDialogButtonBox.StandardButton.Cancel)
        self.cancel_button.setAutoDefault(False)  # it has the focus at first, and Enter should still import
        self.ok_button.setText("Import")
        self.ok_button.setEnabled(False)
        choices = (self._pack_choices, self.own_colours, self.own_outline)
        body = side_by_side((picker.lineup, picker.rows, preview), (self.facts, *choices))
        dialog_column(self, body, self.notes, row(self.progress, buttons, stretch=None))
        for widget in (*choices, preview, self.notes):
            widget.hide()
        buttons.accepted.connect(self._import)
        buttons.rejected.connect(self.reject)
        picker.changed.connect(lambda: self._change(scale=picker.scale))
        self.pack_box.activated.connect(self._show_plan)
        self.name.editingFinished.connect(self._rename)
        self.place.clicked.connect(lambda is_placed: self._change(is_placed=is_placed))
        self.level.clicked.connect(self._replan)
        self.own_colours.clicked.connect(lambda: picker.show_colours(self._colours()))
        for box in (self.own_colours, self.own_outline):
            box.clicked.connect(self._build)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """It grows downward once the files are read, which on a small screen would hide its buttons."""
        super().resizeEvent(event)
        room, frame = self.screen().availableGeometry(), self.frameGeometry()
        if self.isVisible() and frame.bottom() > room.bottom():
            self.move(self.x(), max(room.bottom() - frame.height(), room.top()))

    def _step(self, share: float) -> None:
        self._share = share
        if self._stopped.is_set():
            raise CancelledError

    def _show_progress(self) -> None:
        if self._share:
            self.progress.setMaximum(_STEPS)
            self.progress.setValue(int(self._share * (_STEPS - 1)))

    def _run(self, work: Callable[[], Any], take: Callable[[Any], None]) -> None:
        """The latest request wins."""
        if not self._stopped.is_set():
            self.project = None
            self._latest.cancel()
            self._latest = self._worker.submit(work)
            when_done(self._latest, self, lambda done: self._take(done, take))

    def _take(self, work: "Future[Any]", take: Callable[[Any], None]) -> None:
        if work is not self._latest:
            return
        try:
            with explaining_system_errors():
                take(work.result())
        except TonewrightError as error:
            self._end_progress()
            self._is_wanted = False
            self.ok_button.setEnabled(False)
            if self.batch == Batch():
                self.facts.setText("Nothing can be imported.")
            self._show_notes(str(error))

    def _end_progress(self) -> None:
        self._timer.stop()
        self.progress.hide()

    def _warn(self, text: str) -> None:
        self._warnings.append(text)

    def _show_notes(self, *more: str) -> None:
        lines = [*(f"{problem}. It is left out." for problem in self.batch.problems), *more, *self._warnings]
        self.notes.setPlainText("\n".join(dict.fromkeys(lines)))
        self.notes.setVisible(bool(lines))

    @property
    def is_reading(self) -> bool:
        return self._timer.isActive()

    @property
    def _plan(self) -> PackPlan:
        return self.batch.packs[self.pack_box.currentIndex()]

    def _take_batch(self, batch: Batch) -> None:
        self.batch, pieces = batch, batch.piece_count
        counts = Counter({"model": pieces, "clip file": len(batch.clip_files)})
        self.facts.setText(_counted(counts + Counter(batch.others.values())))
        self.pack_box.clear()
        self.pack_box.addItems([plan.name for plan in batch.packs])
        has_sprites = "sprite" in batch.others.values()
        shown = {
            self.picker.rows: pieces > 1,
            self.picker.lineup: pieces,
            self.preview: pieces <= 1,
            self._pack_choices: pieces,
            self._packs: len(batch.packs) > 1,
            self.level: pieces == 1,
            self.own_colours: pieces or has_sprites,
            self.own_outline: has_sprites,
        }
        for widget, is_shown in shown.items():
            widget.setVisible(bool(is_shown))
        self.place.setText(f"Set {'it down' if pieces == 1 else 'them out'} in the scene")
        self._pack_choices.setEnabled(True)
        if pieces:
            self._show_plan()
        self._build()

    def _colours(self) -> Pack:
        pack = self._before.packs.get(self._plan.name, Pack()) if self.batch.packs else Pack()
        return pack.model_copy(update={"colours": "exact"}) if self.own_colours.isChecked() else pack

    def _show_plan(self) -> None:
        plan = self._plan
        models = [link.content for link in plan.pieces]
        factors = [plan.plinth_size] if plan.plinth_size else conversions(models, models)
        pieces = [Piece(link.path.stem, link, factor) for link, factor in zip(plan.pieces, factors, strict=True)]
        self.picker.show_pack(pieces, plan.scale, self._colours())
        self.name.setText(plan.name)
        self.place.setChecked(plan.is_placed)
        self.place.setEnabled(not (plan.level and len(plan.pieces) == 1))
        self.level.setChecked(plan.level is not None)

    def _change(self, **choices: Any) -> None:
        self.batch.packs[self.pack_box.currentIndex()] = replace(self._plan, **choices)
        self._build()

    def _rename(self) -> None:
        """Pieces that join a pack take its scale."""
        if not self.batch.packs:
            return
        if (name := self.name.text().strip()) not in ("", self._plan.name):
            scales = pack_scales(self._before) | {plan.name: plan.scale for plan in self.batch.packs}
            self.pack_box.setItemText(self.pack_box.currentIndex(), name)
            self._change(name=name, scale=scales.get(name, self._plan.scale))
            self._show_plan()
        self.name.setText(self._plan.name)

    def _replan(self, is_level: bool) -> None:
        self._pack_choices.setEnabled(False)
        self._run(partial(with_level, self._before, self.batch, is_level), self._take_batch)

    def _build(self) -> None:
        before, linker, batch = self._before, self._linker, replace(self.batch, packs=list(self.batch.packs))
        own = self.own_colours.isChecked(), self.own_outline.isChecked()

        def build() -> tuple[Project, list[str]]:
            notes: list[str] = []
            after = with_own_looks(before, with_batch(before, batch, linker, notes.append), *own)
            return with_characters_ready(before, after), notes

        if self._pack_choices.isEnabled():  # or else a new plan is on its way
            self._run(build, self._take_project)

    def _take_project(self, built: tuple[Project, list[str]]) -> None:
        self.project = project = built[0]
        self._end_progress()
        self._show_notes(*built[1])
        self.ok_button.setEnabled(True)
        if self._is_wanted:
            self._import()
        elif not self.preview.isHidden():
            is_piece = any(plan.is_placed and not plan.level for plan in self.batch.packs) and project.things
            self.preview.show_project(close_up(project) if is_piece else project)

    def _import(self) -> None:
        """A choice that was made a moment ago may still be on its way."""
        if typing := self.focusWidget():
            typing.clearFocus()  # which enters what is half typed; closing would do that too late
        self._rename()
        self._is_wanted = True
        if self.project is not None:
            self.accept()

    def _stop(self) -> None:
        self._stopped.set()
        self._latest = Future()
        self._worker.shutdown(wait=False, cancel_futures=True)
        self.picker.stop()
        self.preview.thumbnails.cancel()
        self.preview.thumbnails.deleteLater()
