"""The Presets panel: each preset as a thumbnail of this project."""

from functools import partial
from pathlib import Path

from qtpy.QtCore import QPoint, QSize, Qt, QTimer
from qtpy.QtGui import QColor, QHideEvent, QIcon, QPixmap, QShowEvent
from qtpy.QtWidgets import QListView, QListWidget, QListWidgetItem, QMenu, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.storage.presets import Presets
from tonewright.editor.studio import Studio
from tonewright.editor.style import WELL
from tonewright.editor.viewport.thumbnails import Thumbnails
from tonewright.editor.widgets.layout import column, row, tool_button
from tonewright.projects.errors import TonewrightError
from tonewright.projects.presets import built_in_presets, read_preset, user_preset_files, with_preset

_THUMBNAIL = QSize(136, 96)
_SETTLE_MS = 700


class PresetsPanel(QWidget):
    def __init__(self, studio: Studio, presets: Presets) -> None:
        super().__init__()
        self._studio, self._presets = studio, presets
        self._sources: list[str | Path] = []
        self._thumbnail_projects: dict[int, object] = {}
        self.thumbnails = Thumbnails(studio, _THUMBNAIL)
        self.shelf = QListWidget()
        self.shelf.setViewMode(QListView.ViewMode.IconMode)
        self.shelf.setMovement(QListView.Movement.Static)
        self.shelf.setResizeMode(QListView.ResizeMode.Adjust)
        self.shelf.setIconSize(_THUMBNAIL)
        self.shelf.setGridSize(_THUMBNAIL + QSize(6, 22))
        self.shelf.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.shelf.setStyleSheet("QListWidget { background: transparent }")
        self.shelf.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.keep_button = tool_button("plus", "Save the current look among your presets", presets.keep, "Save…")
        export = tool_button("export", "Write a preset to a file", presets.export, "Export…")
        apply = tool_button("import", "Apply a preset file", presets.choose_and_apply, "From file…")
        column(self, self.shelf, row(self.keep_button, export, apply, stretch=None), margin=8)

        self._refresh_timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._refresh_timer.timeout.connect(self.refresh)
        studio.document.changed.connect(self._refresh_timer.start)
        studio.document.replaced.connect(self.shelf.clearSelection)
        self._last_view = self._view()
        studio.viewport.measured.connect(self._follow_view)
        presets.list_changed.connect(self.refresh)
        self.shelf.itemClicked.connect(lambda item: presets.apply(self._sources[self.shelf.row(item)]))
        self.shelf.customContextMenuRequested.connect(self._show_menu)

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.thumbnails.cancel()

    def _show_menu(self, position: QPoint) -> None:
        item = self.shelf.itemAt(position)
        if item and isinstance(source := self._sources[self.shelf.row(item)], Path):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction("Delete…", partial(self._presets.delete, source))
            menu.popup(self.shelf.mapToGlobal(position))

    def _list(self, sources: list[str | Path]) -> None:
        self.thumbnails.cancel()
        self.shelf.clear()
        self._sources = sources
        self._thumbnail_projects = {}
        blank = QPixmap(_THUMBNAIL)
        blank.fill(QColor(WELL))
        for _ in sources:
            QListWidgetItem(QIcon(blank), "", self.shelf).setSizeHint(self.shelf.gridSize())

    def refresh(self) -> None:
        if not self.isVisible():
            return
        sources: list[str | Path] = [*built_in_presets(), *user_preset_files()]
        if self._sources != sources:
            added = [source for source in sources if source not in self._sources and self._sources]
            self._list(sources)
            if added:
                self.shelf.setCurrentRow(sources.index(added[0]))
        for index, source in enumerate(self._sources):
            item = self.shelf.item(index)
            try:
                preset = read_preset(source)
                applied = with_preset(self._studio.project, preset)
            except TonewrightError as error:
                item.setText(f"⚠ {Path(source).name}")
                item.setToolTip(tooltip(str(error)))
                continue
            name = preset.name if isinstance(source, Path) else preset.name.capitalize()
            about = preset.description
            scene_note = "\nIt holds a whole scene, and asks before replacing yours." if preset.holds_scene else ""
            item.setText(f"Scene: {name}" if preset.holds_scene else name)
            item.setToolTip(tooltip((about or preset.source) + scene_note))
            # Unused themes don't show.
            seen = applied.model_copy(update={"themes": {"": applied.themes_shown}}), self._view()
            if self._thumbnail_projects.get(index) != seen:
                self.thumbnails.want(index, applied, partial(self._show, index, seen))

    def _view(self) -> object:
        viewport = self._studio.viewport
        return viewport.pixel_size, viewport.renderer_in_use

    def _follow_view(self) -> None:
        if self._last_view != (view := self._view()):
            self._last_view = view
            self._refresh_timer.start()

    def _show(self, index: int, seen: object, picture: QPixmap) -> None:
        self._thumbnail_projects[index] = seen
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # or Qt would tint it
        self.shelf.item(index).setIcon(icon)
