"""The Export dialog: a kind, its choices, and a preview."""

from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import replace

from qtpy.QtCore import Qt, Signal
from qtpy.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QSlider, QWidget

from tonewright.editor.background import when_done
from tonewright.editor.studio import Studio
from tonewright.editor.viewport.renderer_proxy import RendererProxy
from tonewright.editor.widgets.forms.draft_form import DraftForm
from tonewright.editor.widgets.forms.size_box import SizeBox
from tonewright.editor.widgets.layout import column, dialog_column, hint, row
from tonewright.editor.widgets.preview import Preview
from tonewright.exchange.exports.job import Draw, ExportJob
from tonewright.exchange.exports.kinds import EXPORTERS, can_be_for_each_variant
from tonewright.exchange.exports.previews import ExportPreview, export_preview
from tonewright.exchange.exports.sheets import subjects
from tonewright.projects.edits import value_at, with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.schema import Keys, children
from tonewright.projects.settings.project import Project
from tonewright.world.build import WorldBuilder

_KINDS = list(EXPORTERS)
_FRAMED = ("picture", "animation")
_SCRUB_STEPS = 100


def _option_keys(kind: str, has_variants: bool) -> list[Keys]:
    each: list[Keys] = [("export", "each_variant")] * (has_variants and can_be_for_each_variant(kind))
    if kind not in (*_FRAMED, "sheet"):
        return each
    shared = ("scale", "native", "transparent") if kind in _FRAMED else ("scale",)
    own = children(("export", kind))
    return [*each, *(("export", name) for name in shared), *(spec.keys for spec in own)]


class ExportDialog(QDialog):
    """`draft` is the project with the choices made so far."""

    export_asked = Signal()
    copy_asked = Signal()

    def __init__(
        self,
        parent: QWidget,
        studio: Studio,
        job_for: Callable[[Project, Draw], ExportJob],
        changes: Mapping[str, object],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.draft, self._job_for = with_values(studio.project, changes), job_for
        self._renderer = RendererProxy(studio)
        self._builder = WorldBuilder()
        self._worker = ThreadPoolExecutor(1, "preview")
        self._latest = Future[ExportPreview]()

        self.kinds = QListWidget()
        self.kinds.setFixedWidth(116)
        self.kinds.setStyleSheet("QListWidget::item { padding: 5px }")
        self.kinds.addItems([each.label for each in EXPORTERS.values()])
        self.preview = Preview(studio)
        self.caption = hint("")
        self._help = hint("")
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setMaximum(_SCRUB_STEPS)
        self.scrubber.setToolTip("Look through what will be exported")
        self.size_box = SizeBox((self.draft.output.width, self.draft.output.height), studio.viewport.pixel_size)
        self.options = DraftForm({})
        pictures = QWidget()
        side = QWidget()
        side.setFixedWidth(298)
        pictures.setMinimumHeight(self.preview.height() + 64)
        column(pictures, self.preview, self.scrubber, self.caption).addStretch(1)
        self._side = column(side, self._help, self.size_box, self.options)
        self._side.addStretch(1)
        self._side.setContentsMargins(8, 0, 0, 0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy_button = buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.export_button = buttons.addButton("&Export…", QDialogButtonBox.ButtonRole.ActionRole)
        dialog_column(self, row(self.kinds, pictures, side, stretch=1), buttons)
        self.export_button.setDefault(True)

        buttons.rejected.connect(self.reject)
        self.export_button.clicked.connect(self.export_asked)
        self.copy_button.clicked.connect(self.copy_asked)
        self.finished.connect(self._stop)
        self.scrubber.valueChanged.connect(self._update_preview)
        self.size_box.edited.connect(
            lambda width, height: self._change({"output.width": width, "output.height": height})
        )
        self.kinds.currentRowChanged.connect(self._choose)
        self.kinds.setCurrentRow(_KINDS.index(self.draft.export.kind))

    def _choose(self, index: int) -> None:
        kind = _KINDS[index]
        if not (self.draft.variants and can_be_for_each_variant(kind)):
            self.draft = with_values(self.draft, {"export.each_variant": False})
        more = " Clips are chosen and watched in the Sheets workspace." * (kind in ("sheet", "sheets"))
        self._help.setText(EXPORTERS[kind].help + more)
        self.size_box.setVisible(kind in _FRAMED)
        self.copy_button.setVisible(kind == "picture")
        form = DraftForm(
            {keys: value_at(self.draft, keys) for keys in _option_keys(kind, bool(self.draft.variants))},
            {("export", "sheet", "subject"): list(subjects(self.draft))},
        )
        form.edited.connect(lambda keys, value: self._change({".".join(keys): value}))
        self._side.replaceWidget(self.options, form)
        self.options.hide()
        self.options.deleteLater()
        self.options = form
        self.preview.show_text("Drawing…")
        self._change({"export.kind": kind})

    def _change(self, changes: dict[str, object]) -> None:
        self.draft = with_values(self.draft, changes)
        settings = self.draft.export
        is_several = settings.kind == "picture" and settings.picture.each != "view"
        self.scrubber.setVisible(settings.kind == "animation" or is_several)
        self._update_preview()

    def _update_preview(self) -> None:
        job = replace(self._job_for(self.draft, self._renderer.draw), builder=self._builder)
        self._latest.cancel()
        self._latest = self._worker.submit(export_preview, job, self.scrubber.value() / _SCRUB_STEPS)
        when_done(self._latest, self, self._show)

    def _show(self, work: "Future[ExportPreview]") -> None:
        if self._latest.cancelled() or isinstance(work.exception(), CancelledError):
            return
        try:
            self.preview.show_pixels(work.result().pixels)
            self.caption.setText(work.result().caption)
        except TonewrightError as error:
            self.preview.show_text(str(error))
            self.caption.clear()

    def _stop(self) -> None:
        self._latest = Future()
        self._latest.cancel()
        self._renderer.close()
        self._worker.shutdown(cancel_futures=True)
        self.preview.thumbnails.deleteLater()
