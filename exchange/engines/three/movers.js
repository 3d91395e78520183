// Creatures, birds and whatever else follows a path. Each is a formula of the time.
import { clamp, modulo, range, rounded } from "./sums.js";

const INSTANT = 2 ** -20, GLANCE = 0.02; // seconds
const CRAWL = 0.03, MOST_SPEED_UP = 1.4, FLIGHT = 6, WADING = 0.45;
export const AGES = [0, 1 / 3, 2 / 3, 1]; // moments along a wake

/** Between the rows of a table, which has three numbers for each of `times`. */
function interpolated(times, table, time) {
  let low = 0, high = times.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle;
  }
  const share = clamp((time - times[low]) / (times[high] - times[low] || 1), 0, 1);
  return [0, 1, 2].map((at) => table[3 * low + at] + share * (table[3 * high + at] - table[3 * low + at]));
}

const apart = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** All the routes lie end to end on one line of time. */
function onLine(routes, mover, { loop }, seconds) {
  const length = routes.lengths[mover], isRecorded = routes.isRecorded[mover], start = isRecorded ? routes.starts[mover] : 0;
  let along = isRecorded ? seconds - start : modulo(seconds, length);
  if (loop) {
    const laps = Math.max(rounded(loop / length), 1), goesRound = !isRecorded && laps * length < loop * MOST_SPEED_UP;
    along = goesRound ? modulo((seconds * laps) / loop, 1) * length : loop / 2 - Math.abs(modulo(seconds, loop) - loop / 2) - start;
  }
  return routes.offsets[mover] + clamp(along, 0, length - INSTANT);
}

/** Its x, z and heading, `later` seconds from now. */
export function placeOf(routes, mover, clock, later = 0) {
  return interpolated(routes.line, routes.points, onLine(routes, mover, clock, clock.time + later));
}

export function footingOf(routes, mover, clock) {
  const [height, water, land] = interpolated(...routes.footing, onLine(routes, mover, clock, clock.time));
  return { height, wades: water > 0.5, isInside: land > 0.5 };
}

export function strideOf(routes, mover, clock) {
  const times = [-GLANCE, 0, GLANCE].map((later) => onLine(routes, mover, clock, clock.time + later));
  const [last, here, ahead] = times.map((time) => interpolated(routes.line, routes.points, time));
  const isRetracing = times[2] < times[1] && times[1] < times[0];
  const isMoving = Math.max(apart(here, ahead), apart(last, here)) > CRAWL * GLANCE;
  return { x: here[0], z: here[1], heading: here[2] + 180 * isRetracing, isMoving };
}

/** A spot is a place, and then a kind, a pick, a rank, a random number and a size. A negative size is a shadow. */
export function creatureSpots({ routes, kinds, sizes, lifts, flies, haveShadows }, clock, right) {
  const bodies = [], shadows = [];
  kinds.forEach((kind, mover) => {
    const [now, earlier, longAgo] = [0, -0.1, -3].map((later) => placeOf(routes, mover, clock, later));
    const { height, wades, isInside } = footingOf(routes, mover, clock), isMoving = apart(earlier, now) > 1e-3;
    const [x, z] = now, from = isMoving ? earlier : longAgo, headsLeft = (x - from[0]) * right.x + (z - from[1]) * right.z < -1e-6;
    const traits = [kind, 0.5 * isMoving, -1, (headsLeft + 0.02 + ((mover * 0.382) % 0.96)) / 2];
    if (isInside) bodies.push([x, height - WADING * wades + lifts[mover] + FLIGHT * flies[mover], z, ...traits, sizes[mover]]);
    if (isInside && !wades && haveShadows) shadows.push([x, height, z, ...traits, -sizes[mover]]);
  });
  return [...bodies, ...shadows];
}

export function birdSpots({ spots, seconds, lap }, clock, right) {
  const [steps, count, size] = lap.layout.shape, along = seconds ? modulo(clock.seconds / seconds, 1) * (steps - 1) : 0;
  return range(count).map((bird) => {
    const first = (Math.floor(along) * count + bird) * size, [kind, pick, rank, random, scale] = spots.subarray(8 * bird + 3);
    const [x, y, z, east, south] = range(size).map((at) => lap[first + at] + (along % 1) * (lap[first + count * size + at] - lap[first + at]));
    return [x, y, z, kind, pick, rank, (random + (east * right.x + south * right.z < 0)) / 2, scale];
  });
}

/** Capsules of eight numbers: both ends, a radius, and the strength at each end. `trail` has a place for each age. */
export function capsulesAlong(trail, radius) {
  return [0, 1, 2].flatMap((at) => [...trail[at], ...trail[at + 1], 0.55 + 1.2 * radius, 1 - AGES[at] ** 2, 1 - AGES[at + 1] ** 2, 0]);
}

export function wakesOf({ routes, radii }, clock, lasting) {
  return [...radii].flatMap((radius, mover) => capsulesAlong(AGES.map((age) => placeOf(routes, mover, clock, -age * lasting).slice(0, 2)), radius));
}
