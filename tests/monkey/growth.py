"""Tells a leak from a cache that fills late.

Whatever has a bound is emptied before counting, so it adds nothing. Shader programs have no bound but the number of
their switches, so they are emptied too, and their names are kept to show that new ones stop coming.
"""

import functools
import gc
from collections import Counter

import numpy as np
from qtpy.QtCore import QObject
from qtpy.QtGui import QPixmapCache

from tonewright.editor.worlds import LIVE
from tonewright.shaders.assembly import assembled


def empty_caches(viewport):
    """Returns the names of the shader programs that were in use."""
    for each in gc.get_objects():
        if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize:
            each.cache_clear()
    assembled.cache_clear()
    QPixmapCache.clear()
    with viewport.gl_renderer() as renderer:
        cache = renderer.gpu.cache
        names = {slot for stage, slot in (*cache._used, *cache._unused) if stage.__name__ in ("_program", "_kernel")}
        renderer.forget(LIVE)
        renderer.gpu.release()
    viewport._shown.clear()
    return names


def objects_by_kind(window):
    own = Counter(f"{type(each).__name__} in {type(each.parent()).__name__}" for each in window.findChildren(QObject))
    return own + Counter(type(each).__qualname__ for each in gc.get_objects())


def steady_growth(figures):
    """From the first to the last, without the largest rise: loading a module or starting a thread happens only once."""
    return figures[-1] - figures[0] - max(np.diff(figures).max(), 0)
