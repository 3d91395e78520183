// Small sums, as Tonewright's own code does them.
import * as THREE from "three";

export const { clamp, degToRad, euclideanModulo: modulo } = THREE.MathUtils;

const TIME_WRAP = 65536; // seconds; beyond this, a shader's floats are too coarse for smooth motion

/** Halves go to the even number. */
export const rounded = (value) => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

export const range = (count) => Array.from({ length: count }, (_, index) => index);

export const vectorAt = (numbers, start = 0) => new THREE.Vector3().fromArray(numbers, start);

export const boxAt = (numbers, start = 0) => new THREE.Box3(vectorAt(numbers, start), vectorAt(numbers, start + 3));

export const boxRound = (middle, reach) => new THREE.Box3(middle.clone(), middle.clone()).expandByScalar(reach);

/** The most that a direction's dot product with a point of a box can be. */
export function farthest({ min, max }, { x, y, z }) {
  return x * (x > 0 ? max.x : min.x) + y * (y > 0 ? max.y : min.y) + z * (z > 0 ? max.z : min.z);
}

/** A unit vector. Azimuth 0 is +z and 90 is +x. */
export function compass(azimuth, elevation = 0) {
  const [around, up] = [azimuth, elevation].map(degToRad);
  const parts = [Math.sin(around) * Math.cos(up), Math.sin(up), Math.cos(around) * Math.cos(up)];
  return vectorAt(parts.map((part) => Math.round(part * 1e12) / 1e12));
}

/** Right, up and forward, for an eye that looks back from that direction. */
export function axesFacing(azimuth, elevation) {
  return [compass(azimuth + 90), compass(azimuth, elevation + 90), compass(azimuth, elevation + 180)];
}

/** Time for animation, wrapped to the loop. */
export class Clock {
  constructor(time, loop) {
    const period = loop || TIME_WRAP;
    Object.assign(this, { time, loop, seconds: (Math.round(modulo(time, period) * 1e6) / 1e6) % period });
  }

  /** The nearest rate that repeats with the loop. */
  fitted(rate, round = Math.round) {
    return this.loop && rate ? Math.max(round(rate * this.loop), 1) / this.loop : rate;
  }

  /** The time of the latest pose, at `rate` poses a second; 0 is smooth. */
  stepped(rate, round) {
    const fitted = this.fitted(rate, round);
    return fitted ? Math.floor(this.seconds * fitted + 1e-6) / fitted : this.seconds;
  }
}
