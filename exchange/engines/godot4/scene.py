"""The scene as ordinary, named nodes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from tonewright.exchange.engines.godot4.collision import body, triangles_shape
from tonewright.exchange.engines.godot4.meshes import cards_mesh, grass_runs, land_mesh, props_mesh
from tonewright.exchange.engines.godot4.models import ModelNodes, thing_names
from tonewright.exchange.engines.godot4.movers import bird_nodes, creature_nodes, route_resource, sprite_reach
from tonewright.exchange.engines.godot4.resources import Document, Node, listed, transform
from tonewright.exchange.engines.godot4.start import start_of
from tonewright.projects.settings.life import RAMP_NAMES, SPRITE_NAMES
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing, Shot, axes_facing
from tonewright.render.layers.visibility import filled_spots, mirrorings
from tonewright.world.colour.spaces import from_hex
from tonewright.world.footprints.clearing import uncovered
from tonewright.world.scene.build import Scene
from tonewright.world.scene.lamps import Lamps
from tonewright.world.scene.pools import Pools
from tonewright.world.scene.things import Placed
from tonewright.world.sprites.habitats import sprite_kind

_UPRIGHT = np.eye(3)
_MESH = "MeshInstance3D"


def _land(document: Document, scene: Scene) -> Iterator[Node]:
    if (land := scene.world.land).is_absent:
        yield body("Floor", [document.resource("WorldBoundaryShape3D", {})])
        return
    colours = {
        kind: scene.colouring.blended(np.array([RAMP_NAMES.index(kind)]), np.array([2.0]))[0] / 255
        for kind in ("ground", "water")
    }
    pieces, shapes = {kind: list[Node]() for kind in colours}, []
    for chunk in scene.world.chunks:
        for kind, vertices in (("ground", chunk.ground), ("water", chunk.water)):
            if len(vertices):
                own = {"mesh": land_mesh(document, vertices, kind, colours[kind]), "cast_shadow": int(kind == "ground")}
                pieces[kind].append(Node(kind.title(), _MESH, own))
        shapes.append(triangles_shape(document, chunk.ground["position"]))
    yield body("Land", shapes, pieces["ground"])
    yield Node("Water", children=pieces["water"])
    unlit = [replace(node, properties={**node.properties, "cast_shadow": 0}) for node in pieces["ground"]]
    copies = [
        Node("Mirrored", properties={"transform": transform(np.diag([across, 1, along]), (x, 0, z))})
        for across, along, x, z in mirrorings(land, scene.has_horizon, scene.horizon_stretch)[1:]
    ]
    yield Node("Horizon", children=[replace(node, children=unlit + pieces["water"]) for node in copies])


def _sprites(document: Document, scene: Scene) -> Iterator[Node]:
    reach = sprite_reach(scene)
    for chunk in scene.world.chunks:
        if len(spots := uncovered(filled_spots((chunk,), scene.species), scene.footprints.rectangles)):
            yield Node("Scatter", _MESH, {"mesh": cards_mesh(document, spots, reach)})
    for spot in scene.sprites.copy()[:, None]:
        place, spot["position"] = transform(_UPRIGHT, spot["position"][0]), 0
        name = SPRITE_NAMES[int(spot["kind"][0]) - sprite_kind(0)]
        yield Node(name, _MESH, {"transform": place, "mesh": cards_mesh(document, spot, reach)})


def _props(document: Document, scene: Scene) -> Iterator[Node]:
    for page in scene.prop_pages:
        colours = scene.colouring.blended(*page.vertices["paint"].T) / 255
        collision = body("Collision", [triangles_shape(document, page.vertices["position"])])
        yield Node("Props", _MESH, {"mesh": props_mesh(document, page.vertices, colours)}, [collision])


def _grass(document: Document, scene: Scene) -> Iterator[Node]:
    if field := scene.world.blades:
        low, high = scene.bounds + np.array([[-4], [4]])
        own = {
            "multimesh": grass_runs(document, field.roots, field.count),
            "custom_aabb": listed("AABB", [low, high - low]),
            "cast_shadow": 0,
            "metadata/tonewright_moves": False,
        }
        yield Node("Grass", "MultiMeshInstance3D", own)


def _lamps(document: Document, scene: Scene, project: Project) -> Iterator[Node]:
    """All of them, since another hour may light those that are dark now."""
    if not (carriers := Placed.of(project.shown_things).lamps):
        return
    tints = {thing.light_colour: 0 for _, thing in carriers}
    lamps, pools = Lamps.of(carriers, tints, project.models, scene.world.land), Pools.of(carriers, 0, tints)
    names = thing_names(project)
    for number, ((index, thing), (place, beam, rest)) in enumerate(zip(carriers, lamps.table, strict=True)):
        kind = "omni" if thing.light_cone >= 360 else "spot"
        own = {
            "transform": transform(axes_facing(thing.turn + 180, thing.light_pitch) * [[1], [1], [-1]], place[:3]),
            "light_color": listed("Color", [*from_hex(thing.light_colour), 1]),
            "light_energy": float(thing.light_strength),
            "shadow_enabled": thing.light_shadows,
            f"{kind}_range": float(thing.light),
            **({"spot_angle": thing.light_cone / 2} if beam[3] >= -1 else {}),
            "script": document.script("lamp"),
            "hours": listed("Vector2", thing.light_hours or (0, 24)),
            "flicker": float(rest[1]),
            "phase": float(rest[2]),
            "has_body": bool(lamps.has_body[number]),
            "lift": float(lamps.heights[number]),
            "focus_reach": float(pools.rows[number, 3]),
            "swell": float(pools.flicker[number]),
        }
        if lamps.routes and thing.moves:
            own["route"] = route_resource(document, lamps.routes, lamps.carried.tolist().index(number), lamps.land)
        yield Node(names[index], f"{kind.title()}Light3D", own)


def _emitters(document: Document, scene: Scene) -> Iterator[Node]:
    for kind, table in scene.emitters.tables.items():
        for (*place, size), (amount, *paint, seed) in table.tolist():
            own = {"transform": transform(_UPRIGHT, place), "script": document.script("emitter"), "kind": kind}
            more = {"size": size, "amount": amount, "paint": listed("Vector2", paint), "pattern": seed}
            yield Node(kind, "Marker3D", own | more)


def _camera(scene: Scene, framing: Framing) -> Node:
    camera = framing.camera
    reach = float(np.linalg.norm(np.abs(scene.bounds - camera.target).max(0))) + 20
    distance = float(camera.distance if framing.is_perspective else reach)
    eye = np.subtract(camera.target, framing.axes[2] * distance)
    if framing.shot.frame and not framing.is_perspective:  # a game's frame lies on whole texels
        odd = np.array(framing.shot.frame) // framing.scale % 2
        along = framing.axes[:2] @ camera.target * framing.texels_per_metre
        eye += (np.floor(along + 0.5) + 0.49 * odd - along) / framing.texels_per_metre @ framing.axes[:2]
    own = {"transform": transform(framing.axes * [[1], [1], [-1]], eye), "metadata/tonewright_distance": distance}
    if framing.is_perspective:
        return Node("Camera", "Camera3D", own | {"fov": float(camera.fov)})
    size = framing.shot.size[1] / framing.pixels_per_metre
    lens = {"projection": 1, "size": size, "metadata/_tonewright_size": size}
    zoom = {"metadata/tonewright_texels_per_metre": float(camera.texels_per_metre)}
    return Node("Camera", "Camera3D", own | lens | zoom)


def scene_file(project: Project, scene: Scene, shot: Shot, variant_files: Mapping[str, str]) -> bytes:
    document = Document()
    models, (low, high) = ModelNodes(document, scene, project), scene.bounds
    groups = {
        "Sprites": _sprites(document, scene),
        "Props": _props(document, scene),
        "Models": models.still(),
        "Characters": models.actors(),
        "Creatures": creature_nodes(document, scene),
        "Birds": bird_nodes(document, scene),
        "Lamps": _lamps(document, scene, project),
        "Emitters": _emitters(document, scene),
    }
    nodes = [
        _camera(scene, framing := Framing.of(project, shot)),
        Node("Start", "Marker3D", {"transform": transform(_UPRIGHT, start_of(scene, framing))}),
        *_land(document, scene),
        *_grass(document, scene),
        *(Node(name, children=list(members)) for name, members in groups.items()),
    ]
    own = {
        "script": document.script("scenery"),
        "variant_files": variant_files,
        "bounds": listed("AABB", [low, high - low]),
        "glades": listed("PackedFloat32Array", np.concatenate([np.empty((0, 8)), *scene.grass_stamps])),
    }
    return document.as_scene(Node("Scene", "Node3D", own, [node for node in nodes if node.children or node.properties]))
