"""Gets an OpenGL context where there is no window."""

import sys
from typing import Any

import moderngl

from tonewright.projects.advice import ADVICE
from tonewright.projects.errors import TonewrightError

GL_VERSION = 330


class NoGLError(TonewrightError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"OpenGL 3.3 is not available ({str(cause).strip()}); {ADVICE.for_gl}")


def standalone_context() -> moderngl.Context:
    options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=GL_VERSION, standalone=True, **options)
    except Exception as error:  # glcontext raises no narrower type
        raise NoGLError(error) from None
