"""What a game brings to the kit: its own meshes, textures and render targets."""

import numpy as np
import pytest
from PIL import Image

import tonewright
from browsing import PICTURE, browse
from tonewright.exchange.exports.palettes import palette_of
from tonewright.world.colour.spaces import packed_colours

RED, GREEN, BLUE = np.eye(3, dtype=int) * 255
HELPERS = """
window.matt = (color, more) => new THREE.MeshStandardMaterial({ color, ...more });
window.glowing = (emissive, more) => matt("black", { emissive, ...more });
window.texel = (codes, colorSpace = THREE.SRGBColorSpace) =>
  Object.assign(new THREE.DataTexture(new Uint8Array(codes), codes.length / 4, 1), { colorSpace, needsUpdate: true });
window.ball = (material) => new THREE.Mesh(new THREE.SphereGeometry(2), material);
window.shown = (object, kind = "plain") => {
  look.kind = kind;
  if (object) look.scene.add(look.scene.adopt(object)), (object.position.copy(look.camera.target).y += 4);
  draw(0);
  object?.removeFromParent();
  return renderer.domElement.toDataURL();
};
window.bar = (skinned) => {
  const geometry = new THREE.BoxGeometry(1, 4, 1), { count } = geometry.attributes.position;
  const fours = (first) => Array.from({ length: 4 * count }, (_, at) => (at % 4 ? 0 : first));
  if (!skinned) return new THREE.Mesh(geometry, matt("red"));
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(fours(1), 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(fours(1), 4));
  const mesh = new THREE.SkinnedMesh(geometry, matt("red")), bones = [new THREE.Bone(), new THREE.Bone()];
  mesh.add(bones[0].add(bones[1])).bind(new THREE.Skeleton(bones));
  return mesh;
};
window.greyed = (texture, ...more) => {
  look.kind = "plain";
  look.stylize(renderer, texture, ...more);
  return renderer.domElement.toDataURL();
};
window.grey = (colorSpace) => {
  const codes = new Uint8Array(320 * 180 * 4).map((_, at) => (at % 4 < 3 ? 128 : 255));
  return Object.assign(new THREE.DataTexture(codes, 320, 180), { colorSpace, needsUpdate: true });
};
window.rendered = (options) => {
  const target = new THREE.WebGLRenderTarget(320, 180, options);
  const card = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ color: "#808080" }));
  renderer.setRenderTarget(target);
  renderer.render(card.translateZ(-1), new THREE.OrthographicCamera());
  renderer.setRenderTarget(null);
  return target;
};"""
SCRIPTS = {
    "bare": "return shown(null, 'pixel');",
    "ball": "return shown(ball(matt('white')), 'pixel');",
    "bare again": "return shown(null, 'pixel');",
    "rolled": """
        const mesh = ball(matt("white")), { render } = renderer.info;
        look.scene.add(mesh);
        renderer.info.autoReset = false;
        window.calls = [1, 2, 3].map((x) => (renderer.info.reset(), (mesh.position.x = x), draw(0), render.calls));
        return shown(mesh, "pixel");""",
    "draw calls": "return calls;",
    "black": "return shown(ball(matt('black')));",
    "emissive": "return shown(ball(glowing(0xff00ff)));",
    "emissive map": """
        const pen = new OffscreenCanvas(2, 2).getContext("2d");
        pen.fillStyle = "#f00";
        pen.fillRect(0, 0, 2, 2);
        return shown(ball(glowing(0xff00ff, { emissiveMap: new THREE.CanvasTexture(pen.canvas) })));""",
    "materials": """
        const faces = ["red", "red", 0x00ff00, 0x00ff00, "blue", "blue"].map((colour) => glowing(colour));
        return shown(new THREE.Mesh(new THREE.BoxGeometry(3, 3, 3), faces));""",
    "instances": """
        const mesh = new THREE.InstancedMesh(new THREE.SphereGeometry(1.5), matt("white"), 3);
        ["red", 0x00ff00, "blue"].forEach((colour, at) => {
          mesh.setMatrixAt(at, new THREE.Matrix4().setPosition(3 * at - 3, 0, 3 - 3 * at));
          mesh.setColorAt(at, new THREE.Color(colour));
        });
        return shown(mesh);""",
    "data texture": """
        window.map = texel([255, 0, 0, 255, 0, 0, 255, 255]);
        window.mapped = new THREE.Mesh(new THREE.BoxGeometry(3, 3, 3), matt("white", { map }));
        return shown(mapped);""",
    "changed texture": "map.image.data.set([0, 255]); map.needsUpdate = true; return shown(mapped);",
    "upright": "return shown(bar(false));",
    "turned": "return shown(bar(false).rotateZ(1.2));",
    "skinned": "const mesh = bar(true); shown(mesh); mesh.skeleton.bones[1].rotateZ(1.2); return shown(mesh);",
    "morphed": """
        const { geometry, material } = bar(false);
        geometry.morphAttributes.position = [geometry.clone().rotateZ(1.2).attributes.position];
        return shown(Object.assign(new THREE.Mesh(geometry, material), { morphTargetInfluences: [1] }));""",
    "night": "look.hour = 0; return shown(null, 'pixel');",
    "point light": "return shown(new THREE.PointLight(0xffc080, 80, 9), 'pixel');",
    "spot light": """
        const light = new THREE.SpotLight(0xffc080, 80, 9, 0.4);
        light.add(light.target.translateY(-1));
        return shown(light, "pixel");""",
    **{f"at {hour}": f"look.hour = {hour}; return shown(null, 'pixel');" for hour in (17.5, 17.74, 17.76, 18)},
    "grass": "look.variant = 'grassy'; return shown(null, 'pixel');",
    "wake": """
        const picture = shown(Object.assign(new THREE.Group(), { userData: { wake: 1 } }), "pixel");
        look.variant = null;
        return picture;""",
    "codes": "return greyed(grey(THREE.NoColorSpace));",
    "sRGB texture": "return greyed(grey(THREE.SRGBColorSpace));",
    "target": "return greyed(rendered({ type: THREE.HalfFloatType }).texture);",
    "sRGB target": "return greyed(rendered({ colorSpace: THREE.SRGBColorSpace }));",
    "into an sRGB target": """
        const target = new THREE.WebGLRenderTarget(320, 180, { colorSpace: THREE.SRGBColorSpace });
        renderer.setRenderTarget(target);
        greyed(grey(THREE.NoColorSpace));
        renderer.setRenderTarget(null);
        return greyed(target.texture);""",
    "gradient": """
        const codes = new Uint8Array(320 * 180 * 4);
        for (let at = 0; at < 320 * 180; at++) codes.set([((at % 320) * 255) / 319, at / 320, 90, 255], at * 4);
        look.kind = "pixel";
        look.stylize(renderer, Object.assign(new THREE.DataTexture(codes, 320, 180), { needsUpdate: true }));"""
    + PICTURE,
    "on a phone": """
        const canvas = document.createElement("canvas"), context = canvas.getContext("webgl2");
        const get = context.getExtension.bind(context);
        context.getExtension = (name) => (name === "OES_texture_float_linear" ? null : get(name));
        renderer = new THREE.WebGLRenderer({ canvas, context });
        renderer.setSize(320, 180);
        Object.assign(await look.constructor.load(), { scale: 1 }).render(renderer, 0);"""
    + PICTURE,
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory, valley):
    folder = tmp_path_factory.mktemp("game") / "kit"
    grassy = {"grass.blades": 20000, "grass.radius": 12, "light.hour": 13}
    tonewright.export(tonewright.change(valley, {"variants": {"grassy": grassy}}), "kit", folder)
    _, *pictures = browse(folder, "size=320x180&scale=1&time=0", HELPERS, *SCRIPTS.values())
    for name, picture in zip(SCRIPTS, pictures, strict=True):
        if isinstance(picture, np.ndarray):
            Image.fromarray(picture).save(folder.parent / f"{name}.png")
    return dict(zip(SCRIPTS, pictures, strict=True))


def mostly(picture, colour):
    """Where that primary colour is, in light or in shade."""
    own, others = picture[..., colour > 0].min(-1).astype(int), picture[..., colour == 0].max(-1)
    return (own > 60) & (own > 3 * others.astype(int))


@pytest.mark.parametrize("name", ["ball", "rolled"])
def test_a_mesh_takes_the_look_and_casts_a_shadow(seen, valley, name):
    change = seen[name].sum(-1, int) - seen["bare"].sum(-1, int)
    assert (change > 90).sum() > 250 and (change < -40).sum() > 250
    assert np.isin(packed_colours(seen[name]), packed_colours(palette_of(valley).colours)).all()
    assert np.array_equal(seen["bare again"], seen["bare"])


def test_a_moving_mesh_does_not_draw_the_lands_shadows_again(seen):
    placed, _, moving = seen["draw calls"]
    assert moving < placed - 4


@pytest.mark.parametrize(("name", "colour"), [("black", 0 * RED), ("emissive", RED + BLUE), ("emissive map", RED)])
def test_a_mesh_keeps_its_emission(seen, name, colour):
    assert (np.abs(seen[name] - colour).max(-1) < 40).sum() > 250


@pytest.mark.parametrize(
    ("name", "colours"),
    [
        ("materials", [RED, GREEN, BLUE]),
        ("instances", [RED, GREEN, BLUE]),
        ("data texture", [RED, BLUE]),
        ("changed texture", [GREEN, BLUE]),
    ],
)
def test_every_material_instance_and_texel_shows(seen, name, colours):
    for colour in colours:
        assert (mostly(seen[name], colour) & ~mostly(seen["upright"], colour)).sum() > 200


@pytest.mark.parametrize("name", ["skinned", "morphed"])
def test_a_mesh_is_posed(seen, name):
    posed, turned, upright = (mostly(seen[each], RED) for each in (name, "turned", "upright"))
    assert (posed & turned).sum() > 0.85 * (posed | turned).sum() > 200
    assert (posed & upright).sum() < 0.5 * (posed | upright).sum()


def test_a_games_lights_are_lamps(seen):
    point, spot = (seen[name].sum(-1, int) > seen["night"].sum(-1, int) + 30 for name in ("point light", "spot light"))
    assert point.sum() > 3 * spot.sum() > 300


def test_colours_do_not_jump_between_the_stored_hours(seen):
    first, before, after, last = (seen[f"at {hour}"].mean((0, 1)) for hour in (17.5, 17.74, 17.76, 18))
    assert np.linalg.norm(after - before) < 0.25 * np.linalg.norm(last - first)


def test_a_games_node_parts_the_grass(seen):
    places = np.argwhere((seen["wake"] != seen["grass"]).any(-1))
    assert len(places) > 20 and np.ptp(places, axis=0).max() < 60


@pytest.mark.parametrize("name", ["codes", "sRGB texture", "target", "sRGB target", "into an sRGB target"])
def test_stylize_keeps_a_grey(seen, name):
    assert np.abs(seen[name].astype(int) - 128).max() <= 1


def test_any_texture_can_be_stylized(seen, valley):
    across, up = np.meshgrid(np.arange(320), np.arange(180))
    source = np.dstack([across * 255 // 319, up[::-1], across * 0 + 90]).astype(np.uint8)
    assert (seen["gradient"] == np.asarray(tonewright.stylize(Image.fromarray(source), valley, 1))).all(
        -1
    ).mean() > 0.97


def test_floats_need_not_be_filtered(seen):
    print(f"without float filtering: {(share := (seen['on a phone'] == seen['bare']).all(-1).mean()):.2%}")
    assert share > 0.995
