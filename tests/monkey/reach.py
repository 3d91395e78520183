"""Counts what the monkey's actions achieve in each tool. Many a click changes nothing."""

from collections import Counter

from tonewright.projects.settings.things import Thing


def _of_things(*starts):
    names = [name for name in Thing.model_fields if name.startswith(starts)]
    plain = [getattr(Thing(), name) for name in names]

    def read(project):
        return [own for thing in project.things if (own := [getattr(thing, name) for name in names]) != plain]

    return read


_EDITS = {
    "building: things added or removed": lambda project: len(project.things),
    "building: things placed, moved or resized": _of_things(
        "x", "z", "lift", "turn", "tilt", "roll", "size", "stretch"
    ),
    "building: things named, grouped, hidden or locked": _of_things("name", "group", "hidden", "locked"),
    "building: swatches changed": lambda project: (project.packs, _of_things("swatches")(project)),
    "lamps: edits": _of_things("light"),
    "clips: edits": _of_things("clip", "walk_clip", "in_place", "attachments", "path"),
    "sheets: edits": lambda project: (project.export.unsaved_sheet, project.export.sheets),
    "variants: edits": lambda project: project.variants,
    "painting: strokes": lambda project: project.paint,
}
_EVENTS = (
    "sheets: drawn",
    "variants: shown",
    "workspaces: arranged",
    "search: gone to a result",
    "matching: matches made",
    "files: opened",
    "files: imported",
    "files: exported",
)


class Reach(Counter):
    def watch(self, window):
        self.update(dict.fromkeys((*_EDITS, *_EVENTS), 0))
        self._document, self._change, self._variant = window.studio.document, None, ""
        self._document.changed.connect(self._count_change)
        self._document.replaced.connect(lambda: self.update(["files: opened"]))
        window.docks.switched.connect(lambda: self.update(["workspaces: arranged"]))
        window.centre.page("Sheets").drawer.drawn.connect(lambda _: self.update(["sheets: drawn"]))
        window.studio.announced.connect(self._count_announcement)

    def _count_announcement(self, text):
        self["files: exported"] += text.startswith("Exported")

    def _count_change(self):
        """Only a new step counts, and not one that is undone or redone."""
        variant, change = self._document.variant, next(reversed(self._document.history.steps), None)
        self["variants: shown"] += variant not in ("", self._variant)
        if change and change is not self._change and not self._document.history.canRedo():
            self.update(name for name, read in _EDITS.items() if read(change.before) != read(change.after))
            self["matching: matches made"] += change.label.startswith("Match")
            self["files: imported"] += change.label.startswith("Import")
        self._variant, self._change = variant, change
