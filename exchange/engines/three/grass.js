// Blades have no vertices. One pass works out each blade in view into a texel, and its card fetches that.
import * as THREE from "three";
import { wakesOf } from "./movers.js";
import { BLADES_ACROSS, BLADE_SEGMENTS, GRASS_MAP_SIDE, STATES_ACROSS } from "./shaders.js";
import { boxAt, clamp, rounded } from "./sums.js";

const SLICE = STATES_ACROSS * 256; // blades worked out at once
const TALLER_THAN = [26, 13, -1]; // texels, for each number of segments
const MAP_STRIDE = 32, FINEST_TEXEL = 0.25; // texels, and metres
const STAMPS_ACROSS = 256, VERTEX_STRIDE = 16, QUAD = [0, 1, 2, 1, 3, 2];
const STATES = [THREE.FloatType, THREE.HalfFloatType, THREE.HalfFloatType].map((type) => ({ type }));

/** From metres to the maps of wakes and clearings. They move by whole texels, so that a pan changes no blade. */
function mapPlacing({ camera, stage, values: { grass_radius: radius } }) {
  const corners = camera.corners([0, stage.bounds.max.y]), seen = new THREE.Box3().setFromPoints(corners);
  const span = Math.min(Math.round(Math.max(seen.max.x - seen.min.x, seen.max.z - seen.min.z) * 100) / 100, 2 * radius);
  const texel = FINEST_TEXEL * 2 ** Math.ceil(Math.log2(Math.max(span / (GRASS_MAP_SIDE - MAP_STRIDE) / FINEST_TEXEL, 1)));
  const offsets = ["x", "z"].map((axis) => {
    const middle = clamp((seen.min[axis] + seen.max[axis]) / 2, span / 2 - radius, radius - span / 2);
    return 0.5 - (rounded(middle / texel / MAP_STRIDE) * MAP_STRIDE) / GRASS_MAP_SIDE;
  });
  return [1 / (texel * GRASS_MAP_SIDE), 1 / (texel * GRASS_MAP_SIDE), ...offsets];
}

/** It is drawn again only when `state` changes. */
function stamped(programs, fragment, state, capsules) {
  const smooth = { minFilter: THREE.LinearFilter, magFilter: THREE.LinearFilter }, last = programs.kept(fragment, () => ({}));
  const target = programs.target(fragment, [GRASS_MAP_SIDE, GRASS_MAP_SIDE], [smooth]);
  if (last.state !== (last.state = state.join())) {
    const numbers = capsules();
    programs.begin(target);
    programs.set({ stamps: programs.table(fragment, numbers, 2 * STAMPS_ACROSS) });
    programs.drawBare(programs.material("grass/stamp.vert", fragment, {}, "most"), (6 * numbers.length) / 8);
  }
  return target.texture;
}

/** Nearest first. A pan keeps the order. */
function sortedBatches(programs, grass, forward) {
  const kept = programs.kept(grass, () => ({ batches: [...grass.batches].map((number, at) => ({ number, box: boxAt(grass.boxes, 6 * at) })) }));
  if (!kept.forward?.equals(forward)) {
    kept.forward = forward;
    for (const batch of kept.batches) batch.depth = (batch.box.min.dot(forward) + batch.box.max.dot(forward)) / 2;
    kept.batches.sort((first, second) => first.depth - second.depth);
  }
  return kept.batches;
}

function cardsOf(programs, segments, blades) {
  return programs.kept(`blades ${segments} ${blades}`, () => {
    const each = 6 * segments, corner = (at) => 2 * Math.floor((at % each) / 6) + QUAD[at % 6];
    const indices = new Uint32Array(blades * each).map((_, at) => Math.floor(at / each) * VERTEX_STRIDE + corner(at));
    return new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  });
}

export function drawGrass(frame) {
  const { programs, stage, values, sees, stepping, wakes } = frame, { grass, creatures, actors } = stage.data;
  if (!grass) return;
  const tallest = grass.tallest ?? values.grass_height, fogged = values.sky_fog >= 1 ? values.fog_depths[1] + 3 : Infinity;
  const seen = sortedBatches(programs, grass, values.camera_forward).filter(({ box, depth }) => depth < fogged && sees(box, 1.3 * tallest + values.grass_width));
  const spread = (depth) => Math.max(1 + values.camera_convergence * (depth - values.camera_centre[2]), 1e-3);
  const ends = TALLER_THAN.map((least) => grass.batch * seen.filter(({ depth }) => (tallest * values.camera_texels_per_metre) / spread(depth) > least).length);

  const placing = mapPlacing(frame), movers = [creatures, actors].filter((each) => each?.routes), state = [stage.group.id, placing];
  const trails = () => [...wakes, ...movers.flatMap((each) => wakesOf(each, stepping, values.grass_wake))];
  programs.set({ wake_placing: placing });
  programs.set({
    wakes: stamped(programs, "grass/wake.frag", [state, wakes, movers.length && stepping.time, values.grass_wake, values.grass_furrow], trails),
    glades: stamped(programs, "grass/glade.frag", state, () => grass.stamps),
    blade_roots: grass.roots,
    blade_atlas: grass.atlas,
    batch_order: programs.table("batch order", seen.map(({ number }) => number), BLADES_ACROSS, 1),
    batch_shift: Math.log2(grass.batch),
  });
  const material = programs.material("grass/blade.vert", "grass/blade.frag", { FURROWS: values.grass_furrow && movers.length + wakes.length });
  for (let first = 0; first < ends.at(-1); first += SLICE) {
    const own = [0, ...ends.map((end) => clamp(end - first, 0, SLICE))];
    const states = programs.target("blades", [STATES_ACROSS, SLICE / STATES_ACROSS], STATES), [blade_root, blade_pose, blade_paint] = states.textures;
    states.viewport.w = Math.ceil(own.at(-1) / STATES_ACROSS);
    programs.fill(states, "grass/blade_state.frag", { first_blade: first });
    programs.renderer.setRenderTarget(frame.target);
    BLADE_SEGMENTS.forEach((segments, at) => {
      if (own[at + 1] === own[at]) return;
      const cards = cardsOf(programs, segments, Math.min(grass.batches.length * grass.batch, SLICE));
      programs.set({ segments, blade_root, blade_pose, blade_paint });
      programs.draw(cards, material, 6 * segments * own[at], 6 * segments * (own[at + 1] - own[at]));
    });
  }
  programs.renderer.setRenderTarget(frame.target);
}
