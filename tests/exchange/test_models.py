import re

import numpy as np
import pytest

import tonewright
from assets import PYRAMID, QUAD, Gltf, codes, colours_in, corners_of, png_of, vox, vox_chunk, vox_scene, written
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.importing import with_palette
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.world.colour.spaces import to_bytes, to_linear

RED, GREEN, BLUE, WHITE = ATLAS_CODES = "#ff0000", "#00ff00", "#0000ff", "#ffffff"
ATLAS = [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]]
CLAY = (196, 92, 84)
QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]  # about z


@pytest.fixture
def read(tmp_path):
    def read(content, name="a.glb"):
        return read_model(written(tmp_path / name, content.binary() if isinstance(content, Gltf) else content))

    return read


def face_codes(model):
    return set(codes(to_bytes(model.face_colours)))


def clay_squares():
    """One colour, given in each of the three ways."""
    linear, tinted = to_linear(np.divide(CLAY, 255)), Gltf()
    tinted.primitive["attributes"]["COLOR_0"] = tinted.accessor([linear * 65535] * 6, "<u2", normalized=True)
    return Gltf().coloured({"baseColorFactor": [*linear, 1]}), tinted, Gltf().textured([[CLAY]])


def test_factors_and_vertex_colours_are_linear_and_textures_are_not(read):
    assert [face_codes(read(each)) for each in clay_squares()] == [set(codes(CLAY))] * 3


def test_buffers_may_be_embedded_or_beside_it_and_counts_may_have_a_point(read, tmp_path):
    square = Gltf()
    written(tmp_path / "my data.bin", square.buffer)
    for text in (square.text(), square.text("my%20data.bin"), re.sub(r'(": \d+)', r"\1.0", square.text())):
        assert np.array_equal(read(text, "a.gltf").vertices, read(square).vertices)


@pytest.mark.parametrize(
    ("change", "colour"),
    [
        ({}, RED),
        ({"offset": [0.5, 0]}, GREEN),
        ({"scale": [3, 3]}, WHITE),
        ({"rotation": np.pi / 2, "offset": [0, 1]}, BLUE),
    ],
)
def test_a_texture_transform_picks_the_colour_from_an_atlas(read, change, colour):
    texture = {"extensions": {"KHR_texture_transform": change}}
    assert face_codes(read(Gltf().textured(ATLAS, [(0.25, 0.25)] * 6, texture))) == {colour}


@pytest.mark.parametrize(("wrap", "colours"), [(10497, [RED, GREEN]), (33071, [GREEN, GREEN]), (33648, [GREEN, RED])])
def test_textures_wrap_as_their_samplers_say(read, wrap, colours):
    square = Gltf().textured(ATLAS, [(1.25, 0.25)] * 3 + [(1.75, 0.25)] * 3)
    square.json["samplers"], square.json["textures"][0]["sampler"] = [{"wrapS": wrap}], 0
    assert codes(to_bytes(read(square).face_colours)) == colours


def test_nodes_nest_and_only_the_default_scene_is_shown(read):
    square = Gltf()
    square.node |= {"scale": [2, 1, 1], "rotation": QUARTER_TURN}
    square.json["nodes"] += [{"children": [0], "matrix": np.diag([3.0, 1, 1, 1]).ravel().tolist()}, {"mesh": 0}]
    square.json |= {"scenes": [{"nodes": [2]}, {"nodes": [1]}], "scene": 1}
    assert read(square).size == pytest.approx((3, 2, 0)) and len(read(square).triangles) == 2


@pytest.mark.parametrize(("mode", "indices"), [(4, [0, 1, 2, 0, 2, 5]), (5, [0, 1, 5, 2]), (6, [0, 1, 2, 5])])
def test_lists_strips_and_fans_face_the_same_way(read, mode, indices):
    square = Gltf()
    square.primitive |= {"mode": mode, "indices": square.accessor(indices, "u1")}
    assert read(square).vertices["normal"].tolist() == [[0, 0, 1]] * 4


def test_strided_and_sparse_accessors(read):
    square = Gltf()
    places = {"bufferView": square.view(b"\5"), "componentType": 5121}
    square.json["accessors"][0] |= {
        "bufferView": square.view(np.hstack([QUAD + 9, QUAD]).tobytes(), byteStride=24),
        "byteOffset": 12,
        "sparse": {"count": 1, "indices": places, "values": {"bufferView": square.view((QUAD[5] * 4).tobytes())}},
    }
    assert read(square).size == (1, 4, 0)


def test_the_rest_pose_takes_in_skins_morph_weights_and_instances(read):
    skinned, morphed, copied = Gltf(), Gltf(), Gltf()
    skinned.primitive["attributes"] |= {
        "JOINTS_0": skinned.accessor([(0, 0, 0, 0)] * 6, "u1"),
        "WEIGHTS_0": skinned.accessor([(1, 0, 0, 0)] * 6),
    }
    skinned.node |= {"skin": 0, "scale": [9, 9, 9]}
    skinned.json["nodes"].append({"scale": [4, 1, 1]})
    skinned.json["skins"] = [{"joints": [1], "inverseBindMatrices": skinned.accessor([np.diag([0.5, 1, 1, 1])])}]
    morphed.primitive["targets"], morphed.node["weights"] = [{"POSITION": morphed.accessor(QUAD * (2, 0, 0))}], [0.5]
    places = {"TRANSLATION": copied.accessor([(0, 0, 0), (1, 0, 0)])}
    copied.node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": places}}
    assert [read(each).size for each in (skinned, morphed, copied)] == [(2, 1, 0)] * 3


def test_an_extension_that_is_not_read_is_named(read):
    square = Gltf()
    square.json["extensionsUsed"] = ["EXT_unheard_of"]
    with pytest.warns(TonewrightWarning, match="EXT_unheard_of is ignored"):
        read(square)
    square.json["extensionsRequired"] = square.json["extensionsUsed"]
    with pytest.raises(TonewrightError, match=r"a\.glb: it needs EXT_unheard_of"):
        read(square)


def test_a_missing_texture_or_material_file_warns_and_loads(read, tmp_path):
    written(tmp_path / "a.mtl", "newmtl a\nKd 1 0 0\nmap_Kd gone.png\n")
    for content, name in (
        (Gltf().textured("gone.png"), "a.glb"),
        (f"mtllib a.mtl\nusemtl a\n{PYRAMID}", "a.obj"),
        (f"mtllib gone.mtl\n{PYRAMID}", "a.obj"),
    ):
        with pytest.warns(TonewrightWarning, match=r"gone\....: cannot read.*loads without"):
            assert len(read(content, name).triangles) >= 2


def test_obj_faces_in_every_form(read):
    points = "\ufeff# a\r\nv 0 0 0\r\nv\t1 0 0 1\r\nv 1 \\\r\n1 0\r\nvt 0 0\r\nvn 0 0 1\r\no a\r\nl 1 2\r\n"
    faces = "f 1 2 3 # b\nf 1/1 2/1 3/1\nf 1//1 2//1 3//1\nf -3/-1/-1 -2/-1/-1 -1/-1/-1\nv 9 9 9"
    corners = corners_of(read(points + faces, "a.OBJ"))
    assert len(corners) == 4 and (corners == QUAD[:3] - (0.5, 0, 0)).all()


@pytest.mark.parametrize(
    ("outline", "area"),
    [("00 20 21 11 12 02", 3), ("00 30 32 22 21 11 12 02", 5)],
    ids=["L", "U"],
)
def test_a_concave_face_keeps_its_area(read, outline, area):
    points = "".join(f"v {x} {y} 0\n" for x, y in outline.split())
    face = " ".join(str(index + 1) for index in range(len(outline.split())))
    sides = np.diff(corners_of(read(f"{points}f {face}", "a.obj")), axis=1)
    assert np.abs(areas := np.cross(sides[:, 0], sides[:, 1]) / 2).sum() == areas[:, 2].sum() == area


def test_obj_colours_come_from_materials_textures_and_points(read, tmp_path):
    written(tmp_path / "my atlas.png", png_of(ATLAS))
    written(tmp_path / "my own.mtl", "newmtl a\nKd 1 1 0\nnewmtl b\nmap_Kd -o 0.5 0 C:\\art\\My Atlas.PNG\n")
    points = "v 0 0 0\nv 1 0 0\nv 1 1 0\n" + "v 0 0 1 0.2 0.4 0.6\n" * 3
    faces = "vt 0.25 0.75\nusemtl a\nf 1 2 3\nf 4 5 6\nusemtl b\nf 1/1 2/1 3/1\n"
    assert face_codes(read(f"mtllib my own.mtl\n{points}{faces}", "a.obj")) == {"#ffff00", "#336699", GREEN}


def test_voxel_colours_count_from_one_and_unknown_chunks_are_skipped(read):
    palette = np.zeros((256, 4), np.uint8)
    palette[0, 0] = palette[254, 2] = 255
    voxels, extras = (
        [(0, 0, 0, 1), (0, 0, 1, 255)],
        (vox_chunk(b"rNEW", b"RGBA?"), vox_chunk(b"RGBA", palette.tobytes())),
    )
    model = read(vox((4, 4, 4), voxels, *extras), "a.vox")
    assert (face_codes(model), len(model.triangles)) == ({RED, BLUE}, 20)
    assert model.size == (1, 1, 2) and model.extent.tolist() == [1, 2, 1]
    assert face_codes(read(vox((4, 4, 4), voxels), "a.vox")) == {WHITE, "#111111"}


def test_a_voxel_scene_is_moved_turned_and_hidden(read):
    assert read(vox_scene(), "a.vox").size == (3, 6, 3)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.glb", Gltf().binary()[:-9], "truncated"),
        ("a.gltf", Gltf().text().replace('"2.0"', '"1.0"'), "glTF 1.0"),
        ("a.gltf", Gltf().text().replace('"count": 6', '"count": 9000000'), "limit"),
        ("a.gltf", Gltf().text().replace('"mesh": 0', '"children": [0]'), "tree"),
        ("a.gltf", Gltf().coloured({"baseColorFactor": [np.nan, 1, 1, 1]}).text(), "NaN"),
        ("a.gltf", Gltf().coloured({"baseColorFactor": [None, 1, 1, 1]}).text(), "baseColorFactor"),
        ("a.obj", PYRAMID + "f 1 2 6", "lacks"),
        ("a.obj", PYRAMID.replace("v 0 2", "v 0 inf"), "not finite"),
        ("a.obj", "v 0 0 0", "no triangles"),
        ("a.vox", vox_scene()[:-9], "truncated"),
    ],
    ids=range(10),
)
def test_a_bad_model_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(TonewrightError, match=f"{name}: .*{cause}"):
        read(content, name)


@pytest.fixture
def staged(tmp_path_factory):
    def staged(content, name="a.glb"):
        path = written(
            tmp_path_factory.mktemp("model") / name, content.binary() if isinstance(content, Gltf) else content
        )
        stage = tonewright.load("stage", {"look.kind": "plain", "grass.blades": 0})
        return tonewright.import_files(stage, [path], own_colours=True)

    return staged


@pytest.fixture
def show(draw):
    return lambda project, changes=None, **shot: draw(changes, (200, 200), project=project, **shot).astype(int)


def changed(a, b):
    return (np.abs(a - b) > 2).any(-1)


def with_model(project, **details):
    return {"things": [project.things[0], project.things[1].model_copy(update=details)]}


def test_each_kind_of_colour_is_drawn_alike(staged, show):
    white = show(staged(Gltf()))
    first, *others = (show(staged(each)) for each in clay_squares())
    assert not any(changed(first, each).any() for each in others)
    red, green, blue = np.median(first[changed(first, white)], axis=0)
    assert (green / red, blue / red) == pytest.approx((92 / 196, 84 / 196), abs=0.08)


def test_a_model_that_replaces_another_is_drawn_whole_at_once(staged, show):
    show(staged(Gltf()))
    project = staged(PYRAMID, "a.obj")
    first = show(project)
    show(project, {"light.hour": 9})  # so that the shadow map is drawn again
    assert np.array_equal(first, show(project))


def test_a_texture_is_drawn_the_right_way_round(staged, show):
    picture = show(staged(Gltf().textured(ATLAS, QUAD[:, :2] * (1, -1) + (0, 1))), {"camera.yaw": 0})
    red, green, blue = (np.argwhere(2 * picture[..., band] - picture.sum(-1) > 110).mean(0) for band in range(3))
    assert red[1] + 20 < green[1] and red[0] + 20 < blue[0]


def test_a_model_casts_a_shadow_with_its_holes_in_it(staged, show):
    def shadow(alphas):
        project = staged(Gltf().textured([[(200, 200, 200, each) for each in alphas]], alphaMode="MASK"))
        return changed(show(project), show(project, {"light.shadows": 0})).sum()

    whole, half, sliver = shadow([255]), shadow([255, 0]), shadow([255] + [0] * 63)
    assert sliver + 100 < half < whole - 100


def test_a_model_takes_an_outline_a_ramp_and_the_palette(staged, show):
    project = staged(PYRAMID, "a.obj")
    inked = with_model(project, outline=2, outline_colour="#ff00ff")
    edge = changed(show(project, inked), show(project, with_model(project, outline=0)))
    red, green, blue = show(project, inked)[edge].mean(0)
    assert 50 < edge.sum() < 900 and min(red, blue) > green + 40
    assert changed(show(project), show(project, with_model(project, ramp="ground"))).sum() > 1500
    assert colours_in(show(with_palette(project, list(ATLAS_CODES)))) <= set(ATLAS_CODES)


def test_a_model_clears_the_grass_beneath_it(staged, show):
    project = staged(PYRAMID, "a.obj")
    buried = [project.things[1].model_copy(update={"lift": -9})]  # so that the ground under it shows

    def blades_in_the_middle(things):
        bare, grassy = (
            show(project, {"things": things, "grass.blades": count, "scatter.avoids_things": False})
            for count in (0, 9000)
        )
        return changed(bare, grassy)[130:146, 85:115].sum()

    assert blades_in_the_middle(buried) < blades_in_the_middle([]) / 4


def test_a_model_is_snapped_so_that_moving_it_changes_none_of_its_texels(staged, show):
    project = staged(Gltf().textured(np.random.default_rng(0).integers(0, 256, (40, 40, 1)) * (1, 0, 0)))
    project = tonewright.change(project, {("packs", *project.packs, "drawn"): False})

    def reds(x):
        picture = show(project, with_model(project, x=x, lift=2))  # clear of the plinth
        return picture[picture[..., 1] < 12].tolist()

    assert len(reds(0)) > 2000 and reds(0) == reds(0.023) == reds(0.1)
