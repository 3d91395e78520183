import * as THREE from "three";
import { arrayIn, definesOf, textureOf } from "./programs.js";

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

/** Maps as the layers of one texture, each stretched to the largest. A missing one is white. */
function layersOf(maps) {
  const [width, height] = ["width", "height"].map((side) => Math.max(...maps.map((map) => map?.image?.[side] ?? 1)));
  const texels = new Uint8Array(maps.length * height * width * 4).fill(255);
  maps.forEach((map, layer) => {
    if (!map?.image) return;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.imageSmoothingEnabled = false;
    if (map.flipY) pen.setTransform(1, 0, 0, -1, 0, height);
    pen.drawImage(map.image, 0, 0, width, height);
    texels.set(pen.getImageData(0, 0, width, height).data, layer * height * width * 4);
  });
  return textureOf(texels, { shape: [maps.length, height, width, 4], type: "uint8", kind: "array" });
}

/** For each vertex: its place on a map, the map's layer or -1 for none, and how it wraps. */
function placesOn(map, layer, { position, ...others }) {
  const uv = others[map?.channel ? `uv${map.channel}` : "uv"];
  const places = new THREE.BufferAttribute(new Float32Array(position.count * 4), 4), place = new THREE.Vector2();
  const wraps = map ? 3 * WRAPS.indexOf(map.wrapS) + WRAPS.indexOf(map.wrapT) : 0;
  if (map?.matrixAutoUpdate) map.updateMatrix();
  for (let vertex = 0; vertex < position.count; vertex++) {
    if (map && uv) place.fromBufferAttribute(uv, vertex).applyMatrix3(map.matrix);
    places.setXYZW(vertex, place.x, place.y, map ? layer : -1, wraps);
  }
  return places;
}

/** A copy with the attributes that the model shaders read, made from a three.js material. */
function withMaterialAttributes(original, material) {
  const { color = new THREE.Color(), emissive = new THREE.Color(0), emissiveIntensity = 1 } = material;
  const geometry = original.clone(), { attributes } = geometry, { count } = attributes.position;
  const [colours, emissions] = [3, 4].map((size) => new THREE.BufferAttribute(new Float32Array(count * size), size));
  const tint = new THREE.Color(), emitted = emissive.clone().multiplyScalar(emissiveIntensity);
  for (let vertex = 0; vertex < count; vertex++) {
    tint.copy(color);
    if (material.vertexColors && attributes.color) tint.fromBufferAttribute(attributes.color, vertex).multiply(color);
    colours.setXYZ(vertex, tint.r, tint.g, tint.b);
    emissions.setXYZW(vertex, emitted.r, emitted.g, emitted.b, attributes._part?.getX(vertex) ?? 0);
  }
  if (!attributes.normal) geometry.computeVertexNormals();
  const places = placesOn(material.map, 0, attributes), emissionPlaces = placesOn(material.emissiveMap, 1, attributes);
  geometry.setAttribute("colour", colours).setAttribute("uv", places);
  return geometry.setAttribute("emission", emissions).setAttribute("emission_uv", emissionPlaces);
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
      if (part === "ground") mesh.grounds = { grey: material("terrain/ground_printed.frag"), coloured: material("terrain/ground.frag") };
      mesh.scale.set(mirroring[0], 1, mirroring[1]); // only for culling; the shader mirrors it
      mesh.position.set(mirroring[2], 0, mirroring[3]);
      this.add(mesh);
    });
  }

  _addSprites(spots) {
    const { fields, patches, reach } = this._data.sprites, stride = this._data.sprites.spots.shape[1];
    const defines = definesOf(this._data.looks[this._data.kind].switches);
    const material = this._shared("sprites", "sprites/sprite.vert", "sprites/sprite.frag", {}, { defines });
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
   * vertex colours and map, unless `ramp` names one of the theme's ramps, and its emission either way. Add it to the
   * scene, and move it as usual.
   */
  adopt(object, { ramp = null, outline = 1, index = 1e5, style = [0, -1, this._data.hasLines ? 1 : 0] } = {}) {
    const { FIRST_MODEL_OBJECT, NO_RAMP } = this._data.constants;
    const { ramps } = this._data;
    if (ramp && !Object.hasOwn(ramps, ramp)) throw new Error(`No ramp is called ${ramp}; try ${Object.keys(ramps)}`);
    object.traverse((mesh) => {
      if (!mesh.isMesh || mesh.caster || mesh.isAdopted) return;
      const source = [mesh.material].flat()[0];
      const maps = source.emissiveMap ? [source.map, source.emissiveMap] : [source.map];
      const key = maps.map((map) => map?.uuid).join();
      if (!this._layers.has(key)) this._layers.set(key, layersOf(maps));
      const own = {
        model_textures: this._layers.get(key),
        model_matrix: new THREE.Matrix3(),
        model_root: new THREE.Vector3(),
        model_ramp: ramp ? ramps[ramp] : NO_RAMP,
        model_style: style,
        model_outline: outline,
        model_object: FIRST_MODEL_OBJECT + index,
      };
      mesh.geometry = withMaterialAttributes(mesh.geometry, source);
      mesh.material = this._programs.material("models/model.vert", "models/model.frag", own, { side: source.side });
      const casts = source.userData.casts ?? true;
      mesh.caster = casts ? this._programs.material("models/model_shadow.vert", "models/model_shadow.frag", own, UNSEEN) : null;
      mesh.isAdopted = true;
      mesh.renderOrder = ORDER.indexOf("model");
      mesh.onBeforeRender = () => {
        own.model_matrix.setFromMatrix4(mesh.matrixWorld);
        own.model_root.setFromMatrixPosition(mesh.matrixWorld);
      };
    });
    return object;
  }

  dispose() {
    this.traverse((mesh) => [mesh.geometry, mesh.material, mesh.caster].forEach((part) => part?.dispose?.()));
    for (const layer of this._layers.values()) layer.dispose();
  }
}
