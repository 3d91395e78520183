"""Bodies that a game's physics can stand on, bump into and pick."""

import numpy as np

from tonewright.exchange.engines.godot4.meshes import clockwise
from tonewright.exchange.engines.godot4.resources import Code, Document, Node, listed
from tonewright.world.arrays import Floats
from tonewright.world.assets.model import Model

_MOST_TRIANGLES = 5000  # a finer model collides as its hull
_HULL_DIRECTIONS = np.indices((5, 5, 5)).reshape(3, -1) - 2


def triangles_shape(document: Document, corners: Floats) -> Code:
    faces = listed("PackedVector3Array", corners[clockwise(len(corners))].astype(float).round(4))
    return document.resource("ConcavePolygonShape3D", {"data": faces, "backface_collision": True})


def model_shape(document: Document, model: Model) -> Code:
    points = model.vertices["position"]
    if len(model.triangles) <= _MOST_TRIANGLES:
        return triangles_shape(document, points[model.triangles.ravel()])
    outermost = np.unique([(points @ direction).argmax() for direction in _HULL_DIRECTIONS.T.astype(np.float32)])
    return document.resource("ConvexPolygonShape3D", {"points": listed("PackedVector3Array", points[outermost])})


def body(name: str, shapes: list[Code], children: list[Node] | None = None) -> Node:
    own = [Node("Shape", "CollisionShape3D", {"shape": shape}) for shape in shapes]
    return Node(name, "StaticBody3D", {}, [*(children or ()), *own])
