"""Things placed one at a time: sprites, solid props, clearings, and creatures with a path."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from tonewright.projects.limits import MAX_ATTACHMENTS, MAX_LIFT, MAX_MOVERS, MAX_PATH_POINTS, MAX_SECONDS
from tonewright.projects.settings.base import (
    ANY_CASE,
    NOT_BOOLEAN,
    Colour,
    Hour,
    Label,
    Name,
    Section,
    setting,
    step_rate,
)
from tonewright.projects.settings.life import SPRITE_NAMES, RampName
from tonewright.projects.settings.models import SwatchStyle
from tonewright.projects.settings.view import MAX_REACH, Coordinate

PROPS = {"standing_stone": "Standing stone", "willow": "Willow", "cottage": "Cottage", "plinth": "Plinth"}
GLADE, LAMP = "glade", "lamp"
EMITTERS = {"smoke": "Smoke", "embers": "Embers", "sparkles": "Sparkles"}
BODILESS = frozenset({LAMP, *EMITTERS})
KINDS = (*SPRITE_NAMES, *PROPS, GLADE, "model", LAMP, *EMITTERS)
_SPRITE_KINDS = frozenset(SPRITE_NAMES)

if TYPE_CHECKING:
    Kind = str
else:
    Kind = Annotated[Literal[KINDS], ANY_CASE]
Seconds = Annotated[float, NOT_BOOLEAN, Field(ge=-MAX_SECONDS, le=MAX_SECONDS)]
MIN_STRETCH, MAX_STRETCH = 0.02, 50
Stretch = Annotated[float, NOT_BOOLEAN, Field(ge=MIN_STRETCH, le=MAX_STRETCH)]
Share = Annotated[float, NOT_BOOLEAN, Field(ge=0, le=1)]
Height = Annotated[float, NOT_BOOLEAN, Field(ge=0, le=40)]


class Attachment(Section):
    """A model that another carries."""

    model: str = setting(..., "Model", "Which of the project's models it is.")
    bone: str = setting(..., "Bone", "The bone, or any named node, that holds it.")
    offset: tuple[Coordinate, Coordinate, Coordinate] = setting(
        (0.0, 0.0, 0.0), "Offset", "From the bone, along its own axes.", unit="m"
    )
    turn: float = setting(0.0, "Turn", "About the bone's y.", 0, 360, unit="°")
    tilt: float = setting(0.0, "Tilt", "About its own x.", -180, 180, unit="°")
    roll: float = setting(0.0, "Roll", "About its own z.", -180, 180, unit="°")
    size: float = setting(1.0, "Size", "Scales it.", 0.05, 20, unit="×")


class Thing(Section):
    kind: Kind = setting(
        "oak", "Kind", "A sprite, a solid prop, a model, a lamp, smoke or sparks, or a glade of short grass."
    )
    name: Label = setting("", "Name", "What the outliner calls it; empty uses its kind.")
    group: Label = setting("", "Group", "Things with the same group are listed, hidden and selected together.")
    hidden: bool = setting(False, "Hide", "Leaves it out of the scene.")
    locked: bool = setting(False, "Lock", "Keeps it from being selected or changed in the view.")
    x: float = setting(0.0, "X", "Its place, from the world's centre.", -MAX_REACH, MAX_REACH, unit="m")
    z: float = setting(0.0, "Z", "Its place, from the world's centre.", -MAX_REACH, MAX_REACH, unit="m")
    lift: float = setting(0.0, "Lift", "Its height above the ground.", -MAX_LIFT, MAX_LIFT, unit="m")
    grounded: bool = setting(False, "Keep on the ground", "Sets its lift aside.", advanced=True)
    size: float = setting(1.0, "Size", "Scales it, and the grass that it parts or clears.", 0.05, 20, unit="×")
    stretch: tuple[Stretch, Stretch, Stretch] = setting(
        (1.0, 1.0, 1.0), "Stretch", "Scales a prop or a model along its own x, y and z.", unit="×"
    )
    turn: float = setting(0.0, "Turn", "Turns a prop or a model about the upright.", 0, 360, unit="°")
    tilt: float = setting(0.0, "Tilt", "Tips a prop or a model about its own x.", -180, 180, unit="°")
    roll: float = setting(0.0, "Roll", "Tips a prop or a model about its own z.", -180, 180, unit="°")
    flipped: bool = setting(False, "Flip", "Faces a sprite the other way.")
    levels_land: bool = setting(False, "Level the land", "Makes the land under a prop or a model flat.")
    model: str = setting("", "Model", "Which of the project's models it is.")
    clip: str = setting("", "Clip", "The animation that a model plays; on a path, whenever it stands still.")
    walk_clip: str = setting("", "Walking clip", "What it plays as it moves; empty picks one by its name.")
    clip_speed: float = setting(1.0, "Clip speed", "0 holds the pose at its phase.", 0, 8, unit="×")
    clip_phase: float = setting(
        0.0, "Clip phase", "How far into the clip it starts, so that a crowd is out of step.", 0, 1
    )
    clip_rate: float = step_rate(0, "Clip")
    clip_time: Seconds | None = setting(
        None, "Held at", "Holds the pose at this time in the clip. With none, it plays.", unit="s"
    )
    in_place: bool = setting(False, "In place", "Takes out the clip's own travel. On a path it always is.")
    attachments: Annotated[tuple[Attachment, ...], Field(max_length=MAX_ATTACHMENTS)] = setting(
        (), "Attachments", "Models that it carries, each with a model, a bone, an offset, a turn, tilt, roll and size."
    )
    outline: float = setting(1.0, "Outline", "Multiplies a model's outline.", 0, 2, unit="×")
    outline_colour: Colour | None = setting(None, "Outline colour", "A model's. With none, its own colour is darkened.")
    ramp: RampName | None = setting(None, "Ramp", "One ramp for the whole of a model; null leaves it to its swatches.")
    swatches: dict[Name, SwatchStyle] = setting(dict, "Swatches", "Changes to its pack's swatches, for this copy.")
    light: float = setting(0.0, "Light reach", "How far its light carries; 0 gives none.", 0, 40, unit="m")
    light_colour: Colour = setting(
        "#ffb45a", "Light colour", "Of its light, embers or sparkles. A dark one lights as far as a pale one."
    )
    light_strength: float = setting(1.0, "Light strength", "Widens the bright heart of its light.", 0, 4, unit="×")
    light_height: Height | None = setting(
        None, "Light height", "Above its foot, up to 40 m; null picks a place that suits its kind.", unit="m"
    )
    light_flicker: Share | None = setting(None, "Flicker", "From 0 to 1; null lets only a campfire flicker.")
    light_shadows: bool = setting(True, "Light casts shadows", "Walls stop its light. Its own body never does.")
    light_cone: float = setting(360.0, "Cone", "The width of a spot's beam; 360 shines all round.", 5, 360, unit="°")
    light_pitch: float = setting(
        50.0,
        "Beam pitch",
        "How steeply a spot points down. It faces as its thing is turned, or walks.",
        -90,
        90,
        unit="°",
    )
    light_hours: tuple[Hour, Hour] | None = setting(
        None, "Lit from and until", "Two hours, such as 18 and 6; null shines at every hour.", unit="h"
    )
    amount: float = setting(0.6, "Amount", "How thick its smoke, embers or sparkles are.", 0, 1)
    speed: float = setting(1.4, "Speed", "Its pace along its path.", 0.05, 12, unit="m/s")
    path: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Field(max_length=MAX_PATH_POINTS)] = setting(
        (), "Path", "Points that a sprite or a model visits, from its place. It goes round if they end near the start."
    )
    follows_path: bool = setting(True, "Follow the path", "Off keeps it at its place.", advanced=True)
    times: Annotated[tuple[Seconds, ...], Field(max_length=MAX_PATH_POINTS)] = setting(
        (), "Times", "When it is at each point, for a recorded walk."
    )

    @model_validator(mode="after")
    def _times_fit_the_path(self) -> Self:
        if self.times and (len(self.times) != len(self.path) or list(self.times) != sorted(self.times)):
            raise ValueError("times should rise, and there should be one for each point of the path")
        return self

    def __hash__(self) -> int:
        return hash((self.kind, self.x, self.z))  # its swatches cannot be hashed

    @property
    def is_sprite(self) -> bool:
        return self.kind in _SPRITE_KINDS

    @property
    def is_solid(self) -> bool:
        return self.kind == "model" or self.kind in PROPS

    @property
    def is_restyled(self) -> bool:
        """Whether it has colours that other copies of its model do not."""
        return bool(self.ramp or self.swatches or self.outline_colour)

    @property
    def height(self) -> float:
        """Above the ground."""
        return 0.0 if self.grounded else self.lift

    def shines_at(self, hour: float) -> bool:
        start, end = self.light_hours or (0, 24)
        is_on = start <= hour <= end if start <= end else not end < hour < start
        return is_on and self.light > 0 and self.light_strength > 0

    @property
    def moves(self) -> bool:
        return bool(self.path) and self.follows_path and (self.is_sprite or self.kind == "model")

    @property
    def is_actor(self) -> bool:
        """Whether it is a model that must be posed or placed at each moment."""
        return self.kind == "model" and bool(self.clip or self.attachments or self.moves)


class Creatures(Section):
    wanderers: int = setting(0, "Wanderers", "Rabbits that roam on paths of their own.", 0, MAX_MOVERS)
    range: float = setting(18.0, "Roaming distance", "How far from the centre they roam.", 2, 200, unit="m")
    rate: float = step_rate(0, "Creature")
