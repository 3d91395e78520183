"""Counts what a window holds: memory, Qt's objects, and the GL objects that the driver itself knows of."""

import ctypes
import gc
import sys
import threading
from dataclasses import dataclass
from types import FunctionType, ModuleType

from qtpy.QtCore import QEvent, QObject
from qtpy.QtGui import QOpenGLContext
from qtpy.QtWidgets import QApplication

from systems import resident_bytes
from tonewright.projects.settings.project import Project

_KINDS = {"Texture": "Textures", "Buffer": "Buffers", "Framebuffer": "Framebuffers", "VertexArray": "VertexArrays"}
_SHARED = (type, ModuleType, FunctionType)  # through these, everything would be reached
_REUSED_NAMES = 4096  # a driver that reuses names may hand out a low one while higher ones live


@dataclass(frozen=True)
class Census:
    megabytes: float  # resident
    heap_megabytes: float  # allocated, by anything from numpy to the driver
    python_objects: int  # outside projects
    projects: int  # hidden panels and idle tools each keep the last that they saw, whose size varies
    qt_objects: int
    threads: int
    gl_objects: int
    gl_programs: int


class _HeapInfo(ctypes.Structure):
    _fields_ = (("counts", ctypes.c_size_t * 10),)


def _heap_bytes():
    """Only glibc tells, so elsewhere this is all that is resident."""
    if sys.platform != "linux":
        return resident_bytes()
    libc = ctypes.CDLL(None)
    libc.malloc_trim(0)  # or memory that is free, but not yet handed back, would count as resident
    libc.mallinfo2.restype = _HeapInfo
    counts = libc.mallinfo2().counts
    return counts[4] + counts[7]  # mapped singly, and in use within arenas


def _gl(name, result, *arguments):
    return ctypes.CFUNCTYPE(result, *arguments)(int(QOpenGLContext.currentContext().getProcAddress(name.encode())))


def _alive(kind, newest):
    return sum(map(_gl(f"glIs{kind}", ctypes.c_bool, ctypes.c_uint), range(1, newest + _REUSED_NAMES)))


def gl_objects():
    """Textures, buffers, framebuffers and vertex arrays in the current context."""
    count, name = 0, ctypes.c_uint()
    for kind, plural in _KINDS.items():
        for verb in ("Gen", "Delete"):
            _gl(f"gl{verb}{plural}", None, ctypes.c_int, ctypes.c_void_p)(1, ctypes.byref(name))
        count += _alive(kind, name.value)
    return count


def gl_programs():
    name = _gl("glCreateProgram", ctypes.c_uint)()
    _gl("glDeleteProgram", None, ctypes.c_uint)(name)
    return _alive("Program", name)


def _python_objects():
    """How many lie outside every project, and how many projects there are."""
    every = gc.get_objects()
    found = projects = [each for each in every if type(each) is Project]
    within = set()
    while found := [each for each in found if id(each) not in within and not isinstance(each, _SHARED)]:
        within.update(map(id, found))
        found = gc.get_referents(*found)
    return sum(id(each) not in within for each in every), len(projects)


def census(window):
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    heap, resident = _heap_bytes(), resident_bytes()
    with window.studio.viewport.gl_renderer():
        return Census(
            resident / 2**20,
            heap / 2**20,
            *_python_objects(),
            len(window.findChildren(QObject)),
            threading.active_count(),
            gl_objects(),
            gl_programs(),
        )
