"""Sidedness, alpha and emission, in each format."""

import numpy as np
import pytest

from assets import PYRAMID, QUAD, Gltf, codes, corners_of, png_of, vox, vox_chunk, written
from model_files import CUBE
from tonewright.exchange.formats.models.reader import read_model
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.world.assets.model import NO_TEXTURE
from tonewright.world.colour.spaces import to_bytes

FADE = [[(255, 255, 255, alpha) for alpha in (255, 150, 100, 0)]]
SQUARE = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="a.glb"):
        return read_model(written(tmp_path / name, content.binary() if isinstance(content, Gltf) else content))

    return read


@pytest.fixture
def read_obj(read, tmp_path):
    written(tmp_path / "fade.png", png_of(FADE))
    written(tmp_path / "mask #1.png", png_of([[0, 0, 255, 255]]))

    def read_obj(materials, faces="usemtl a\nf 1/1 2/2 3/3 4/4"):
        written(tmp_path / "a.mtl", materials)
        return read(SQUARE + faces, "a.obj")

    return read_obj


def with_primitive(model, points, **material):
    model.json.setdefault("materials", []).append(material)
    added = {"attributes": {"POSITION": model.accessor(points)}, "material": len(model.json["materials"]) - 1}
    model.json["meshes"][0]["primitives"].append(added)
    return model


def solid_texels(model, layer=0):
    return (model.textures[layer, 0, :, 3] // 255).tolist()


def test_triangles_are_ordered_two_sided_then_one_sided_then_shadowless(read):
    hull = (CUBE * 2)[::-1]
    model = read(with_primitive(Gltf(np.vstack([hull, CUBE])), QUAD * 3, doubleSided=True))
    assert (model.two_sided, model.casting) == (2, 14)
    assert np.ptp(corners_of(model), axis=1).max(1).tolist() == [3] * 2 + [1] * 12 + [2] * 12


def test_what_is_open_flat_or_two_sided_casts_a_shadow(read):
    for each in (
        Gltf(CUBE[::-1][3:]),
        Gltf(np.vstack([QUAD, QUAD[::-1]])),
        Gltf(CUBE[::-1]).coloured({}, doubleSided=True),
    ):
        assert read(each).casting == len(read(each).triangles)


def test_obj_is_two_sided_and_vox_is_not(read):
    assert read(PYRAMID, "a.obj").two_sided == 4
    block = read(vox((1, 1, 1), [(0, 0, 0, 1)]), "a.vox")
    assert (block.two_sided, block.casting, len(block.vertices)) == (0, 12, 24)
    assert (block.vertices["uv"][:, 2] == NO_TEXTURE).all() and block.textures.shape == (1, 1, 1, 4)


@pytest.mark.parametrize(
    ("mode", "alpha", "side"),
    [("OPAQUE", 0, 5), ("MASK", 0.4, 1), ("MASK", 0.5, 5), ("BLEND", 0, 1), ("BLEND", 0.2, 5)],
)
def test_what_is_invisible_is_neither_drawn_nor_measured(read, mode, alpha, side):
    surface = {"baseColorFactor": [1, 1, 1, alpha]}
    model = read(with_primitive(Gltf(), QUAD * 5, pbrMetallicRoughness=surface, alphaMode=mode))
    assert (model.size, len(model.triangles)) == ((side, side, 0), 2 if side == 1 else 4)


def test_a_wholly_invisible_model_is_refused(read):
    with pytest.raises(TonewrightError, match="all of its triangles are transparent"):
        read(Gltf().coloured({"baseColorFactor": [1, 1, 1, 0]}, alphaMode="BLEND"))


def test_a_mask_cuts_by_the_product_of_factor_vertex_and_texture(read):
    square = Gltf(np.vstack([QUAD, QUAD[:3] * 9])).textured(FADE, [(0, 0)] * 9, alphaMode="MASK", alphaCutoff=0.25)
    square.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = [1, 1, 1, 0.5]
    square.primitive["attributes"]["COLOR_0"] = square.accessor(
        np.repeat([(1, 1, 1, a) for a in (1, 0.75, 0.25)], 3, 0)
    )
    model = read(square)
    layers = model.vertices["uv"][model.triangles[:, 0], 2].astype(int)
    assert [solid_texels(model, layer) for layer in layers] == [[1, 1, 0, 0], [1, 0, 0, 0]]
    assert model.size == (1, 1, 0)


@pytest.mark.parametrize(
    ("statements", "solid"),
    [
        ("map_Kd fade.png\nd 1", [1, 1, 1, 1]),
        ("map_Kd fade.png\nTr 0", [1, 1, 1, 1]),
        ("map_Kd fade.png # nothing is said of alpha", [1, 1, 0, 0]),
        ("map_Kd fade.png\nd 0.9", [1, 1, 1, 0]),
        ("map_Kd fade.png\nd 1\nmap_d fade.png", [1, 1, 0, 0]),
        ("map_d mask #1.png\nmap_Kd fade.png", [0, 0, 1, 1]),
        ("map_d mask #1.png", [0, 0, 1, 1]),
    ],
)
def test_an_mtl_says_where_the_holes_are(read_obj, statements, solid):
    assert solid_texels(read_obj(f"newmtl a\n{statements}")) == solid


def test_a_mask_alone_leaves_the_colour(read_obj):
    assert codes(read_obj("newmtl a\nKd 1 0 0\nmap_d mask #1.png").main_colours) == ["#ff0000"]


def test_a_hash_is_part_of_a_name_or_else_a_comment(read_obj):
    materials = "newmtl m #1\nKd 1 0 0\nnewmtl m #2\nKd 0 0 1 # blue\nnewmtl b # leaf\nKd 0 1 0\nnewmtl gone\nd 0"
    faces = "".join(f"usemtl {name}\nf 1 2 3\n" for name in ("m #1", "m #2", "b #stem", "gone"))
    assert codes(to_bytes(read_obj(materials, faces).face_colours)) == ["#ff0000", "#0000ff", "#00ff00"]


def test_another_encoding_is_named(read_obj, read):
    with pytest.warns(TonewrightWarning, match=r"a\.mtl: .*UTF-8"):
        read_obj("newmtl a\nmap_Kd höhe.png".encode("cp1252"))
    with pytest.raises(TonewrightError, match=r"a\.obj: it is UTF-16"):
        read(PYRAMID.encode("utf-16"), "a.obj")


def test_gltf_emission_is_factor_times_strength_times_texture(read):
    square = Gltf().textured([[(255, 0, 255)]])
    strength = {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}
    square.coloured(
        {"baseColorFactor": [0, 1, 0, 1]}, emissiveFactor=[0.5, 1, 0], emissiveTexture={"index": 0}, extensions=strength
    )
    model = read(with_primitive(square, QUAD))
    assert model.face_emission.tolist() == [[2, 0, 0]] * 2 + [[0, 0, 0]] * 2
    # Green plus twice as much red, dimmed as a whole to (1, 0.5, 0) in linear light.
    assert codes(model.glow_colours) == ["#ffbc00"] and not len(read(Gltf()).glow_colours)


def test_obj_and_vox_emit(read_obj, read):
    assert read_obj("newmtl a\nKe 0.5 0 2").face_emission.tolist() == [[0.5, 0, 2]] * 2
    assert sorted(read_obj("newmtl a\nKe 0 0 0\nmap_Ke mask #1.png").face_emission.tolist()) == [[0, 0, 0], [1, 1, 1]]
    chunks = (
        vox_chunk(b"MATL", 1, {"_type": "_emit", "_emit": "0.25", "_flux": "1"}),
        vox_chunk(b"MATL", 2, {"_emit": "1"}),
    )
    emission = read(vox((3, 1, 1), [(0, 0, 0, 1), (2, 0, 0, 2)], *chunks), "a.vox").face_emission
    assert sorted(emission.tolist()) == [[0, 0, 0]] * 12 + [[0.5, 0.5, 0.5]] * 12
