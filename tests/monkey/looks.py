"""What the monkey does to the project as a whole: variants, matches and sheets, and finding its way about."""

from qtpy.QtCore import Qt
from qtpy.QtTest import QTest

from monkey.hands import TEXTS, Hands
from tonewright.editor.frame.workspaces import BUILD, SHEETS, WORKSPACES
from tonewright.editor.search.entries import all_entries
from tonewright.editor.widgets.colour.reference_view import ReferenceView
from tonewright.render.measuring.rematching import is_matched

AVOIDED = ("quit", "new.", "open")  # commands that end the run, or bring a large project
_Key = Qt.Key


class Looks(Hands):
    def _do_variant(self):
        variants, luck = self.document.stored.variants, self.random.random()
        if luck < 0.12 or not variants:
            self._command(self.random.choice(("variant.new", "variant.new", "variant.times")))
        elif luck < 0.22:
            self._command(f"variant.{self.random.choice(('rename', 'delete', 'tile', 'export'))}")
        elif luck < 0.55:
            tabs = self.window.variant_bar.tabs
            self._say(index := self.random.randrange(tabs.count()))
            self._drag(tabs, [tabs.tabRect(index).center()])
        else:
            self._work_within(self.window.variant_bar)

    def _do_match(self):
        references, luck = self.window.references, self.random.random()
        if luck < 0.08 or references.goal is None:
            self._command("measure")
        elif luck < 0.15 or (references.screenshot and not is_matched(self.document.project)):
            self._work(self._panel("Match").match_button)
        elif luck < 0.45:
            self._work(self._panel("Match").findChild(ReferenceView))
        else:
            self._work_within(self._panel("Match"))

    def _do_sheets(self):
        if self.window.docks.workspace != SHEETS:
            self._command(f"workspace.{SHEETS}")
        elif self._chance(0.05):
            self._command(f"workspace.{BUILD}")
        else:
            page = self.window.centre.shown
            self._work_within(self.random.choice((page, page, page.clips, page.options, page.player)))
            if self._chance(0.5):
                self._wait_until(lambda: not page.drawer.is_busy)  # or the next action would cancel every drawing

    def _do_workspace(self):
        if self._chance(0.05):  # wide enough for panels on both sides, or back again
            self.window.resize(1900 if self.window.width() < 1900 else 660, 400)
        else:
            self._command(self.random.choice([*(f"workspace.{name}" for name in WORKSPACES), "start_page"]))

    def _do_search(self):
        """Types part of a label, goes to one of the first results, and may then change it by keyboard."""
        window, box = self.window, self.window.search
        entry = self.random.choice(all_entries(window.menus, window.docks, window.presets, window.reaching))
        text = self.random.choice((entry.label, entry.label[:4], entry.name, self.random.choice(TEXTS)))
        self._command("search")
        self._say(repr(text))
        box.insert(text)
        if not box.results.isVisible():
            return
        for _ in range(self.random.choice((0, 0, 1, 3))):
            QTest.keyClick(box.results, _Key.Key_Down)
        found = box.found[max(box.results.currentIndex().row(), 0)]
        self._say(found.name or found.label)
        if found.name.startswith(AVOIDED) or self._chance(0.1):
            QTest.keyClick(box.results, _Key.Key_Escape)
            return
        self.reached["search: gone to a result"] += found.is_enabled
        QTest.keyClick(box.results, _Key.Key_Return)

    def _do_type(self):
        """Keys for whatever has the focus, such as a field that a search has led to."""
        key = self.random.choice((_Key.Key_Up, _Key.Key_Down, _Key.Key_Tab, _Key.Key_Space, _Key.Key_Backspace))
        if widget := self.window.focusWidget():
            self._say(f"{key.name} in {type(widget).__name__}({widget.objectName() or widget.accessibleName()})")
            QTest.keyClick(widget, key)
