"""The plain look."""

from tonewright.projects.looks.record import LookKind, rows_setting
from tonewright.projects.settings.base import Section


class PlainLook(Section):
    rows: int = rows_setting()


PLAIN = LookKind("plain", "The lit scene with no palette.", PlainLook, "looks/plain.frag")
