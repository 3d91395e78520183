"""Prints the share of pixels on which compute and fragment shaders agree. It needs OpenGL 4.3."""

import numpy as np

import tonewright
from tonewright.render.camera import Shot
from tonewright.render.gl.context import standalone_context
from tonewright.render.renderer import GLRenderer

renderer = GLRenderer(standalone_context())
for look, size in (("pixel", (161, 93)), ("print", (130, 99))):
    project = tonewright.load("valley", {"look.kind": look, "terrain.cells": 24, "grass.blades": 3000})
    pictures = []
    for renderer.gpu.fills_by_compute in (True, False):
        pictures.append(np.asarray(renderer.image(project, Shot(size, 1, 2)), int))
        renderer.forget()
    print((np.abs(pictures[0] - pictures[1]) <= 1).all(-1).mean())
assert renderer.gpu.context.error == "GL_NO_ERROR"
