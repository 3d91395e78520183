"""Gets an OpenGL context where there is no window."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import moderngl

from tonewright.projects.advice import ADVICE
from tonewright.projects.errors import TonewrightError

GL_VERSION = 330
_users: list[object] = []
_unwanted: list[moderngl.Context] = []


class NoGLError(TonewrightError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"OpenGL 3.3 is not available ({str(cause).strip()}); {ADVICE.for_gl}")


def standalone_context() -> moderngl.Context:
    options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=GL_VERSION, standalone=True, **options)
    except Exception as error:  # glcontext raises no narrower type
        raise NoGLError(error) from None


@contextmanager
def using_gl() -> Iterator[None]:
    """Puts off `release_context`, since on Windows releasing any context leaves none current."""
    _users.append(None)
    try:
        yield
    finally:
        _users.pop()
        while _unwanted and not _users:
            _unwanted.pop().release()


def release_context(context: moderngl.Context) -> None:
    """Safe at any moment, as when garbage is collected in the middle of another context's frame."""
    with using_gl():
        _unwanted.append(context)
