"""The sheet set-up that is being worked on, and edits to it."""

from collections.abc import Mapping

from qtpy.QtCore import QObject, Signal

from tonewright.editor.characters import asset_of, first_clips
from tonewright.editor.document import Document
from tonewright.editor.widgets.lists.tick_list import with_ticks
from tonewright.exchange.exports.sheets.subject import subjects
from tonewright.projects.schema import describe
from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.sheets import ALL_CLIPS, UNSAVED, ClipCut, SheetSetup, key_of
from tonewright.world.animation.clips import Clips, clip_named, clips_of, node_named
from tonewright.world.assets.asset import Asset


def _own_name(clips: Clips, name: str) -> str:
    """As the model spells it, if it has such a clip."""
    return clip.name if (clip := clip_named(clips, name)) else name


class Setups(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self.document = document
        self._names = list(self.saved)
        self.name = next(iter(self._names), "")  # empty for the one that has not been saved
        document.changed.connect(self._follow)

    @property
    def saved(self) -> dict[str, SheetSetup]:
        return self.document.project.export.sheets

    @property
    def _stored(self) -> SheetSetup:
        return self.saved.get(self.name) or self.document.project.export.unsaved_sheet

    @property
    def _is_untouched(self) -> bool:
        setup = self._stored
        return not (
            self.name or setup.subject or setup.clips or setup.hidden or setup.shown or setup.eyes or setup.bones
        )

    @property
    def assumed(self) -> dict[str, object]:
        """What is on show but may not be in the project yet. It goes in with the first change, or export."""
        return {"subject": self.subject} | ({"clips": tuple(first_clips(self.clips))} if self._is_untouched else {})

    @property
    def setup(self) -> SheetSetup:
        return self._stored.model_copy(update=self.assumed)

    @property
    def key(self) -> str:
        return f"export.sheets.{self.name}" if self.name else UNSAVED

    @property
    def subject(self) -> str:
        """A set-up that has not been touched starts on a character, if the project has one."""
        project, setup = self.document.project, self._stored
        names, wanted = list(subjects(project)), setup.subject
        if self._is_untouched:
            assets = {name: asset_of(project.models.get(name)) for name in names}
            return max(
                names,
                key=lambda name: (
                    (bool(asset.skins), len(asset.clips)) if (asset := assets[name]) and asset.clips else ()
                ),
            )
        return next((each for each in names if wanted.lower() in ("", each.lower()) and wanted not in names), wanted)

    @property
    def model(self) -> ModelSettings | None:
        return self.document.project.models.get(self.subject)

    @property
    def asset(self) -> Asset | None:
        return asset_of(self.model)

    @property
    def clips(self) -> Clips:
        return clips_of(model) if (model := self.model) else {}

    @property
    def ticked(self) -> list[str]:
        clips = self.clips
        groups = (
            clips if name.lower() == ALL_CLIPS and name not in clips else [_own_name(clips, name)]
            for name in self.setup.clips
        )
        return list(dict.fromkeys(name for group in groups for name in group))

    @property
    def cuts(self) -> dict[str, ClipCut]:
        clips = self.clips
        return {_own_name(clips, name): cut for name, cut in self.setup.cuts.items()}

    def _follow(self) -> None:
        """Shows a set-up that has just appeared, as by saving, renaming or undoing."""
        new = [name for name in self.saved if name not in self._names]
        self._names = list(self.saved)
        self.choose(new[0] if new else self.name if self.name in self.saved else "")

    def choose(self, name: str) -> None:
        self.name = name
        self.changed.emit()

    def change(self, values: Mapping[str, object], gesture: object = None, label: str = "") -> None:
        label = label or f"Sheet {describe((next(iter(values)),), SheetSetup).label.lower()}"
        values = {**self.assumed, **values}  # or placing another model could change it
        paths = {
            ("export", "sheets", self.name, name) if self.name else key_of(UNSAVED, name): value
            for name, value in values.items()
        }
        if not self.document.edit(paths, label, gesture):
            self.changed.emit()

    def set_subject(self, subject: str) -> None:
        """Keeps those clips, parts and bones that the new one has too."""
        setup, model = self.setup, self.document.project.models.get(subject)
        clips, asset = clips_of(model) if model else {}, asset_of(model)
        parts = {part.name for part in asset.parts} if asset else set()
        is_same = subject == self.subject
        kept = {
            "clips": [name for name in self.ticked if clip_named(clips, name)] or first_clips(clips),
            "cuts": {name: cut for name, cut in setup.cuts.items() if is_same and clip_named(clips, name)},
            "hidden": [name for name in setup.hidden if name in parts],
            "shown": [name for name in setup.shown if name in parts],
            "eyes": setup.eyes if is_same else (),
            "bones": [name for name in setup.bones if asset and node_named(asset, name) is not None],
        }
        self.change({"subject": subject, **kept})

    def show_parts(self, names: list[str], is_shown: bool) -> None:
        """The set-up keeps only where it differs from the model. A part that the model has lost is dropped."""
        setup, asset, off = self.setup, self.asset, self.model.hidden if self.model else ()
        parts = {part.name for part in asset.parts} if asset else set()
        hidden, shown = (with_ticks(each, names, False) for each in (setup.hidden, setup.shown))
        (shown if is_shown else hidden).extend(name for name in names if name in parts and (name in off) == is_shown)
        self.change({"hidden": hidden, "shown": shown}, label="Sheet parts")

    def set_clips(self, names: list[str]) -> None:
        clips = self.clips
        self.change({"clips": names, "cuts": {n: cut for n, cut in self.cuts.items() if n in clips or n in names}})

    def set_cut(self, clip: str, values: Mapping[str, object], gesture: object = None) -> None:
        cuts: dict[str, object] = dict(self.cuts)
        cuts[clip] = dict(self.cuts.get(clip, ClipCut())) | dict(values)
        if cuts[clip] == dict(ClipCut()):
            del cuts[clip]
        self.change({"cuts": cuts}, gesture, "Trim clip" if values.keys() & {"start", "end"} else "Clip frames")

    def _is_free(self, name: str) -> bool:
        if is_taken := any(each.lower() == name.lower() for each in self.saved):
            self.document.refused.emit(f"There is already a sheet called {name}")
        return not is_taken

    def save_as(self, name: str) -> None:
        if self._is_free(name):
            saved = {**self.saved, name: dict(self.setup)}
            self.document.edit({"export.sheets": saved}, "Save sheet")

    def rename(self, name: str) -> None:
        if name.lower() == self.name.lower() or self._is_free(name):
            saved = {name if each == self.name else each: setup for each, setup in self.saved.items()}
            self.document.edit({"export.sheets": saved}, "Rename sheet")

    def remove(self) -> None:
        saved = {name: setup for name, setup in self.saved.items() if name != self.name}
        self.name = next(iter(saved), "")
        self.document.edit({"export.sheets": saved}, "Remove sheet")
