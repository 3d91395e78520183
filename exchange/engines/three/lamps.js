// Lamps, their shadows, and the halo round what glows.
import * as THREE from "three";
import { placeOfLight, reachOf, rowOf } from "./lights.js";
import { stampOf } from "./models.js";
import { footingOf, placeOf } from "./movers.js";
import { LAMP_SHADOWS_ACROSS, LAMP_SHADOW_SIDE, MAX_POOLS, NO_CASTER } from "./shaders.js";
import { Clock, boxRound, range, vectorAt } from "./sums.js";

const ROW = 12, FACES = 6, ACTORS_CUBES = 8;
const HOUSING = 0.2, FITTING = 1.2; // metres round a lamp in which nothing casts, or its own lantern does not
const WIDEST_FITTING = 2.5, BESIDE = 0.25; // metres; a lantern or a torch, and not a room
const DISTANCES = [{ format: THREE.RGFormat, type: THREE.HalfFloatType }];

/** With carried lamps where they are now, and aimed the way that they go. */
function tableAt({ table, carried, routes, heights }, clock) {
  const now = table.slice();
  carried.forEach((lamp, mover) => {
    const [[x, z], before, after] = [0, -0.2, 0.2].map((later) => placeOf(routes, mover, clock, later)), row = now.subarray(ROW * lamp);
    const [east, south] = [after[0] - before[0], after[1] - before[1]], pace = Math.hypot(east, south), level = Math.hypot(row[4], row[6]);
    row.set([x, footingOf(routes, mover, clock).height + heights[lamp], z]);
    if (pace > 1e-3) [row[4], row[6]] = [(east / pace) * level, (south / pace) * level];
  });
  return now;
}

/** A print's flat discs of light and focus: those nearest the camera's target. */
export function poolUniforms({ values: { lampPools }, clock, camera: { target }, lights }) {
  const rows = range(lampPools?.flicker.length ?? 0).map((at) => {
    const [x, z, light, focus] = lampPools.rows.subarray(5 * at);
    const swell = 1 + lampPools.flicker[at] * Math.sin(2 * Math.PI * clock.fitted(1.7) * clock.stepped(7) + x);
    return [x, z, light * swell * lampPools.areLit, focus];
  });
  const now = new Clock(clock.seconds, clock.loop), away = ([x, z]) => Math.hypot(x - target.x, z - target.z);
  lampPools?.carried.forEach((at, mover) => ([rows[at][0], rows[at][1]] = placeOf(lampPools.routes, mover, now)));
  for (const light of lampPools ? lights : []) rows.push([placeOfLight(light).x, placeOfLight(light).z, reachOf(light) * lampPools.areLit, 2 * reachOf(light)]);
  const nearest = rows.sort((first, second) => away(first) - away(second)).slice(0, MAX_POOLS), pools = new Float32Array(4 * MAX_POOLS);
  pools.set(nearest.flat());
  return { pools, pool_count: nearest.length };
}

function atlasOf(programs, name, cubes) {
  const size = [Math.min(cubes, LAMP_SHADOWS_ACROSS) * FACES, Math.ceil(cubes / LAMP_SHADOWS_ACROSS)];
  return Object.assign(programs.target(name, size.map((side) => side * LAMP_SHADOW_SIDE), DISTANCES), { scissorTest: true });
}

/** Calls `draw` for each face, with a test of whether a box could show on it. */
function drawCube(programs, atlas, place, { position, reach, hasBody }, draw) {
  const side = LAMP_SHADOW_SIDE, left = (place % LAMP_SHADOWS_ACROSS) * FACES * side, bottom = Math.floor(place / LAMP_SHADOWS_ACROSS) * side;
  atlas.viewport.set(left, bottom, FACES * side, side);
  for (let face = 0; face < FACES; face++) {
    const axis = "xyz"[face >> 1], isAhead = (box) => (face & 1 ? box.min[axis] <= position[axis] : box.max[axis] >= position[axis]);
    atlas.scissor.set(left + face * side, bottom, side, side);
    programs.begin(atlas, NO_CASTER);
    programs.set({ cube_face: face, lamp_position: position, lamp_has_body: hasBody, lamp_housing: HOUSING });
    draw((box) => isAhead(box) && box.distanceToPoint(position) < reach);
  }
}

const casting = (programs, vertex, switches) => programs.material(vertex, "lamps/lamp_shadow.frag", switches, "least");

function drawCopies(programs, groups, lamp, isWanted) {
  const houses = ({ batch, box }) =>
    batch.glows && !batch.bones && Math.max(box.max.x - box.min.x, box.max.z - box.min.z) < WIDEST_FITTING && box.intersectsBox(boxRound(lamp.position, BESIDE));
  for (const [batch, copies] of groups) {
    const near = copies.filter((copy) => copy.id !== lamp.id && isWanted(copy.box));
    for (const isFitting of near.length ? [false, true] : []) {
      const material = casting(programs, "lamps/model_shadow.vert", { ...batch.switches, HAS_HOLES: batch.hasHoles });
      programs.set({ lamp_housing: isFitting ? FITTING : HOUSING });
      batch.draw(programs, near.filter((copy) => houses(copy) === isFitting), [[material, batch.lampCasting]]);
    }
  }
}

/** Each is drawn when its lamp comes into view, and again if anything in its reach changes. */
function stillShadows({ programs, stage, models, surroundings }, lamps) {
  const cubes = Math.max(...lamps.map(({ place }) => place)) + 1;
  if (!cubes) return null;
  const atlas = atlasOf(programs, "lamps' shadows", cubes), kept = programs.kept("cubes", () => ({}));
  if (kept.cubes !== cubes) Object.assign(kept, { cubes, drawn: [] });
  for (const lamp of lamps.filter(({ place, isSeen }) => place >= 0 && isSeen)) {
    const last = (kept.drawn[lamp.place] ??= {}), own = [lamp.id, ...lamp.position, lamp.reach, surroundings].join();
    if (last.own === own && last.all === models.stamp) continue;
    const near = stampOf([...models.still.values()].flat().filter(({ box }) => box.distanceToPoint(lamp.position) < lamp.reach));
    if (last.own !== own || last.near !== near) {
      const [ground, props] = ["lamps/ground_shadow.vert", "lamps/prop_shadow.vert"].map((vertex) => casting(programs, vertex));
      drawCube(programs, atlas, lamp.place, lamp, (isWanted) => {
        stage.drawCasters(isWanted, ground, casting(programs, "lamps/sprite_shadow.vert", { IS_CARD: true }), props);
        drawCopies(programs, models.still, lamp, isWanted);
      });
    }
    Object.assign(last, { own, near, all: models.stamp });
  }
  return atlas.texture;
}

/** The first few lamps that have something moving in reach get a second cube, which holds only that. */
function actorsShadows({ programs, models }, lamps) {
  const spheres = [...models.moving.values()].flat().map(({ id, box }) => {
    return { id, middle: box.getCenter(new THREE.Vector3()), radius: Math.max(...box.getSize(new THREE.Vector3())) / 2 };
  });
  const reaches = (lamp) => spheres.some(({ id, middle, radius }) => id !== lamp.id && middle.distanceTo(lamp.position) < lamp.reach + radius);
  const chosen = lamps.filter((lamp) => lamp.place >= 0 && reaches(lamp)).slice(0, ACTORS_CUBES).filter(({ isSeen }) => isSeen);
  if (!chosen.length) return false;
  const atlas = atlasOf(programs, "actors' lamp shadows", ACTORS_CUBES), places = lamps.map((lamp) => chosen.indexOf(lamp));
  chosen.forEach((lamp, place) => drawCube(programs, atlas, place, lamp, (isWanted) => drawCopies(programs, models.moving, lamp, isWanted)));
  programs.set({ actor_cubes: atlas.texture, actor_cube_places: programs.table("actors' cubes", places, places.length, 1) });
  return true;
}

export function addHalos(frame) {
  if (!frame.values.has_glows) return;
  frame.rewrite("lamps/glow_rows.frag", ["glow_rows"]);
  frame.rewrite("lamps/halo.frag", ["frame_colour", "frame_strengths"], { IS_GREY: frame.isGrey });
}

/** The scene's lamps and then the game's lights, and the table of them all. */
function lampsOf({ values, sees, stepping, lights }) {
  const data = values.lamps, rows = data ? [...tableAt(data, stepping)] : [];
  const traits = [...(data?.ids ?? [])].map((id, at) => ({ id, place: data.shadows[at], hasBody: data.hasBody[at] }));
  let cubes = traits.filter(({ place }) => place >= 0).length;
  for (const light of values.prints_pools ? [] : lights) {
    traits.push({ id: -1 - light.id, place: light.castShadow ? cubes++ : -1, hasBody: false });
    rows.push(...rowOf(light, traits.at(-1).place, values.lamp_colours));
  }
  return [rows, traits.map((own, at) => {
    const position = vectorAt(rows, ROW * at), reach = rows[ROW * at + 3];
    return { ...own, position, reach, isSeen: sees(boxRound(position, reach), 1) };
  })];
}

export function addLamplight(frame) {
  const { programs, values, lights } = frame, [table, lamps] = lampsOf(frame);
  const seen = range(lamps.length).filter((at) => lamps[at].isSeen);
  if (!seen.length) return;
  const lamp_shadows = stillShadows(frame, lamps), HAS_ACTORS = actorsShadows(frame, lamps);
  programs.set({ lamp_shadows, lamp_table: programs.table("lamps", table, ROW / 4) });
  // The exported grid knows nothing of a game's lights, so one cell then lists all the lamps in view.
  if (lights.length) programs.set({ lamp_grid: programs.table("lamps in view", [seen.length, ...seen], lamps.length + 1, 1), lamp_grid_placing: [0, 0, 0, 0] });
  const switches = { HAS_ACTORS, HAS_SHADOWS: lamp_shadows, IS_MIRRORED: values.reflection_reach, HAS_PALETTE: values.palette, IS_GREY: frame.isGrey };
  frame.rewrite("lamps/lamplight.frag", ["frame_lamplit"], switches);
  frame.isLamplit = true;
}
