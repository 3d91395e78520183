"""What lamps may and may not do to a picture."""

from itertools import pairwise

import numpy as np
import pytest
from houses import PALETTE, ROOF, box, boxes_gltf, colours_in, street

import tonewright
from assets import written
from tonewright.render.camera import Framing, Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.world.build import Blueprint
from tonewright.world.cache import Cache
from tonewright.world.colour.spaces import LUMA, REC_709, from_hex, hue_and_saturation, luma, to_bytes
from tonewright.world.scene.colours import colouring_of

SIZE = (240, 160)
MEASURES = np.transpose([LUMA, REC_709, (1 / 3,) * 3])
LAMP = {"kind": "lamp", "light": 9, "lift": 1.5}
ABOVE = {"camera": {"yaw": 0, "pitch": 89, "target": (0, 4, 0), "texels_per_metre": 8}, "grass.blades": 0}
NIGHT = {"light.hour": 23}


@pytest.fixture
def show(draw):
    return lambda project, changes=None, **shot: draw(changes, SIZE, project=project, **shot).astype(int)


def stage(*things, changes=()):
    return tonewright.load("stage", ABOVE | NIGHT | {"things": things} | dict(changes))


def at(project, x, z, half=4):
    column, row = Framing.of(project, Shot(SIZE, scale=1)).pixel_of(np.array([x, 4, z])).astype(int)
    return np.s_[row - half : row + half, column - half : column + half]


def random_lamp(random):
    x, z = random.uniform(-9, 9, 2).tolist()
    return LAMP | {
        "x": x,
        "z": z,
        "lift": random.uniform(0, 4),
        "light": random.uniform(6, 16),
        "turn": random.uniform(0, 360),
        "light_colour": f"#{random.integers(1 << 24):06x}",
        "light_strength": random.uniform(0.5, 2),
        "light_cone": random.choice([360, 360, 120]).item(),
    }


def assert_only_brighten(pictures):
    """Each has one lamp more than the last. Between two tints, measures can disagree, and luma decides."""
    assert all(((each - pictures[0]) @ MEASURES).min() > -1e-9 for each in pictures)
    assert all(luma(after - before).min() > -1e-9 for before, after in pairwise(pictures))
    assert luma(pictures[-1] - pictures[1]).max() > 20


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.sampled(5)
def test_a_lamp_darkens_no_texel(show, tmp_path, seed):
    random = np.random.default_rng(seed)
    changes = {
        "camera.texels_per_metre": 7,
        "light.hour": (seed * 5.3 + 0.5) % 24,
        "theme.preset": random.choice(["temperate", "autumn", "winter", "arid", "dusk"]).item(),
        "look.kind": "plain" if seed % 8 == 7 else "pixel",
        "look.pixel": {"palette": PALETTE if seed % 2 else (), "colours": random.choice([8, 30, 60]).item()},
        "weather": {
            "rain": 0.5 * (seed % 3 == 0),
            "mist": 0.4 * (seed % 5 == 0),
            "fireflies": (seed % 4 == 0 and 0.5) or 0,
        },
        "packs.models.colours": "exact" if seed % 3 == 0 else "swatches",
    }
    unlit = street(tmp_path, changes, [{"x": 4}, {"kind": "cottage", "x": -6}], "valley")
    lamps = [random_lamp(random) for _ in range(4)]
    pictures = [show(unlit, {"things": [*unlit.things, *lamps[:count]]}) for count in range(5)]
    assert_only_brighten(pictures)
    assert (luma(pictures[1] - pictures[0]) > 8).sum() > 40


@pytest.mark.parametrize("off", [{"light": 0}, {"light_strength": 0}, {"hidden": True}, {"light_hours": (9, 17)}])
@pytest.mark.parametrize("palette", [(), PALETTE])
def test_switching_on_the_first_lamp_leaves_the_others_pools_alone(show, off, palette):
    first, *others = (
        LAMP | {"x": x, "light": 5, "light_colour": colour}
        for x, colour in ((-9, "#ff9c40"), (2, "#ffc070"), (9, "#50a0ff"))
    )
    dark, lit = (show(stage(each, *others), {"look.pixel.palette": palette}) for each in (first | off, first))
    assert np.array_equal(dark[:, 100:], lit[:, 100:]) and luma(lit - dark)[:, :100].max() > 20


def test_where_two_colours_meet_every_tone_takes_the_same_one(valley):
    lamps = [LAMP | {"light_colour": colour} for colour in ("#ff9c40", "#50a0ff")]
    project = tonewright.change(valley, NIGHT | {"things": lamps, "look.kind": "plain"})
    first, second = luma(colouring_of(project, Cache()).lamplit[-2:])
    assert (second <= first).all() and (second[1:] > first[:-1])[first[1:] > first[:-1] + 2].all()


def test_exact_colours_keep_their_hues_under_a_white_lamp(show, tmp_path):
    colours = {-4: "#c83c32", 0: "#3c9646", 4: "#3c5ac8"}
    slabs = [box((x - 2, 0, -2), (x + 2, 0.1, 2), colour) for x, colour in colours.items()]
    changes = ABOVE | NIGHT | {"packs.models.colours": "exact", "look.pixel.colours": 64}
    changes["models"] = {"slabs": {"file": written(tmp_path / "slabs.gltf", boxes_gltf(*slabs).text())}}
    lamp = LAMP | {"light_colour": "#ffffff", "lift": 4, "light": 16, "light_strength": 2}
    project = street(tmp_path, changes, [{"model": "slabs"}, lamp], "stage")
    picture = show(project)
    for x, colour in colours.items():
        found, own = (
            hue_and_saturation(each)[0] for each in (picture[at(project, x, 0)].mean((0, 1)), from_hex(colour))
        )
        assert abs((found - own + 180) % 360 - 180) < 15  # a step between the tables' hues


@pytest.mark.parametrize("look", [{}, {"look.pixel.palette": PALETTE}, {"look.kind": "plain"}])
def test_a_lamp_darkens_no_texel_of_the_flat_renderer(look):
    random, renderer = np.random.default_rng(3), FlatRenderer()
    lamps = [random_lamp(random) | {"x": x, "z": 0} for x in (-3, 3, 0)]
    projects = [stage(*lamps[:count], changes=look) for count in range(4)]
    assert_only_brighten([np.asarray(renderer.image(each, Shot((96, 64), 0, 1))).astype(int) for each in projects])


def wall(folder):
    return {"wall": {"file": written(folder / "wall.gltf", boxes_gltf(box((-0.1, 0, -9), (0.1, 4, 9), ROOF)).text())}}


@pytest.mark.parametrize("look", ["pixel", "plain", "print"])
@pytest.mark.parametrize(
    "blocker", [{"kind": "model", "model": "wall", "x": 2}, {"kind": "cottage", "x": 3.2, "size": 0.8}]
)
def test_a_wall_stops_a_lamp(show, tmp_path, look, blocker):
    changes = {"models": wall(tmp_path), "look.kind": look}
    project = street(tmp_path, ABOVE | NIGHT | changes, [blocker], "stage")
    view = {"view": "unprinted"} if look == "print" else {}
    dark, lit, through = (
        show(project, {"things": [*project.things, *lamps]}, **view)[..., 0]
        for lamps in ([], [LAMP | {"light": 12}], [LAMP | {"light": 12, "light_shadows": False}])
    )
    behind, before = at(project, 6.6, 0), at(project, -3, 0)
    assert np.array_equal(lit[behind], dark[behind])
    assert (through - dark)[behind].mean() > 5 and (lit - dark)[before].mean() > 15


def test_a_cliff_and_a_tree_cast_shadows_too(show):
    project = stage(LAMP | {"light": 14, "lift": 0.6}, {"kind": "boulder", "x": -3, "size": 1.5})
    project = tonewright.paint(project, "raise", [(5, -9), (5, 9)] * 3, size=2.5)
    lit, through = show(project), show(project, {"things.0.light_shadows": False})
    for place in (at(project, 9, 0), at(project, -6, 0, 2)):
        assert luma(through - lit)[place].mean() > 5


def test_the_moons_shadow_takes_nothing_from_a_bright_pool(show):
    project = stage(LAMP | {"light_strength": 3, "light_shadows": False}, {"kind": "willow", "x": -4, "z": 3})
    shaded = luma(show(project, {"things.0.light": 0, "light.shadows": 0}) - show(project, {"things.0.light": 0})) > 10
    shaded[:55] = shaded[105:] = shaded[:, :95] = shaded[:, 145:] = False
    assert shaded.sum() > 100
    assert (show(project) == show(project, {"light.shadows": 0})).all(-1)[shaded].mean() > 0.97


@pytest.mark.parametrize(("colour", "hue"), [("#ff3020", 5), ("#30ff50", 125), ("#3060ff", 220)])
def test_a_lamp_shows_its_colour(show, colour, hue):
    project = stage(LAMP | {"light_colour": colour, "light_strength": 2})
    found = hue_and_saturation(show(project)[at(project, 0, 0, 10)].mean((0, 1)))[0]
    assert abs((found - hue + 180) % 360 - 180) < 30


def test_a_spot_lights_only_where_it_is_aimed(show):
    project = stage(LAMP | {"light_cone": 50, "light_pitch": 20, "turn": 90, "light": 12})
    gain = luma(show(project) - show(project, {"things.0.light": 0}))
    assert gain[at(project, 4, 0)].mean() > 20
    assert not gain[at(project, -4, 0)].any() and not gain[at(project, 0, 4)].any()


@pytest.mark.parametrize(
    ("hours", "hour", "is_on"), [(None, 12, True), ((18, 6), 12, False), ((18, 6), 2, True), ((9, 17), 20, False)]
)
def test_a_lamp_keeps_its_hours(show, hours, hour, is_on):
    project = stage(LAMP | {"light_hours": hours}, changes={"light.hour": hour})
    assert (show(project) != show(project, {"things": []})).any() == is_on


def test_a_carried_lamp_moves_with_its_carrier_and_its_own_body_casts_no_shadow(show):
    project = stage({"kind": "walker", "x": -6, "light": 5, "path": [(0, 0), (12, 0)], "times": [0, 4]})
    for time, x in ((0, -6), (4, 6)):
        gain = luma(show(project, time=time) - show(project, {"things.0.light": 0}, time=time))
        assert gain[at(project, x, 1.5)].mean() > 20 and not gain[at(project, -x, 0)].any()
    house = stage({"kind": "cottage", "light": 12, "light_height": 1})
    assert luma(show(house) - show(house, {"things.0.light": 0}))[at(house, 5, 0)].mean() > 10


def test_every_one_of_256_lamps_shines(draw):
    lamps = [
        LAMP | {"x": x, "z": z, "lift": 0, "light": 0.65}
        for x in np.linspace(-9.75, 9.75, 16).tolist()
        for z in np.linspace(-9.75, 9.75, 16).tolist()
    ]
    project = stage(*lamps, changes={"camera.texels_per_metre": 8})
    gain = luma(draw({}, (240, 240), project=project).astype(int) - draw({"things": []}, (240, 240), project=project))
    places = Framing.of(project, Shot((240, 240), scale=1)).pixel_of(np.array([(t.x, 4, t.z) for t in project.things]))
    assert len(places) == 256 and (gain[tuple(places.astype(int).T[::-1])] > 10).all()


def test_shadows_are_drawn_again_only_for_lamps_near_a_change(renderer, tmp_path):
    things = [{"x": -8}, LAMP | {"x": -5, "light": 4}, LAMP | {"x": 6, "light": 4}]
    project = street(tmp_path, ABOVE | NIGHT, things, "stage")
    world = renderer.builder.build(Blueprint.of(project))

    def drawn(changes, time=0, slot="lamps"):
        return renderer.draw(tonewright.change(project, changes), Shot(SIZE, time, 1), world, slot).pixels().copy()

    drawn({})
    atlas = next(
        kept for key, (_, kept) in renderer.caches["lamps"]._unused.items() if getattr(key, "__name__", "") == "_atlas"
    )
    drawn({"camera.target": (3, 4, 0), "light.hour": 22, "things.1.light_flicker": 1}, 5)
    assert atlas.drawn.builds["_draw"] == 2
    moved = drawn({"things.0.z": 1})
    assert atlas.drawn.builds["_draw"] == 3
    assert np.array_equal(moved, drawn({"things.0.z": 1}, slot="afresh"))
    for slot in ("lamps", "afresh"):
        renderer.forget(slot)


def test_a_marked_swatch_keeps_its_colour_at_night_and_lights_what_is_round_it(show, tmp_path):
    project = street(
        tmp_path, NIGHT | {"packs.models.swatches.roof": {"source": ROOF, "colour": "#ffc850", "glows": True}}
    )
    bare, haloed = show(project, {"light.glow": 0}), show(project)
    is_roof = (bare == to_bytes(from_hex("#ffc850"))).all(-1)
    gains = luma(haloed - bare)
    assert is_roof.sum() > 500 and not gains[is_roof].any()
    assert gains.min() >= 0 and (gains > 10).sum() > 60


def test_on_an_own_palette_grass_keeps_to_its_ramp_all_day(valley):
    def ground(hour, follows):
        changes = {"look.pixel.palette": PALETTE, "light.hour": hour, "look.pixel.follows_ramps": follows}
        return colouring_of(tonewright.change(valley, changes), Cache()).tone("ground", np.array([3.0, 4.0]))

    greens = {tuple(each) for each in to_bytes(np.array([from_hex(each) for each in PALETTE[6:11]]))}
    assert all({*map(tuple, ground(hour, True))} <= greens for hour in np.arange(0, 24, 0.5))
    assert not {*map(tuple, ground(19, False))} <= greens
    assert luma(ground(23, True)).sum() < 0.75 * luma(ground(12, True)).sum()


def test_the_flat_renderer_shows_a_pool_on_the_palette():
    project = stage(LAMP)
    lit, dark = (np.asarray(FlatRenderer().image(each, Shot(SIZE, 0, 1))).astype(int) for each in (project, stage()))
    assert luma(lit - dark)[70:90, 110:130].mean() > 40
    assert {*map(tuple, colours_in(lit))} <= {*map(tuple, colouring_of(project, Cache()).palette)}


def test_in_the_flat_renderer_a_pool_stays_with_the_model_that_carries_it(tmp_path):
    carrier = {"model": "wall", "light": 5, "path": [(0, 0), (8, 0)], "times": [0, 4]}
    project, renderer = street(tmp_path, ABOVE | NIGHT | {"models": wall(tmp_path)}, [carrier], "stage"), FlatRenderer()
    first, later = (np.asarray(renderer.image(project, Shot(SIZE, time, 1))) for time in (0, 4))
    assert np.array_equal(first, later)


def test_by_day_a_warm_pool_on_stone_stays_on_the_stones_ramp(show, tmp_path):
    floor = {
        "floor": {"file": written(tmp_path / "floor.gltf", boxes_gltf(box((-6, 0, -6), (6, 0.1, 6), "#8f8a80")).text())}
    }
    project = street(tmp_path, {"models": floor}, [{"model": "floor"}, LAMP])
    pool = show(project)[(show(project) != show(project, {"things.1.light": 0})).any(-1)]
    assert len(pool) > 1000 and (pool[:, 0] >= pool[:, 1] - 2).all()


def test_a_lamp_close_to_a_wall_lights_it(show, tmp_path):
    changes = NIGHT | {
        "models": wall(tmp_path),
        "camera": {"yaw": 90, "pitch": 10, "target": (0, 2, 0), "texels_per_metre": 16},
    }
    project = street(tmp_path, changes, [{"model": "wall"}, LAMP | {"x": 0.5, "lift": 2, "light": 6}])
    gain = luma(show(project) - show(project, {"things.1.light": 0}))
    assert (gain[65:95, 80:160] > 8).mean() > 0.99
