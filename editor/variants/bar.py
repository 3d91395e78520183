"""The bar over the view, in a project that has variants."""

from functools import partial

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QMenu, QTabBar, QToolBar, QToolButton

from tonewright.editor.dialogs import menu_text, tooltip
from tonewright.editor.studio import Studio
from tonewright.editor.style import icon
from tonewright.editor.variants.actions import Variants
from tonewright.editor.variants.wording import change_text
from tonewright.editor.widgets.layout import Segments, plain_label, row, tool_button

_MOST_LISTED = 40


class VariantBar(QToolBar):
    def __init__(self, studio: Studio, variants: Variants) -> None:
        super().__init__("Variants", movable=False)
        self.setObjectName("variants")
        self.toggleViewAction().setVisible(False)
        self._document, self._variants, self._names = studio.document, variants, [""]
        self.is_wanted = True
        self.tabs = QTabBar(drawBase=False, expanding=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.addTab("Base")
        self.target = Segments(
            (
                "This variant",
                "Settings that you change go into this variant. Where things stand, paint and the camera are shared.",
            ),
            (
                "The base",
                "Settings that you change go into the base, and so into every variant that leaves them alone.",
            ),
        )
        self.changes = tool_button(
            "format-list-checks", "See what it changes, and revert any of it", lambda: None, "Changes"
        )
        self.changes.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.changes.setMenu(menu := QMenu(self.changes))
        self.new_button = tool_button("plus", "Make a variant from what you have just changed", variants.add, "New")
        self.tile_button = tool_button("view-grid-outline", "Show every variant at once", variants.tile, "Side by side")
        self.export_button = tool_button("export", "Export once for each variant", variants.export, "Export all…")
        self._own = row(plain_label(" Edits go to "), self.target, self.changes, stretch=None)
        self.addWidget(row(self.tabs, self.new_button, self._own, self.tile_button, self.export_button))
        menu.aboutToShow.connect(self._list_changes)
        self.tabs.tabBarClicked.connect(lambda index: variants.choose(self._names[index]) if index >= 0 else None)
        self.tabs.tabBarDoubleClicked.connect(lambda index: variants.rename() if index > 0 else None)
        self.target.chosen.connect(self._choose_target)
        studio.document.changed.connect(self.refresh)

    def _choose_target(self, index: int) -> None:
        self._document.edits_variant = index == 0

    def refresh(self) -> None:
        document = self._document
        self.setVisible(self.is_wanted and bool(document.stored.variants))
        if self._names != (names := ["", *document.stored.variants]):
            self._names = names
            while self.tabs.count() > 1:
                self.tabs.removeTab(1)
            for name in names[1:]:
                self.tabs.setTabToolTip(self.tabs.addTab(menu_text(name)), tooltip(name))
        self.tabs.setCurrentIndex(names.index(document.variant))
        self._own.setVisible(bool(document.variant))
        if document.variant:
            count = len(document.stored.variants[document.variant])
            self.target.show_choice(not document.edits_variant)
            self.changes.setText(f"{'⚠ ' * bool(document.problems)}{count} change{'s' * (count != 1)}")

    def _list_changes(self) -> None:
        document, menu = self._document, self.changes.menu()
        own = document.stored.variants[document.variant]
        menu.clear()
        menu.addAction("Click one to revert it" if own else "It changes nothing yet").setEnabled(False)
        for path, value in list(own.items())[:_MOST_LISTED]:
            text = (
                f"⚠ {document.problems[path]}"
                if path in document.problems
                else change_text(document.project, path, value)
            )
            menu.addAction(icon("undo"), menu_text(text), partial(self._variants.revert, [path]))
        menu.addSeparator()
        menu.addAction(f"Revert all {len(own)}", partial(self._variants.revert, list(own))).setEnabled(bool(own))
        menu.addAction("Rename…", self._variants.rename)
        menu.addAction("Delete this variant", self._variants.delete)
