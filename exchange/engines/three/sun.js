// Where the sun or the moon is, and its shadows.
import * as THREE from "three";
import { SHADOW_SIZE, STOPS, WHOLE_WORLD } from "./shaders.js";
import { axesFacing, compass, farthest, modulo } from "./sums.js";

const SUNRISE = 5, SUNSET = 19, MOONLIGHT = 0.4;
const SWEEP = 150, LOWEST = 9, LOWEST_FOR_BANDS = 33; // degrees
const SHADOW_MARGIN = new THREE.Vector3(4, 0, 4); // metres round the scene

export function sunAt(hour, values) {
  const isDay = SUNRISE <= hour && hour <= SUNSET, length = isDay ? SUNSET - SUNRISE : 24 - SUNSET + SUNRISE;
  const risen = modulo(hour - (isDay ? SUNRISE : SUNSET), 24), arc = risen / length;
  const azimuth = values.light_sun_azimuth + (0.5 - arc) * SWEEP;
  const elevation = Math.max(values.light_sun_elevation * values.sun_height * Math.sin(Math.PI * arc), LOWEST);
  const presence = THREE.MathUtils.smoothstep(Math.min(risen, length - risen), 0, 0.4);
  const toward = compass(azimuth, Math.max(elevation, LOWEST_FOR_BANDS));
  const light = values.light_sun_strength * values.sky_shown * presence * (isDay ? 1 : MOONLIGHT);
  return {
    sunAxes: axesFacing(azimuth, elevation),
    sunBearing: compass(azimuth),
    sun_direction: compass(azimuth, elevation),
    band_direction: toward,
    sun_presence: presence,
    cloud_slant: [toward.x / toward.y, toward.z / toward.y],
    ray_strength: values.light_rays_strength * values.haze * light,
  };
}

/** In a large world the map follows the camera, by whole texels, so that shadows never crawl. */
function spansOf({ stage, camera, values }) {
  const { heights } = stage.data, box = stage.bounds.clone().expandByVector(SHADOW_MARGIN), corners = camera.corners(heights);
  [box.min.y, box.max.y] = heights;
  return values.sunAxes.map((axis, index) => {
    const low = -farthest(box, axis.clone().negate()), high = farthest(box, axis), seen = corners.map((corner) => corner.dot(axis));
    const span = Math.round((Math.max(...seen) - Math.min(...seen)) * 1e3) / 1e3;
    const size = Math.ceil((span * (1 + 2 / STOPS)) / 16) * 16;
    if (index === 2 || !size || high - low <= Math.max(size, WHOLE_WORLD)) return [low, high];
    const middle = (Math.round((seen.reduce((sum, each) => sum + each) / seen.length / size) * STOPS) * size) / STOPS;
    return [middle - size / 2, middle + size / 2];
  });
}

function emptyMap(programs, name) {
  const depthTexture = programs.kept(name, () => new THREE.DepthTexture(SHADOW_SIZE, SHADOW_SIZE));
  programs.begin(programs.target(name, [SHADOW_SIZE, SHADOW_SIZE], [{ format: THREE.RedFormat }], { depthBuffer: true, depthTexture }));
  return depthTexture;
}

function drawCopies(programs, groups, isWanted) {
  for (const [batch, copies] of groups) {
    const fragment = batch.hasHoles ? "models/model_shadow.frag" : "common/depth_only.frag";
    const material = programs.material("models/instances_shadow.vert", fragment, { ...batch.switches, IS_PLAIN: !batch.hasHoles }, "unseen");
    batch.draw(programs, copies.filter(({ box }) => isWanted(box)), [[material, batch.casting]]);
  }
}

/** It is drawn again only when its window, or something that casts, has moved. */
export function drawSunShadows(frame) {
  const { programs, stage, models, values } = frame, spans = spansOf(frame), axes = values.sunAxes;
  const opposites = axes.map((axis) => axis.clone().negate());
  frame.casts = (box) => [0, 1].every((at) => farthest(box, axes[at]) >= spans[at][0] && -farthest(box, opposites[at]) <= spans[at][1]);
  const last = programs.kept("sun", () => ({})), state = [spans, ...axes[2], frame.surroundings, models.stamp].join();
  if (state === last.state) return;
  last.state = state;

  const rows = spans.flatMap(([low, high], at) => [...axes[at].clone().multiplyScalar(2 / (high - low)), -(high + low) / (high - low)]);
  programs.set({ sun_matrix: new THREE.Matrix4().set(...rows, 0, 0, 0, 1), shadow_map: emptyMap(programs, "shadows") });
  const unseen = (vertex, fragment = "common/depth_only.frag") => programs.material(vertex, fragment, {}, "unseen");
  const cards = unseen("sprites/sprite_shadow.vert", "sprites/sprite_shadow.frag");
  stage.drawCasters(frame.casts, unseen("terrain/ground_shadow.vert"), cards, unseen("models/prop_shadow.vert"));
  drawCopies(programs, models.still, frame.casts);
}

/** What moves has a map of its own, so that all that keeps still stays drawn. */
export function addActorsShadows(frame) {
  const { programs, models, values } = frame;
  if (!models.moving.size || values.light_shadows * values.light_sun_strength * values.sun_presence <= 0) return;
  programs.set({ actor_shadows: emptyMap(programs, "actors' shadows"), actor_patch: [0, 0, SHADOW_SIZE, SHADOW_SIZE] });
  drawCopies(programs, models.moving, frame.casts);
  frame.rewrite("models/actor_shadows.frag", ["frame_colour", "frame_strengths"]);
}
