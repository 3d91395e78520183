"""The subject's clips, with a tick for each that the sheet holds, and the cut of the one that is playing."""

from qtpy.QtCore import Signal
from qtpy.QtWidgets import QWidget

from tonewright.editor.characters import idle_name
from tonewright.editor.dialogs import tooltip
from tonewright.editor.sheets.setups import Setups
from tonewright.editor.widgets.forms.number import ScrubBar
from tonewright.editor.widgets.layout import Segments, column, notice, row
from tonewright.editor.widgets.lists.tick_list import TickList, with_ticks
from tonewright.projects.schema import describe
from tonewright.projects.settings.sheets import ClipCut

_PLAYS = {
    "auto": "Loops if it ends as it began.",
    "loop": "Leaves out its last pose, which is its first again.",
    "once": "Keeps its last pose.",
}
_SHORTEST = 0.01  # seconds


class ClipChooser(QWidget):
    picked = Signal()

    def __init__(self, setups: Setups) -> None:
        super().__init__()
        self._setups, self._wanted = setups, ""
        self.names = TickList("clip", "Click a clip to watch it. Those with a tick go in the sheet.")
        self._empty = notice(self.names.rows)
        self.bars = {name: self._bar(name) for name in ("start", "end", "frames")}
        self.bars["frames"].zero_text = "As the sheet"
        self.plays = Segments(*((name.capitalize(), help) for name, help in _PLAYS.items()))
        self._cut = QWidget()
        column(self._cut, row(self.bars["start"], self.bars["end"], stretch=None), self.bars["frames"], self.plays)
        column(self, self.names, self._cut).setStretch(0, 1)
        self.names.ticked.connect(self._tick)
        self.names.picked.connect(self._pick)
        self.plays.chosen.connect(lambda index: setups.set_cut(self.current, {"plays": [*_PLAYS][index]}))

    def _bar(self, name: str) -> ScrubBar:
        spec = describe((name,), ClipCut)
        step, decimals = (0.1, 0) if spec.kind == "int" else (0.005, 2)
        bar = ScrubBar(spec.label, 0, spec.high or 0, spec.unit, step, decimals)
        bar.setMinimumWidth(60)
        bar.setToolTip(tooltip(spec.help))
        bar.asked.connect(lambda value, gesture: self.cut(name, value, gesture))
        return bar

    @property
    def current(self) -> str:
        """The clip on show: the one clicked last, the first with a tick, or an idle. Empty if there are none."""
        clips = self._setups.clips
        names = (self._wanted, *self._setups.ticked, idle_name(clips), *clips)
        return next((name for name in names if name in clips), "")

    @property
    def span(self) -> tuple[float, float, float]:
        """The length of the clip on show, and where its frames begin and end."""
        if not (name := self.current):
            return 0, 0, 0
        length, cut = self._setups.clips[name].seconds, self._setups.cuts.get(name, ClipCut())
        return length, cut.start, min(cut.end or length, length)

    def cut(self, name: str, value: float, gesture: object = None) -> None:
        """An end stops short of the other."""
        length, start, end = self.span
        if name == "start":
            value = max(round(min(value, end - _SHORTEST), 2), 0)
        elif name == "end":
            value = max(value, start + _SHORTEST) if value else length
            value = 0 if value >= length - _SHORTEST / 2 else round(value, 2)
        if self.current:
            self._setups.set_cut(self.current, {name: round(value) if name == "frames" else value}, gesture)

    def _tick(self, names: list[str], is_ticked: bool) -> None:
        self._wanted = names[0] if is_ticked and len(names) == 1 else self.current
        self._setups.set_clips(with_ticks(self._setups.ticked, names, is_ticked))

    def _pick(self, name: str) -> None:
        self._wanted = name
        self.picked.emit()

    def refresh(self) -> None:
        setups, current = self._setups, self.current
        clips, ticked, cut = setups.clips, setups.ticked, setups.cuts.get(current, ClipCut())
        lost = [name for name in (*ticked, *setups.cuts) if name not in clips]
        self.names.show_names(clips, [*ticked, *lost], lost, current)
        self._empty.setText("" if clips or lost else "It has no clips, so it is drawn at rest.")
        self._cut.setVisible(bool(current))
        for name, value in zip(self.bars, (*self.span[1:], cut.frames), strict=True):
            self.bars[name].show_value(value, bool(getattr(cut, name)))
        self.plays.show_choice([*_PLAYS].index(cut.plays))
