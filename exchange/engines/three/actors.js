// The scene's models that play a clip, follow a path or carry another.
import * as THREE from "three";
import { Copy, matrixAt } from "./models.js";
import { footingOf, strideOf } from "./movers.js";
import { boxRound, degToRad, modulo, rounded, vectorAt } from "./sums.js";

const LOWEST_PITCH = 10; // degrees; any lower, and a texel is too far over the ground to snap to

/** Moves it over the ground to a corner of the texel grid. */
function snap(place, { camera_right: right, camera_up: up, camera_texels_per_metre: scale }) {
  const [across, along] = [right, up].map((axis) => rounded(axis.dot(place) * scale) / scale - axis.dot(place));
  const area = right.x * up.z - right.z * up.x;
  place.x += (across * up.z - along * right.z) / area;
  place.z += (along * right.x - across * up.x) / area;
}

export class Actors {
  constructor(data, troupes) {
    const stride = data.rows.layout.shape[1];
    this._data = data;
    this._copies = [...data.owners].map((owner, at) => new Copy(troupes[owner], data.rows.subarray(at * stride, (at + 1) * stride)));
    this._standing = data.names.map((_, at) => this._copies[at].matrix.clone().setPosition(0, 0, 0));
    this._walkers = new Map([...data.walkers].map((actor, mover) => [actor, mover]));
    this._snapped = new Set(data.snapped);
    /** A game can hide one, or read its position. */
    this.nodes = data.names.map((name, at) => Object.assign(new THREE.Object3D(), { name, copies: [this._copies[at]], isActor: true }));
    data.carried.carriers.forEach((carrier, at) => this.nodes[carrier].copies.push(this._copies[data.names.length + at]));
  }

  _pose(actor, clock, isMoving) {
    const { firsts, counts, rates, phases, steps } = this._data.playback, take = 2 * actor + isMoving;
    const cycles = clock.stepped(steps[actor], rounded) * clock.fitted(rates[take], rounded) + phases[actor];
    return firsts[take] + modulo(Math.trunc(cycles * counts[take] + 1e-3), counts[take]);
  }

  update({ clock, stepping, camera, values }) {
    const { routes, places, lifts, anchors, reaches, carried } = this._data;
    const snaps = camera.snap && !values.camera_convergence && camera.pitch >= LOWEST_PITCH;
    const poses = this.nodes.map((node, actor) => {
      const place = node.position.fromArray(places, 3 * actor), matrix = this._standing[actor].clone(), mover = this._walkers.get(actor);
      const stride = mover === undefined ? null : strideOf(routes, mover, stepping);
      if (stride) {
        place.set(stride.x, footingOf(routes, mover, stepping).height + lifts[actor], stride.z);
        matrix.premultiply(new THREE.Matrix4().makeRotationY(degToRad(stride.heading)));
      }
      if (snaps && this._snapped.has(actor)) snap(place, values);
      const copy = this._copies[actor].place(matrix.setPosition(place.clone().sub(vectorAt(anchors, 3 * actor).applyMatrix4(matrix))));
      copy.box = boxRound(place, reaches[actor]);
      return (copy.pose = this._pose(actor, clock, stride?.isMoving ?? false));
    });
    carried.carriers.forEach((actor, at) => {
      const carrier = this._copies[actor], held = matrixAt(carried.places, 12 * (carried.starts[at] + poses[actor]));
      this._copies[poses.length + at].place(held.premultiply(carrier.matrix)).box.copy(carrier.box);
    });
  }
}
