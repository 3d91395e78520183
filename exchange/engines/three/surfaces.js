import * as THREE from "three";
import { arrayIn, textureOf } from "./programs.js";

const ORDER = ["sprites", "props", "model", "water", "ground", "sky"]; // the costliest texels come last
const CARD_VERTICES = 6;
const WRAPS = [THREE.RepeatWrapping, THREE.ClampToEdgeWrapping, THREE.MirroredRepeatWrapping];
const UNSEEN = { colorWrite: false };

function surface(geometry, part, material, caster = null) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.renderOrder = ORDER.indexOf(part);
  mesh.caster = caster; // its material in the shadow map
  return mesh;
}

/** glTF puts an underscore before each attribute of our own. */
function withOwnAttributes(geometry) {
  for (const [name, attribute] of Object.entries(geometry.attributes)) {
    if (name.startsWith("_")) geometry.deleteAttribute(name).setAttribute(name.slice(1), attribute);
  }
  return geometry;
}

function layerOf(map) {
  const white = new ImageData(new Uint8ClampedArray([255, 255, 255, 255]), 1);
  const { width, height } = map?.image ?? white;
  let pixels = white;
  if (map?.image) {
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    if (map.flipY) pen.setTransform(1, 0, 0, -1, 0, height);
    pen.drawImage(map.image, 0, 0);
    pixels = pen.getImageData(0, 0, width, height);
  }
  return textureOf(new Uint8Array(pixels.data.buffer), { shape: [1, height, width, 4], type: "uint8", kind: "array" });
}

/** Everything that is drawn, with materials that write a frame for the look. */
export class Surfaces extends THREE.Scene {
  constructor(programs, data, binary, exported) {
    super();
    Object.assign(this, { _programs: programs, _data: data, _layers: new Map() });
    const parts = [];
    exported.traverse((node) => node.userData.tonewright && parts.push(node));
    for (const node of parts) {
      const part = node.userData.tonewright;
      if (part === "model") this.add(this.adopt(node, node.userData));
      else if (part !== "sprites") node.traverse((mesh) => mesh.isMesh && this._addPart(part, mesh.geometry));
    }
    this._addSprites(arrayIn(binary, data.sprites.spots));
    this.sky = surface(new THREE.BufferGeometry(), "sky", programs.material("common/farthest.vert", "sky/sky.frag"));
    this.sky.geometry.setDrawRange(0, 3);
    this.sky.frustumCulled = false;
    this.add(this.sky);
  }

  _shared(key, ...description) {
    return ((this._materials ??= {})[key] ??= this._programs.material(...description));
  }

  _addPart(part, geometry) {
    withOwnAttributes(geometry);
    if (part === "props") {
      const caster = this._shared("prop caster", "models/prop_shadow.vert", "common/depth_only.frag", {}, UNSEEN);
      this.add(surface(geometry, part, this._shared(part, "models/prop.vert", "models/prop.frag"), caster));
      return;
    }
    const caster = this._shared("ground caster", "terrain/ground_shadow.vert", "common/depth_only.frag", {}, UNSEEN);
    this._data.mirrorings.forEach((mirroring, copy) => {
      const own = { mirroring, depth_bias: part === "water" ? this._data.constants.WATER_BIAS : 0 };
      const material = (fragment) => this._shared(`${fragment} ${copy}`, "terrain/terrain.vert", fragment, own);
      const mesh = surface(geometry, part, material("terrain/water.frag"), part === "ground" && !copy ? caster : null);
      if (part === "ground") mesh.grounds = { print: material("terrain/ground_printed.frag"), other: material("terrain/ground.frag") };
      mesh.scale.set(mirroring[0], 1, mirroring[1]); // only for culling; the shader mirrors it
      mesh.position.set(mirroring[2], 0, mirroring[3]);
      this.add(mesh);
    });
  }

  _addSprites(spots) {
    const { fields, patches, reach } = this._data.sprites, stride = this._data.sprites.spots.shape[1];
    const material = this._shared("sprites", "sprites/sprite.vert", "sprites/sprite.frag");
    const caster = this._shared("sprite caster", "sprites/sprite_shadow.vert", "sprites/sprite_shadow.frag", {}, UNSEEN);
    let first = 0;
    for (const { count, casts } of patches.filter((patch) => patch.count)) {
      const corners = new Float32Array(count * CARD_VERTICES * stride);
      for (let corner = 0; corner < count * CARD_VERTICES; corner++) {
        const start = (first + Math.floor(corner / CARD_VERTICES)) * stride;
        corners.set(spots.subarray(start, start + stride), corner * stride);
      }
      const buffer = new THREE.InterleavedBuffer(corners, stride), geometry = new THREE.BufferGeometry();
      let offset = 0;
      for (const [name, size] of Object.entries(fields)) {
        geometry.setAttribute(name, new THREE.InterleavedBufferAttribute(buffer, size, offset));
        offset += size;
      }
      geometry.computeBoundingSphere();
      geometry.boundingSphere.radius += reach;
      this.add(surface(geometry, "sprites", material, casts ? caster : null));
      first += count;
    }
  }

  /**
   * Gives every mesh under `object` the look's bands, shadows and outlines, and returns it. A mesh keeps its colour,
   * vertex colours and map, unless `ramp` names one of the theme's ramps. Add it to the scene, and move it as usual.
   */
  adopt(object, { ramp = null, outline = 1, index = 1e6 } = {}) {
    const { FIRST_MODEL_OBJECT, NO_RAMP } = this._data.constants;
    if (ramp && !this._data.ramps.includes(ramp)) throw new Error(`No ramp is called ${ramp}; try ${this._data.ramps}`);
    object.traverse((mesh) => {
      if (!mesh.isMesh || mesh.caster) return;
      const source = [mesh.material].flat()[0], { map = null } = source;
      if (!this._layers.has(map)) this._layers.set(map, layerOf(map));
      const own = {
        model_textures: this._layers.get(map),
        model_matrix: new THREE.Matrix3(),
        model_root: new THREE.Vector3(),
        model_ramp: ramp ? this._data.ramps.indexOf(ramp) : NO_RAMP,
        model_outline: outline,
        model_object: FIRST_MODEL_OBJECT + index,
      };
      mesh.geometry = this._tinted(mesh.geometry, source);
      mesh.material = this._programs.material("models/model.vert", "models/model.frag", own);
      mesh.caster = this._programs.material("models/model_shadow.vert", "models/model_shadow.frag", own, UNSEEN);
      mesh.renderOrder = ORDER.indexOf("model");
      mesh.onBeforeRender = () => {
        own.model_matrix.setFromMatrix4(mesh.matrixWorld);
        own.model_root.setFromMatrixPosition(mesh.matrixWorld);
      };
    });
    return object;
  }

  _tinted(original, { color = new THREE.Color(), map, vertexColors }) {
    const geometry = original.clone(), { color: painted, uv, position, normal } = geometry.attributes;
    const wraps = map ? 3 * WRAPS.indexOf(map.wrapS) + WRAPS.indexOf(map.wrapT) : 0;
    const colours = new THREE.BufferAttribute(new Float32Array(position.count * 3), 3);
    const places = new THREE.BufferAttribute(new Float32Array(position.count * 4), 4);
    const tint = new THREE.Color(), place = new THREE.Vector2();
    if (map?.matrixAutoUpdate) map.updateMatrix();
    for (let vertex = 0; vertex < position.count; vertex++) {
      tint.copy(color);
      if (vertexColors && painted) tint.fromBufferAttribute(painted, vertex).multiply(color);
      if (map && uv) place.fromBufferAttribute(uv, vertex).applyMatrix3(map.matrix);
      colours.setXYZ(vertex, tint.r, tint.g, tint.b);
      places.setXYZW(vertex, place.x, place.y, 0, wraps);
    }
    if (!normal) geometry.computeVertexNormals();
    return geometry.setAttribute("colour", colours).setAttribute("uv", places);
  }

  dispose() {
    this.traverse((mesh) => [mesh.geometry, mesh.material, mesh.caster].forEach((part) => part?.dispose?.()));
    for (const layer of this._layers.values()) layer.dispose();
  }
}
