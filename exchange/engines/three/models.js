// Models: the scene's own and a game's. All the copies of one are drawn together.
import * as THREE from "three";
import { FIRST_MODEL_OBJECT } from "./shaders.js";
import { attributesIn, strideOf } from "./store.js";

const FIELDS = { model_matrix: 9, model_root: 3, model_ramp: 1, model_style: 3, model_outline: 1, model_object: 1, model_pose: 1, colour: 3 };
const STRIDE = strideOf(FIELDS), TRAITS = 12, OBJECT = 17, POSE = 18, COLOUR = 19;
const AT_ONCE = 256; // copies
const PLACING = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14]; // the elements of a matrix that a row begins with
let stamps = 0;

/** From three axes and then a place. */
export function matrixAt(numbers, start = 0) {
  const matrix = new THREE.Matrix4();
  PLACING.forEach((element, at) => (matrix.elements[element] = numbers[start + at]));
  return matrix;
}

/** A number that changes when any of them moves, comes or goes. */
export const stampOf = (copies) => copies.reduce((hash, { stamp }) => (hash * 31 + stamp) % 2147483647, copies.length);

export class Copy {
  /** `row` holds the first of the fields. */
  constructor(batch, row = []) {
    Object.assign(this, { batch, row: new Float32Array(STRIDE), matrix: matrixAt(row), box: new THREE.Box3(), stamp: ++stamps });
    this.row.set(row);
    this.box.copy(batch.box).applyMatrix4(this.matrix);
  }

  /** That of the thing that it shows. */
  get id() {
    return this.row[OBJECT] - FIRST_MODEL_OBJECT;
  }

  set traits({ ramp, style, outline, index }) {
    this.row.set([ramp, ...style, outline, FIRST_MODEL_OBJECT + index], TRAITS);
  }

  set pose(number) {
    this.row[POSE] = number;
  }

  /** It counts only if the vertices have no colours. */
  set colour(colour) {
    colour.toArray(this.row, COLOUR);
  }

  place(matrix) {
    if (matrix.equals(this.matrix)) return this;
    this.matrix.copy(matrix);
    PLACING.forEach((element, at) => (this.row[at] = matrix.elements[element]));
    this.box.copy(this.batch.box).applyMatrix4(matrix);
    this.stamp = ++stamps;
    return this;
  }
}

/**
 * One mesh. `twoSided`, `oneSided`, `casting` and `lampCasting` are each the start and the count of some of its indices.
 * With `bones`, it is posed by a row of `poses`.
 */
export class Batch {
  constructor({ attributes, index }, description) {
    Object.assign(this, description);
    this._rows = new THREE.InstancedInterleavedBuffer(new Float32Array(AT_ONCE * STRIDE), STRIDE).setUsage(THREE.DynamicDrawUsage);
    this._geometry = new THREE.InstancedBufferGeometry().setIndex(index);
    this._geometry.attributes = { ...attributesIn(this._rows, FIELDS), ...attributes };
    this.switches = { IS_RIGGED: this.bones, HAS_MORPHS: this.morphs };
  }

  /** Each of `parts` is a material, and the indices to draw with it. */
  draw(programs, copies, parts) {
    if (!copies.length) return;
    programs.set({ model_textures: this.textures, rig_poses: this.poses, rig_morphs: this.morphs, rig_bone_count: this.bones });
    for (let first = 0; first < copies.length; first += AT_ONCE) {
      const some = copies.slice(first, first + AT_ONCE);
      some.forEach(({ row }, at) => this._rows.array.set(row, at * STRIDE));
      this._rows.needsUpdate = true;
      this._geometry.instanceCount = some.length;
      for (const [material, span] of parts) programs.draw(this._geometry, material, ...span);
    }
  }

  dispose() {
    this._geometry.dispose();
  }
}

/** One frame's copies, by batch. Those that move are kept apart, so that the shadows of the rest stay drawn. */
export class Models {
  still = new Map();
  moving = new Map();

  add(copy) {
    const groups = copy.batch.bones || copy.hasMoved ? this.moving : this.still;
    if (!groups.has(copy.batch)) groups.set(copy.batch, []);
    groups.get(copy.batch).push(copy);
  }

  get stamp() {
    return (this._stamp ??= stampOf([...this.still.values()].flat()));
  }

  draw({ programs, values, sees }) {
    const STEADY_DEPTH = values.has_lines && !values.camera_convergence, slack = 1 / values.camera_texels_per_metre;
    for (const [batch, copies] of [...this.still, ...this.moving]) {
      const switches = { ...batch.switches, IS_PLAIN: batch.isPlain, STEADY_DEPTH };
      const material = (manner) => programs.material("models/instances.vert", "models/model.frag", switches, manner);
      for (const isInsideOut of [false, true]) {
        const seen = copies.filter((copy) => Boolean(copy.isInsideOut) === isInsideOut && sees(copy.box, slack));
        batch.draw(programs, seen, [[material("both"), batch.twoSided], [material(isInsideOut ? "back" : "front"), batch.oneSided]]);
      }
    }
  }
}
