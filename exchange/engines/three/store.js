// The arrays of look.bin, and the textures and geometries that are made of them.
import * as THREE from "three";

const ARRAYS = { uint8: Uint8Array, int32: Int32Array, uint32: Uint32Array, float16: Uint16Array, float32: Float32Array, float64: Float64Array };
const TYPES = { uint8: THREE.UnsignedByteType, float16: THREE.HalfFloatType, float32: THREE.FloatType };
const FORMATS = { 1: THREE.RedFormat, 2: THREE.RGFormat, 4: THREE.RGBAFormat };

/** With a typed array, which knows its `layout`, in place of each note of one. */
export function unpacked(json, binary) {
  const arrays = new Map();
  return JSON.parse(json, (_, layout) => {
    if (!layout?.shape) return layout;
    const key = JSON.stringify(layout), count = layout.shape.reduce((product, side) => product * side, 1);
    if (!arrays.has(key)) arrays.set(key, Object.assign(new ARRAYS[layout.type](binary, layout.offset, count), { layout }));
    return arrays.get(key);
  });
}

/** `shape` is layers, rows, columns and components. */
export function textureOf(texels, { shape, type, kind = "2d", smooth = false, repeat = false }) {
  let [layers, rows, columns, components] = shape;
  if (components === 3) {
    const three = texels;
    texels = new three.constructor((three.length / 3) * 4).map((_, at) => (at % 4 < 3 ? three[at - (at >> 2)] : 255));
    components = 4;
  }
  const Kind = { "2d": THREE.DataTexture, array: THREE.DataArrayTexture, "3d": THREE.Data3DTexture }[kind];
  const texture = kind === "2d" ? new Kind(texels, columns, rows) : new Kind(texels, columns, rows, layers);
  texture.minFilter = texture.magFilter = smooth ? THREE.LinearFilter : THREE.NearestFilter;
  texture.wrapS = texture.wrapT = repeat ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  return Object.assign(texture, { format: FORMATS[components], type: TYPES[type], needsUpdate: true });
}

/** three.js rounds toward zero, so half a step is added first. */
const toHalf = (value) => THREE.DataUtils.toHalfFloat(value + Math.sign(value) * 2 ** (Math.floor(Math.log2(Math.abs(value))) - 11));

export const strideOf = (fields) => Object.values(fields).reduce((sum, size) => sum + size);

/** `fields` gives the name and the size of each. */
export function attributesIn(buffer, fields) {
  let offset = 0;
  const attribute = (size) => new THREE.InterleavedBufferAttribute(buffer, size, (offset += size) - size);
  return Object.fromEntries(Object.entries(fields).map(([name, size]) => [name, attribute(size)]));
}

/** Makes each thing once, and frees them all together. */
export class Store {
  _kept = new Map();

  kept(key, make) {
    if (!this._kept.has(key)) this._kept.set(key, make());
    return this._kept.get(key);
  }

  texture(renderer, texels) {
    return this.kept(texels, () => {
      const { layout } = texels;
      // Many phones can blend between half floats, but not between whole ones.
      const isHalved = layout.smooth && layout.type === "float32" && !renderer.extensions.has("OES_texture_float_linear");
      return isHalved ? textureOf(Uint16Array.from(texels, toHalf), { ...layout, type: "float16" }) : textureOf(texels, layout);
    });
  }

  geometry(vertices, indices = null) {
    return this.kept(`${vertices.layout.offset} ${indices?.layout.offset}`, () => {
      const { fields } = vertices.layout, geometry = new THREE.BufferGeometry();
      geometry.attributes = attributesIn(new THREE.InterleavedBuffer(vertices, strideOf(fields)), fields);
      return geometry.setIndex(indices && new THREE.BufferAttribute(indices, 1));
    });
  }

  dispose() {
    for (const each of this._kept.values()) each.dispose?.();
    this._kept.clear();
  }
}
