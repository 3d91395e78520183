// Particles, wet ground, mist and reflections.
import * as THREE from "three";
import { AIR_SLOTS, EMITTER_SLOTS, SPRITE_TEXELS_PER_METRE } from "./shaders.js";
import { PAINT_WEATHER_FIREFLIES, PAINT_WEATHER_LEAVES, PAINT_WEATHER_RAIN, PAINT_WEATHER_SNOWFALL } from "./shaders.js";
import { farthest, rounded } from "./sums.js";

// In metres: the side of a cell at the sprites' zoom, how high they start, and how far they can drift.
const AIR = {
  rain: { side: 2.8, top: 15, drift: 5, paintable: PAINT_WEATHER_RAIN, amount: "weather_rain" },
  snowfall: { side: 2, top: 12, drift: 6, paintable: PAINT_WEATHER_SNOWFALL, amount: "weather_snowfall" },
  leaves: { side: 5, top: 7, drift: 9, paintable: PAINT_WEATHER_LEAVES, amount: "weather_leaves" },
  fireflies: { side: 2.2, top: 3, drift: 2, paintable: PAINT_WEATHER_FIREFLIES, amount: "weather_fireflies" },
};
const MOST_CELLS = 160; // a side
const MOST_ROWS = 192, PUDDLE_ROWS = 40, HEADROOM_STEP = 32; // texels

const has = (values, weather) => values[`weather_${weather}`] > 0 || values.painted_weather.includes(weather);

/** How far reflections reach, and how many rows must be drawn above a picture for its water to mirror them; or null. */
export function mirrorsIn(stage, values, sees) {
  const water = stage.water.filter(({ box }) => sees(box)), hasPuddles = has(values, "rain") && values.weather_puddles > 0;
  if (!values.water_reflection || !(water.length || hasPuddles)) return null;
  const { camera_texels_per_metre: scale, camera_up: up, buffer_origin, buffer_size } = values;
  const open = Math.min(Math.ceil(2 * values.water_reflection_height * scale * up.y) + 1, MOST_ROWS), puddles = Math.min(open, PUDDLE_ROWS);
  const highest = Math.max(...water.map(({ box }) => (values.camera_convergence ? Infinity : farthest(box, up) * scale)));
  const wanted = Math.max(open - Math.max(buffer_origin[1] + buffer_size[1] - highest, 0), puddles * hasPuddles, 0);
  return { reach: [open, puddles], headroom: Math.min(Math.ceil(wanted / HEADROOM_STEP) * HEADROOM_STEP, open) };
}

/** Cells grow as the camera draws back, so that a picture holds about as many particles at any zoom. */
function cellsOf({ stage: { bounds, data }, camera, values, headroom }, { side, top, drift }) {
  const scale = values.camera_texels_per_metre, size = side * 2 ** Math.max(rounded(Math.log2(SPRITE_TEXELS_PER_METRE / scale)), -1);
  const seen = new THREE.Box3().setFromPoints(camera.corners([bounds.min.y, bounds.max.y + top]));
  seen.expandByScalar(drift + (headroom + 16) / scale / Math.max(-values.camera_forward.y, 0.2));
  const [first, counts] = [[], []];
  for (const axis of ["x", "z"]) {
    const [least, most] = data.isEndless ? [-Infinity, Infinity] : [bounds.min[axis], bounds.max[axis] - 1e-3];
    const middle = Math.floor(camera.target[axis] / size);
    first.push(Math.max(Math.floor(Math.max(seen.min[axis], least) / size), middle - MOST_CELLS / 2));
    counts.push(Math.max(Math.min(Math.floor(Math.min(seen.max[axis], most) / size), middle + MOST_CELLS / 2) + 1 - first.at(-1), 0));
  }
  return { first, counts, size };
}

export function drawParticles(frame) {
  const { programs, values } = frame;
  const draw = (kind, count, own) => {
    programs.set(own);
    programs.drawBare(programs.material("weather/particle.vert", "weather/particle.frag", { [`IS_${kind.toUpperCase()}`]: true }), 3 * count);
  };
  for (const [kind, emitters] of Object.entries(values.sources)) draw(kind, emitters.layout.shape[1] * EMITTER_SLOTS, { emitters });
  for (const [kind, air] of Object.entries(AIR).filter(([kind]) => has(values, kind))) {
    const { first, counts, size } = cellsOf(frame, air);
    const own = { air_cells: [...first, counts[0]], air_cell_size: size, air_paintable: air.paintable, air_amount: values[air.amount] };
    draw(kind, counts[0] * counts[1] * AIR_SLOTS, own);
  }
}

export function addWetAndMist(frame) {
  const IS_RAINING = has(frame.values, "rain"), IS_MISTY = has(frame.values, "mist");
  if (IS_RAINING || IS_MISTY) frame.rewrite("weather/wet.frag", ["frame_colour", "frame_surface", "frame_strengths"], { IS_RAINING, IS_MISTY });
}

export function addReflections(frame) {
  if (!frame.values.reflection_reach) return;
  frame.rewrite("weather/reflection.frag", ["frame_colour", "frame_strengths", "frame_mirrored"]);
}
