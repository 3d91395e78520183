// A game's own meshes, as the model shaders read them. The meshes themselves are left as they are.
import * as THREE from "three";
import { Batch, Copy } from "./models.js";
import { sizeOf } from "./programs.js";
import { MORPHS_ACROSS, NO_RAMP } from "./shaders.js";
import { textureOf } from "./store.js";
import { range } from "./sums.js";

const WRAPS = [THREE.RepeatWrapping, THREE.ClampToEdgeWrapping, THREE.MirroredRepeatWrapping];
const WHITE = new THREE.Color(), HEAVIEST = 0.999; // a bone's weight is kept in the fraction of its number
const ANY_INDEX = 1e5; // past those of the scene's own things

/** `each` gives a vertex's numbers. */
function attributeOf(count, size, each) {
  const numbers = new Float32Array(count * size);
  for (let vertex = 0; vertex < count; vertex++) numbers.set(each(vertex), vertex * size);
  return new THREE.BufferAttribute(numbers, size);
}

const xyz = (attribute, vertex) => [attribute.getX(vertex), attribute.getY(vertex), attribute.getZ(vertex)];

/** For each vertex: its place on a map, the map's layer or -1 for none, and how it wraps. */
function placesOn(map, layer, attributes) {
  const uv = attributes[map?.channel ? `uv${map.channel}` : "uv"], place = new THREE.Vector2();
  const wraps = map ? 3 * WRAPS.indexOf(map.wrapS) + WRAPS.indexOf(map.wrapT) : 0;
  if (map?.matrixAutoUpdate) map.updateMatrix();
  return attributeOf(attributes.position.count, 4, (vertex) => {
    if (map && uv) place.fromBufferAttribute(uv, vertex).applyMatrix3(map.matrix);
    return [place.x, place.y, map ? layer : -1, wraps];
  });
}

function normalsOf({ attributes: { position, normal }, index }) {
  if (normal) return normal;
  const bare = new THREE.BufferGeometry().setIndex(index).setAttribute("position", position);
  bare.computeVertexNormals();
  return bare.attributes.normal;
}

/** For each vertex, how many morphs it has, and then the offsets of its place and its normal in each. */
function morphsOf({ attributes, morphAttributes, morphTargetsRelative }) {
  const count = morphAttributes.position.length, each = 4 * (1 + 2 * count), vertices = attributes.position.count;
  const rows = Math.ceil((vertices * each) / 4 / MORPHS_ACROSS), texels = new Float32Array(rows * MORPHS_ACROSS * 4);
  for (let vertex = 0; vertex < vertices; vertex++) {
    texels[vertex * each + 1] = count;
    ["position", "normal"].forEach((name, slot) => morphAttributes[name]?.forEach((morph, at) => {
      const rest = morphTargetsRelative ? [0, 0, 0] : xyz(attributes[name], vertex);
      texels.set(xyz(morph, vertex).map((part, axis) => part - rest[axis]), vertex * each + 4 * (1 + 2 * at + slot));
    }));
  }
  return textureOf(texels, { shape: [1, rows, MORPHS_ACROSS, 4], type: "float32" });
}

function rigAttributes({ geometry, isSkinnedMesh }, morphs) {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const bonesOf = (vertex) => range(4).map((at) => skinIndex.getComponent(vertex, at) + HEAVIEST * Math.min(skinWeight.getComponent(vertex, at), 1));
  return {
    bind: attributeOf(position.count, 4, (vertex) => [...xyz(position, vertex), morphs ? vertex * (1 + 2 * morphs) : -1]),
    bones: attributeOf(position.count, 4, isSkinnedMesh ? bonesOf : () => [HEAVIEST, 0, 0, 0]),
  };
}

function batchOf(mesh, material, span, bones) {
  const { geometry } = mesh, own = geometry.attributes, { count } = own.position, morphs = geometry.morphAttributes.position?.length;
  const emitted = material.emissive?.clone().multiplyScalar(material.emissiveIntensity).toArray() ?? [0, 0, 0];
  const glows = emitted.some(Boolean), hasHoles = Boolean(material.map), isTwoSided = material.side === THREE.DoubleSide;
  const attributes = {
    position: own.position,
    normal: normalsOf(geometry),
    uv: placesOn(material.map, 0, own),
    emission: attributeOf(count, 4, () => emitted),
    emission_uv: placesOn(material.emissiveMap, 1, own),
    ...(bones ? rigAttributes(mesh, morphs) : {}),
  };
  if (material.vertexColors && own.color) {
    const tint = new THREE.Color();
    attributes.colour = attributeOf(count, 3, (vertex) => tint.fromBufferAttribute(own.color, vertex).multiply(material.color ?? WHITE).toArray());
  }
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return new Batch({ attributes, index: geometry.index }, {
    box: geometry.boundingBox,
    twoSided: isTwoSided ? span : [0, 0],
    oneSided: isTwoSided ? [0, 0] : span,
    casting: span,
    lampCasting: glows && !material.emissiveMap ? [0, 0] : span,
    isPlain: !glows && !hasHoles,
    morphs: morphs ? morphsOf(geometry) : null,
    ...{ glows, hasHoles, bones },
  });
}

/** The top three rows of each bone's matrix, and then the morphs' weights. It also fits the copy's box round them. */
function poseOf(mesh, copy) {
  const matrix = new THREE.Matrix4(), box = new THREE.Box3(), numbers = [], { skeleton } = mesh;
  copy.box.makeEmpty();
  for (let bone = 0; bone < copy.batch.bones; bone++) {
    if (skeleton) matrix.copy(mesh.bindMatrixInverse).multiply(skeleton.bones[bone].matrixWorld).multiply(skeleton.boneInverses[bone]).multiply(mesh.bindMatrix);
    copy.box.union(box.copy(copy.batch.box).applyMatrix4(matrix));
    numbers.push(...matrix.clone().transpose().elements.slice(0, 12));
  }
  copy.box.applyMatrix4(copy.matrix);
  const weights = mesh.morphTargetInfluences ?? [];
  return [...numbers, ...weights, ...Array(-weights.length & 3).fill(0)];
}

export class Adopter {
  /** By mesh, what `adopt` was told. */
  options = new WeakMap();
  _copies = new WeakMap();
  _batches = new Map();
  _layers = new Map();
  _poses = new Map();

  /** Meshes that share a geometry and a material are drawn together. */
  _batch(mesh, material, span) {
    const { geometry } = mesh, bones = mesh.skeleton?.bones.length ?? (geometry.morphAttributes.position?.length ? 1 : 0);
    const key = [geometry.id, material.uuid, span, bones].join(), { version } = material, last = this._batches.get(key);
    if (!last) geometry.addEventListener("dispose", () => this._free(key));
    if (last?.version !== version) {
      this._free(key);
      this._batches.set(key, Object.assign(batchOf(mesh, material, span, bones), { key, version }));
    }
    return this._batches.get(key);
  }

  _free(key) {
    const batch = this._batches.get(key);
    batch?.morphs?.dispose();
    batch?.dispose();
    this._batches.delete(key);
  }

  /** Its maps as the layers of one texture. The GPU copies them, so any kind will do, and again when they change. */
  _textures(programs, { map, emissiveMap }) {
    const maps = [map, emissiveMap], key = maps.map((each) => each?.id).join(), sizes = maps.map((each) => (each ? sizeOf(each) : [1, 1]));
    const size = [0, 1].map((axis) => Math.max(1, ...sizes.map((sides) => sides[axis])));
    if (!this._layers.has(key)) this._layers.set(key, { target: new THREE.WebGLArrayRenderTarget(...size, 2, { depthBuffer: false }) });
    const layers = this._layers.get(key);
    const version = maps.map((each) => (each?.isRenderTargetTexture ? programs.pictures : each?.version)).join();
    if (layers.version !== version) {
      layers.version = version;
      layers.target.setSize(...size, 2);
      programs.renderer.initRenderTarget(layers.target);
      maps.forEach((each, layer) => each && programs.encoded(layers.target, each, undefined, layer));
    }
    return layers.target.texture;
  }

  /** Adds a copy for each of its materials and instances. */
  add(mesh, { programs, models, stage, values }) {
    const { geometry } = mesh, { drawRange } = geometry, matrix = new THREE.Matrix4(), colour = new THREE.Color();
    if (!geometry.attributes.position?.count) return;
    const { ramp = null, outline = 1, index = ANY_INDEX } = this.options.get(mesh) ?? {};
    const traits = { ramp: stage.ramps.get(ramp) ?? NO_RAMP, style: [0, -1, Number(values.has_lines)], outline, index };
    const parts = Array.isArray(mesh.material)
      ? geometry.groups.map(({ start, count, materialIndex }) => [mesh.material[materialIndex], [start, count]])
      : [[mesh.material, [drawRange.start, drawRange.count]]];
    if (!this._copies.has(mesh)) this._copies.set(mesh, []);
    const copies = this._copies.get(mesh);
    let next = 0;
    for (const [material, span] of parts.filter(([material]) => material?.visible)) {
      const batch = this._batch(mesh, material, span);
      batch.textures = this._textures(programs, material);
      for (let instance = 0; instance < (mesh.isInstancedMesh ? mesh.count : 1); instance++, next++) {
        const isNew = copies[next]?.batch !== batch, copy = isNew ? (copies[next] = new Copy(batch)) : copies[next];
        if (mesh.isInstancedMesh) mesh.getMatrixAt(instance, matrix);
        else matrix.identity();
        if (mesh.instanceColor) mesh.getColorAt(instance, colour);
        else colour.copy(WHITE);
        matrix.premultiply(mesh.matrixWorld);
        copy.hasMoved ||= !isNew && !matrix.equals(copy.matrix);
        copy.place(matrix);
        const isInsideOut = matrix.determinant() < 0 !== (material.side === THREE.BackSide);
        Object.assign(copy, { traits, isInsideOut, colour: colour.multiply(material.color ?? WHITE) });
        if (batch.bones) {
          if (!this._poses.has(batch)) this._poses.set(batch, []);
          copy.pose = this._poses.get(batch).push(poseOf(mesh, copy)) - 1;
        }
        models.add(copy);
      }
    }
  }

  /** Once all of a frame's meshes have been added. */
  sendPoses(programs) {
    for (const [batch, rows] of this._poses) batch.poses = programs.table(batch.key, rows.flat(), rows[0].length / 4);
    this._poses.clear();
  }

  dispose() {
    for (const key of this._batches.keys()) this._free(key);
    for (const { target } of this._layers.values()) target.dispose();
    this._layers.clear();
  }
}
