"""The list of looks. The first is the default."""

from tonewright.projects.looks.pixel import PIXEL
from tonewright.projects.looks.plain import PLAIN
from tonewright.projects.looks.printing import PRINT

LOOKS = {look.name: look for look in (PIXEL, PRINT, PLAIN)}
