"""Gets an OpenGL context where there is no window."""

import sys
from typing import Any

import moderngl

from tonewright.projects.errors import TonewrightError

GL_VERSION = 330
GL_ADVICE = (
    "on Debian or Ubuntu, install libegl1, libgl1 and libgl1-mesa-dri"
    if sys.platform == "linux"
    else "update the graphics driver"
)


class NoGLError(TonewrightError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"OpenGL 3.3 is not available ({str(cause).strip()}); {GL_ADVICE}")


def standalone_context() -> moderngl.Context:
    options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_context(require=GL_VERSION, standalone=True, **options)
    except Exception as error:  # glcontext raises no narrower type
        raise NoGLError(error) from None
