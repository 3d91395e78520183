// A game's own point and spot lights, as rows of the table of lamps.
import * as THREE from "three";
import { TINT_CODES } from "./shaders.js";

const STRONGEST = 1.5, ALL_ROUND = -3; // times a lamp's usual strength, and a cosine
const HEART = 0.4; // of its reach, at which a usual lamp is as bright as the sun
const WARM = "#ffc878";

/** Metres, if it were a lamp of the usual strength. */
const usualReach = (light) => Math.sqrt(light.intensity / Math.PI) / HEART;

/** The look has a few tints, and a light takes the nearest. White counts as warm. */
function tintOf(own, tints) {
  const colour = own.r === own.g && own.g === own.b ? WARM : own;
  const codes = (each) => new THREE.Vector3().setFromColor(new THREE.Color(each).convertLinearToSRGB());
  const away = ([other]) => codes(other).distanceTo(codes(colour));
  return Object.entries(tints).reduce((best, each) => (away(each) < away(best) ? each : best))[1];
}

export const reachOf = (light) => light.distance || usualReach(light);

export const placeOfLight = (light) => light.getWorldPosition(new THREE.Vector3());

/** `cube` is its place among the lamps' shadows, or -1. */
export function rowOf(light, cube, tints) {
  const place = placeOfLight(light), aim = light.isSpotLight ? placeOfLight(light.target).sub(place).normalize() : [0, -1, 0];
  return [
    ...place, reachOf(light),
    ...aim, light.isSpotLight ? Math.cos(light.angle) : ALL_ROUND,
    Math.min(usualReach(light) / reachOf(light), STRONGEST), 0, 0, tintOf(light.color, tints) + TINT_CODES * (cube + 1),
  ];
}
