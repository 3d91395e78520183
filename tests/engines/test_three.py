import json

import numpy as np
import pytest
from houses import street
from PIL import Image
from puppets import puppets, rigged_scenes

import tonewright
from browsing import PICTURE, browse, node
from tonewright.exchange.exports.palettes import palette_of
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.linking import Linker
from tonewright.world.assets.posing import pose
from tonewright.world.colour.spaces import packed_colours

SIZE, QUERY = (640, 360), "size=640x360&scale=2&time=0"
STILL = {"grass.blades": 0, "water.speed": 0, "light.rays.strength": 0, "output": {"width": 640, "height": 360}}
CRATE = """mtllib crate.mtl
v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 2 0\nvt 0 0\nvt 2 0\nvt 1 2
usemtl striped\nf 2/1 1/2 5/3\nf 3/1 2/2 5/3\nf 4/1 3/2 5/3\nusemtl red\nf 1 4 5
"""


def staged(folder):
    (folder / "crate.obj").write_text(CRATE)
    (folder / "crate.mtl").write_text("newmtl striped\nmap_Kd stripes.png\nnewmtl red\nKd 0.8 0.1 0.1\n")
    Image.fromarray(np.array([[(240, 200, 40), (40, 60, 200)], [(20, 20, 20), (250, 250, 250)]], np.uint8)).save(
        folder / "stripes.png"
    )
    return tonewright.import_file(tonewright.load("stage"), folder / "crate.obj")


def painted(_folder):
    project = tonewright.load("valley", {"theme.second": "winter"})
    project = tonewright.paint(project, "setting", [(-6, 0), (6, 4)], parameter="theme.blend", value=1, size=14)
    return tonewright.place(tonewright.paint(project, "raise", [(4, -8)], size=9), "willow", -9, -9)


def posed(folder, example="valley"):
    placing = {"tilt": 20, "roll": -25, "turn": 40, "stretch": (1.6, 0.7, 1), "lift": 2}
    others = [
        {"kind": "cottage", "x": -8, **placing},
        {"kind": "oak", "z": 7, "lift": 3},
        {"x": 4, "z": 4, "hidden": True},
    ]
    things = [placing, {"x": 7, "z": -7, "size": 2, "levels_land": True}, *others]
    return street(folder, {"camera.texels_per_metre": 8, "scatter.woodland": 1}, things, example)


SCENES = {
    name: lambda _, name=name: Linker(pytest.fail).linked(tonewright.load(name))
    for name in ("valley", "meadow", "frontier", "moor", "village", "crypt")
}
SCENES |= {"stage": staged, "painted": painted, "posed": posed, "no land": lambda folder: posed(folder, "empty")}
SCENES["actors"] = lambda folder: puppets(
    folder,
    [
        {"clip": "Walk", "attachments": [{"model": "ball", "bone": "Hand"}], "size": 2},
        {"x": -5, "clip": "Walk", "path": [(0, 0), (3, 4), (6, 4)], "size": 2, "light": 7},
        {"x": 4, "z": -2, "clip": "Idle", "clip_rate": 6, "size": 2},
    ],
    {"light.hour": 18.6, "time.loop": 6},
    "stage",
)
SCENES["weather"] = lambda _: tonewright.load(
    "valley", {"weather": {"rain": 0.7, "mist": 0.4, "snowfall": 0.5, "leaves": 0.5}, "birds.count": 24}
)
SCENES["overlays"] = lambda _: tonewright.load(
    "stage",
    {
        "overlays": [{"text": "<b>Dusk</b>", "y": 0.2}, {"kind": "plate", "x": 0.8, "y": 0.8, "size": 0.3}],
        "output": {"width": 640, "height": 360, "game": (320, 180)},
    },
)
LOOKS, SECONDS, AGREEMENT = ("pixel", "print", "plain"), 2.3, 0.98
MARKUP = "</script><b>'it\"s' \\ `${x}` ../*/"


def alike(first, second, within=0):
    return (np.abs(first.astype(int) - second).max(-1) <= within).mean()


@pytest.mark.parametrize("scene", SCENES)
def test_the_validator_finds_nothing(scene, tmp_path):
    tonewright.export(SCENES[scene](tmp_path), "gltf", tmp_path / "scene.glb")
    issues = node("validate.cjs", tmp_path / "scene.glb")
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:9]


def test_the_validator_finds_nothing_in_rigs(tmp_path):
    for name, project in (rigged_scenes(tmp_path) | {"village": tonewright.load("village")}).items():
        tonewright.export(project, "gltf", tmp_path / "scene.glb")
        issues = node("validate.cjs", tmp_path / "scene.glb")
        assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), (name, issues["messages"][:9])


def test_plain_three_plays_an_exported_clip(kit, tmp_path):
    project = rigged_scenes(tmp_path)["carrying"]
    tonewright.export(project, "gltf", kit / "rigged.glb")
    (box,) = browse(
        kit,
        QUERY,
        """
        const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
        const { scene, animations } = await new GLTFLoader().loadAsync("rigged.glb");
        const mixer = new THREE.AnimationMixer(scene);
        mixer.clipAction(THREE.AnimationClip.findByName(animations, "Walk")).play();
        mixer.setTime(0.4);
        scene.updateMatrixWorld(true);
        const { min, max } = new THREE.Box3().setFromObject(scene, true);
        return [min.toArray(), max.toArray()];""",
    )
    asset = read_model(kit / "rigged.glb").asset
    assert np.array(box) == pytest.approx(pose(asset, asset.clip_named("Walk"), 0.4).bounds(), abs=1e-3)


@pytest.fixture(scope="module")
def shown(kit, request, tmp_path_factory):
    """The scenes of the tests that were chosen. They share one page, which compiles each shader once."""
    chosen = [item.callspec.params["scene"] for item in request.session.items if "shown" in item.fixturenames]
    projects, scripts = {}, []
    for scene in chosen:
        projects[scene] = SCENES[scene](tmp_path_factory.mktemp("scene"))
        tonewright.export(projects[scene], "kit", kit / scene)
        scripts.append(f"window.own = await look.constructor.load('{scene}'); own.scale = 2;")
        scripts += [f"own.kind = '{kind}'; own.render(renderer, {SECONDS}); {PICTURE}" for kind in LOOKS]
    pictures = (each for each in browse(kit, QUERY, *scripts) if each is not None)
    return {scene: (project, [next(pictures) for _ in LOOKS]) for scene, project in projects.items()}


@pytest.mark.parametrize("scene", SCENES)
def test_the_kit_matches_the_render_in_every_look(scene, shown, draw, tmp_path):
    (project, pictures), shares = shown[scene], {}
    for kind, picture in zip(LOOKS, pictures, strict=True):
        ours = draw({"look.kind": kind}, SIZE, 2, project, time=SECONDS)
        Image.fromarray(np.vstack([ours, picture])).save(tmp_path / f"{kind}.png")
        shares[kind] = alike(picture, ours, 0 if kind == "pixel" else 2)
    print(scene, *(f"{kind} {share:.2%}" for kind, share in shares.items()))
    assert min(shares.values()) >= AGREEMENT
    palette = palette_of(tonewright.change(project, {"look.kind": "pixel"})).colours
    assert np.isin(packed_colours(pictures[0]), packed_colours(palette)).all()


def test_a_game_changes_the_hour_the_variant_the_weather_and_things(draw, tmp_path):
    variants = {MARKUP: {"theme.preset": "winter", "light.hour": 7.2}, "__proto__": {"seed": 5, "look.kind": "plain"}}
    lantern = {"kind": "campfire", "x": 3, "z": 3, "light": 9, "light_hours": (18, 6)}
    things = [{"name": MARKUP, "x": -3}, lantern]
    project = street(
        tmp_path, {"variants": variants, "terrain.cells": 32, "camera.target": (0, 5, 0)}, things, "valley"
    )
    tonewright.export(project, "kit", tmp_path / "kit")
    name, windy = json.dumps(MARKUP), {"weather.rain": 0.8, "wind.direction": 200}
    steps = {
        "look.hour = 14.3": {"light.hour": 14.3},
        "look.hour = 17.5": {"light.hour": 17.5},
        "look.hour = 24 + 22": {"light.hour": 22},
        f"look.variant = {name}": variants[MARKUP],
        "look.variant = '__proto__'": variants["__proto__"],
        "look.variant = null; look.settings = { weather_rain: 0.8, wind_direction: 200 }": windy,
        f"look.settings = {{}}; look.scene.getObjectByName({name}).position.y += 2": {"things.0.lift": 2},
    }
    names, refusal, ground, *pictures = browse(
        tmp_path / "kit",
        QUERY,
        "return look.variants;",
        "try { look.variant = 'none'; } catch (error) { return error.message; }",
        """
        const caster = new THREE.Raycaster();
        caster.setFromCamera(new THREE.Vector2(0.5, -0.5), look.camera.view);
        return caster.intersectObject(look.scene)[0].object.name;""",
        *(f"{step}; draw(1); {PICTURE}" for step in steps),
    )
    assert names == list(variants) and refusal.startswith("No variant is called none")
    assert ground in ("Terrain", "Water")
    for (step, changes), picture in zip(steps.items(), pictures, strict=True):
        print(step, f"{(share := alike(picture, draw(changes, SIZE, 2, project, time=1), 2)):.2%}")
        assert share >= AGREEMENT > alike(picture, draw({}, SIZE, 2, project, time=1), 2)
    code = [path for path in (tmp_path / "kit").rglob("*") if path.suffix in (".js", ".html", ".md")]
    assert len(code) > 10 and not any(b"<b>" in path.read_bytes() for path in code)


@pytest.fixture(scope="module")
def kit(tmp_path_factory, valley):
    folder = tmp_path_factory.mktemp("kit") / "<b>'kit' & co"
    tonewright.export(tonewright.change(valley, STILL), "kit", folder)
    return folder


def test_a_pan_changes_no_texel_unless_the_snap_is_off(kit):
    moves = [(0, 0), (7, 3), (-41, 18)]
    scripts = [
        f"look.camera.snap = {snap}; look.camera.pan.set{move}; draw(0); {PICTURE}"
        for snap in ("true", "false")
        for move in moves
    ]
    pictures = browse(kit, QUERY, *scripts)

    def kept(first, second, move):
        return alike(first[60 + move[1] : 300 + move[1], 60 + move[0] : 580 + move[0]], second[60:300, 60:580])

    print(shares := [kept(pictures[0], picture, move) for picture, move in zip(pictures, moves, strict=False)])
    assert min(shares) >= 0.9995
    assert kept(pictures[3], pictures[4], moves[1]) < 0.9


def test_plain_three_loads_the_scene_and_sees_it_through_its_camera(kit, draw, valley, tmp_path):
    picture, title, sun = browse(
        kit,
        QUERY,
        """
        const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
        const { scene, cameras } = await new GLTFLoader().loadAsync("scene.glb");
        window.sun = scene.getObjectByName("Sun").intensity;
        renderer = new THREE.WebGLRenderer();
        renderer.setSize(640, 360);
        renderer.render(scene.add(new THREE.AmbientLight()), cameras[0]);"""
        + PICTURE,
        "return document.title;",
        "return sun;",
    )
    Image.fromarray(picture).save(tmp_path / "plain.png")
    ours = draw(STILL, SIZE, None)
    coarse = [np.asarray(Image.fromarray(each).reduce(8), float) for each in (picture, ours)]
    assert np.corrcoef(*((each[..., 2] - each[..., 1]).ravel() for each in coarse))[0, 1] > 0.85
    assert title == kit.name
    assert sun == 1  # which is the energy of full daylight in Godot
