"""Settings for the look: which kind it is, its edges, and a section for each kind."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import create_model

from tonewright.projects.looks.kinds import LOOKS
from tonewright.projects.looks.pixel import PixelLook
from tonewright.projects.looks.printing import PrintLook
from tonewright.projects.looks.record import LookKind
from tonewright.projects.settings.base import ANY_CASE, Section, setting

if TYPE_CHECKING:
    Kind = str
else:
    Kind = Annotated[Literal[tuple(LOOKS)], ANY_CASE]


class Edges(Section):
    outline: float = setting(0.6, "Outline", "How much silhouettes darken; 0 is off.", 0, 1, paintable=True)
    ink: float = setting(0.0, "Ink on sprites", "Takes their outlines on to the darkest step of their ramp.", 0, 1)
    highlight: float = setting(0.6, "Rim light", "How much sunward rims brighten; 0 is off.", 0, 1)
    inner: float = setting(0.6, "Inner lines", "How much lines between a model's parts darken; 0 is off.", 0, 1)
    contact: float = setting(0.6, "Contact shade", "How much shade gathers where models meet things; 0 is off.", 0, 1)
    gap: float = setting(
        0.16,
        "Outline threshold",
        "How far in front of its background a thing must be to get an outline.",
        0.02,
        2,
        advanced=True,
    )
    fade: float = setting(0.18, "Outline fade", "Further depth until it is at full strength.", 0.01, 2, advanced=True)


class _Look(Section):
    kind: Kind = setting(
        next(iter(LOOKS)), "Look", " ".join(f"{name.capitalize()}: {look.help.lower()}" for name, look in LOOKS.items())
    )
    edges: Edges = setting(Edges, "Edges", "One-pixel outlines and rims.")

    @property
    def traits(self) -> LookKind:
        return LOOKS[self.kind]

    @property
    def own(self) -> Any:
        """The settings of the kind in use."""
        return getattr(self, self.kind)


if TYPE_CHECKING:

    class Look(_Look):
        pixel: PixelLook
        print: PrintLook

else:
    Look = create_model(
        "Look",
        __base__=_Look,
        **{
            name: (look.settings, setting(look.settings, f"{name.capitalize()} look", look.help))
            for name, look in LOOKS.items()
        },
    )
