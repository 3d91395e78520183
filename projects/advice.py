"""What to do when OpenGL or Qt does not start, on each system."""

import sys
from typing import NamedTuple


class Advice(NamedTuple):
    for_gl: str
    for_window: str


_WINDOWS = Advice(
    "install the newest graphics driver from the maker of your graphics card (AMD, Intel or NVIDIA); "
    "a remote desktop or a virtual machine may offer no OpenGL",
    "The editor needs 64-bit Windows 10 or 11. If you have that, unpack or install Tonewright again",
)
_MAC = Advice(
    "it is part of macOS, so run Software Update; a remote login or a virtual machine may offer no OpenGL",
    "The editor needs a recent macOS, and you logged in at its screen. If so, install Tonewright again",
)
_LINUX = Advice(
    "install Mesa or your graphics card's driver: on Debian or Ubuntu, libegl1, libgl1 and libgl1-mesa-dri",
    "On Debian or Ubuntu, the editor needs: libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0",
)
ADVICE = {"win32": _WINDOWS, "darwin": _MAC}.get(sys.platform, _LINUX)
