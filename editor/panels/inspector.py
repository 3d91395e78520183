"""The Inspector panel: the settings of the selected things."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from qtpy.QtGui import QShowEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.characters import asset_of
from tonewright.editor.dialogs import menu_text
from tonewright.editor.studio import Studio
from tonewright.editor.widgets.forms import thing_fields as fields
from tonewright.editor.widgets.forms.clip_fields import ClipBorrower, ClipChoice, HeldPose, KindKeepingClips, Steps
from tonewright.editor.widgets.forms.light_fields import Automatic, Hours, Tint
from tonewright.editor.widgets.forms.thing_fields import PLAIN_FIELDS, Applies, Field, Subject
from tonewright.editor.widgets.layout import Fold, column, hint, row, tool_button
from tonewright.editor.widgets.lists.attachment_list import AttachmentList
from tonewright.editor.widgets.lists.part_list import ModelParts, has_parts
from tonewright.editor.widgets.lists.species_menu import SpeciesMenu
from tonewright.editor.widgets.sprite_box import choice_label
from tonewright.projects.schema import children
from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.things import BODILESS, EMITTERS, GLADE, LAMP, Thing


class Line(NamedTuple):
    """A number, a switch or a choice needs no field of its own."""

    setting: str
    applies: Applies = lambda _: True
    field: Callable[[Subject], Field] | None = None
    label: str = ""


def _is_solid(thing: Thing) -> bool:
    return thing.is_solid


def _is_model(thing: Thing) -> bool:
    return thing.kind == "model"


def _has_clip(thing: Thing) -> bool:
    return _is_model(thing) and bool(thing.clip)


def _plays(thing: Thing) -> bool:
    return _is_model(thing) and (bool(thing.clip) or thing.moves) and thing.clip_time is None


def _has_moving_parts(model: ModelSettings) -> bool:
    asset = asset_of(model)
    return bool(model.clip_files or (asset and (asset.skins or asset.clips)))


def _is_lit(thing: Thing) -> bool:
    return thing.light > 0


def _is_spot(thing: Thing) -> bool:
    return _is_lit(thing) and thing.light_cone < 360


def _sparks(thing: Thing) -> bool:
    return thing.kind in ("embers", "sparkles")


_ROWS = (
    (Line("name", field=fields.Text), Line("group", field=fields.Text)),
    (
        Line("kind", field=KindKeepingClips),
        Line("flipped", lambda thing: thing.is_sprite and not thing.moves),
        Line("levels_land", _is_solid),
    ),
    (Line("clip", _is_model, ClipChoice),),
    (
        Line("x", field=fields.Distance),
        Line("lift", lambda thing: thing.kind != GLADE, fields.Lift),
        Line("z", field=fields.Distance),
    ),
    tuple(Line(angle, _is_solid, fields.Angle) for angle in ("turn", "tilt", "roll")),
    tuple(Line("stretch", _is_solid, partial(fields.Stretch, axis=axis)) for axis in range(3)),
    (
        Line("size", lambda thing: thing.kind != LAMP),
        Line("amount", lambda thing: thing.kind in EMITTERS),
        Line("light_colour", _sparks, Tint, "Spark colour"),
        Line("outline", _is_model),
    ),
    (Line("speed", lambda thing: thing.moves and (_is_model(thing) or not thing.times)),),
    (
        Line("follows_path", lambda thing: bool(thing.path)),
        Line("path", lambda thing: bool(thing.path), fields.PathRemover),
    ),
    (Line("ramp", _is_model, fields.Ramp), Line("outline_colour", _is_model, fields.Colour)),
)
_CLIP_ROWS = (
    (Line("walk_clip", lambda thing: _is_model(thing) and thing.moves, ClipChoice),),
    (Line("clip_speed", _plays, label="Clip speed"), Line("clip_phase", _plays, label="Phase")),
    (
        Line("clip_rate", _plays, Steps, "Steps"),
        Line("in_place", lambda thing: _has_clip(thing) and not thing.moves),
    ),
    (Line("clip_time", _has_clip, HeldPose),),
    (Line("model", _is_model, ClipBorrower),),
)
_LIGHT_ROWS = (
    (Line("light", label="Reach"), Line("light_colour", lambda thing: _is_lit(thing) and not _sparks(thing), Tint)),
    (
        Line("light_strength", _is_lit, label="Strength"),
        Line("light_flicker", _is_lit, partial(Automatic, high=1)),
    ),
    (
        Line("light_cone", _is_lit),
        Line("turn", lambda thing: _is_spot(thing) and not (thing.is_solid or thing.moves), fields.Angle, "Aim"),
        Line("light_pitch", _is_spot, label="Pitch"),
    ),
    (Line("light_hours", _is_lit, Hours),),
    (
        Line(
            "light_height",
            lambda thing: _is_lit(thing) and (thing.kind not in BODILESS or thing.light_height is not None),
            partial(Automatic, high=40),
            "Height",
        ),
        Line("light_shadows", _is_lit, label="Casts shadows"),
    ),
)
_SHOWN_ELSEWHERE = {"hidden", "locked", "grounded"}
_NEED_LAND = {"levels_land"}
_NEED_CLIPS = {"clip"} | {line.setting for lines in _CLIP_ROWS for line in lines}


def _rows() -> list[tuple[Line, ...]]:
    """A plain setting that has no line comes last, for every kind."""
    placed = {line.setting for lines in (*_ROWS, *_CLIP_ROWS, *_LIGHT_ROWS) for line in lines} | _SHOWN_ELSEWHERE
    plain = [spec.path for spec in children((), Thing) if spec.kind in PLAIN_FIELDS]
    return [*_ROWS, *((Line(setting),) for setting in plain if setting not in placed)]


def _show(widget: QWidget, is_shown: bool) -> None:
    if widget.isHidden() == is_shown:
        widget.setVisible(is_shown)


class InspectorPanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._rows: dict[QWidget, list[Field]] = {}
        rows, light = [*map(self._row, _rows())], QWidget()
        column(light, *map(self._row, _LIGHT_ROWS))
        self._light = Fold("Light", light)
        column(clips := QWidget(), *map(self._row, _CLIP_ROWS))
        self._clips = Fold("Animation", clips)
        self.attachments = AttachmentList(studio)
        self._attachments = Fold("Carries", self.attachments)
        self.fields = {field.widget.accessibleName(): field.widget for made in self._rows.values() for field in made}
        self.summary = hint("")
        self.parts = ModelParts(studio)
        self._parts = Fold("Parts", self.parts)
        self.species_menu = SpeciesMenu(self, studio.document)
        self.species_button = tool_button(
            "forest", "Lets this model grow wherever a kind of plant or rock does.", self._offer_species, "Scatter"
        )
        layout = column(
            self, *rows, self.species_button, self._clips, self._attachments, self._light, self._parts, self.summary
        )
        layout.setContentsMargins(4, 0, 4, 4)
        layout.addStretch(1)
        studio.document.changed.connect(self._refresh)
        studio.toolbox.selection_moved.connect(self._refresh)

    def _row(self, lines: tuple[Line, ...]) -> QWidget:
        made = [
            fields.made(Subject(self._studio, line.setting, line.applies, line.label), line.field) for line in lines
        ]
        has_ticks = any(isinstance(field, fields.Tick) for field in made)
        holder = row(*(field.widget for field in made), stretch=0 if has_ticks else None)
        self._rows[holder] = made
        return holder

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _offer_species(self) -> None:
        self.species_menu.popup(self.species_button.mapToGlobal(self.species_button.rect().bottomLeft()))

    def _show_species(self, model: str) -> None:
        project = self._studio.project
        self.species_menu.model = model
        taken = [choice_label(project, name) for name, sprite in project.sprites.items() if sprite.model == model]
        more = f" and {len(taken) - 1} more" * (len(taken) > 1)
        text = f"Scattered in place of {taken[0].lower()[:14]}{more}" if taken else "Scatter in place of…"
        self.species_button.setText(menu_text(text))
        _show(self.species_button, bool(model) and project.terrain.shape != "none")

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        project = self._studio.project
        things = [project.things[index] for index in self._studio.toolbox.selection]
        names = {thing.model for thing in things if _is_model(thing)}
        is_animated = any(_has_moving_parts(project.models[name]) for name in names) or any(map(_has_clip, things))
        idle = (_NEED_LAND if project.terrain.shape == "none" else set()) | (set() if is_animated else _NEED_CLIPS)
        for holder, made in self._rows.items():
            for field in made:
                subjects = [] if field.subject.name in idle else [*filter(field.subject.applies, things)]
                _show(field.widget, bool(subjects))
                if subjects:
                    field.show_things(subjects)
            _show(holder, not all(field.widget.isHidden() for field in made))
        model, *others = names or {""}
        _show(self._clips, is_animated)
        can_carry = len(things) == 1 and bool(model) and (is_animated or things[0].is_actor)
        if can_carry:
            self.attachments.show_thing(self._studio.toolbox.selection[0])
        _show(self._attachments, can_carry)
        self._show_species("" if others else model)
        offers_parts = bool(model) and not others and has_parts(project.models[model])
        if offers_parts:
            self.parts.show_model(model)
        _show(self._light, bool(things))
        _show(self._parts, offers_parts)
        _show(self.summary, len(things) != 1)
        self.summary.setText(
            f" {len(things)} things are selected." if things else " Select something, in the view or the outliner."
        )
