import * as THREE from "three";
import { SHADERS } from "./shaders.js";

const ARRAYS = { uint8: Uint8Array, float16: Uint16Array, float32: Float32Array };
const TYPES = { uint8: THREE.UnsignedByteType, float16: THREE.HalfFloatType, float32: THREE.FloatType };
const FORMATS = { 1: THREE.RedFormat, 2: THREE.RGFormat, 4: THREE.RGBAFormat };

export const UNFILTERED = { minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter };

export const definesOf = (switches) => Object.fromEntries(switches.map((name) => [name, 1]));

export function arrayIn(binary, { offset, shape, type }) {
  return new ARRAYS[type](binary, offset, shape.reduce((count, side) => count * side));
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

/** Materials made of Tonewright's shaders. They share one set of uniforms, by name. */
export class Programs {
  constructor() {
    const names = Object.values(SHADERS).flatMap((source) => [...source.matchAll(/^uniform \w+ (\w+)/gm)]);
    this.uniforms = Object.fromEntries(names.map(([, name]) => [name, { value: null }]));
    this._fills = new Map();
    this._targets = new Map();
    this._screen = new THREE.Mesh(new THREE.BufferGeometry());
    this._screen.geometry.setDrawRange(0, 3);
    this._screen.frustumCulled = false;
    this._lens = new THREE.OrthographicCamera();
  }

  set(values) {
    for (const [name, value] of Object.entries(values)) (this.uniforms[name] ??= {}).value = value;
  }

  material(vertex, fragment, own = {}, options = {}) {
    const uniforms = Object.fromEntries(Object.entries(own).map(([name, value]) => [name, { value }]));
    return new THREE.RawShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: SHADERS[vertex],
      fragmentShader: SHADERS[fragment],
      uniforms: { ...this.uniforms, ...uniforms },
      side: THREE.DoubleSide,
      depthFunc: THREE.LessDepth,
      blending: THREE.NoBlending,
      ...options,
    });
  }

  /** A target that is kept under its name, and resized as need be. */
  target(name, size, make = () => new THREE.WebGLRenderTarget(1, 1, { depthBuffer: false, ...UNFILTERED })) {
    if (!this._targets.has(name)) this._targets.set(name, make());
    this._targets.get(name).setSize(...size);
    return this._targets.get(name);
  }

  /** Runs a fragment shader over all of a target, and returns its texture. */
  fill(renderer, target, fragment, values = {}, switches = []) {
    const key = [fragment, ...switches].join(" ");
    if (!this._fills.has(key)) {
      const options = { depthTest: false, depthWrite: false, defines: definesOf(switches) };
      this._fills.set(key, this.material("common/fullscreen.vert", fragment, {}, options));
    }
    this.set(values);
    this._screen.material = this._fills.get(key);
    renderer.setRenderTarget(target);
    renderer.render(this._screen, this._lens);
    return target?.texture;
  }

  dispose() {
    for (const kept of [...this._fills.values(), ...this._targets.values()]) kept.dispose();
  }
}
