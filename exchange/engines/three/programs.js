import * as THREE from "three";
import { SHADERS } from "./shaders.js";
import { Store, textureOf } from "./store.js";

const DEPTHLESS = { depthTest: false, depthWrite: false };
const blended = (blendEquation) => ({ ...DEPTHLESS, blending: THREE.CustomBlending, blendEquation, blendSrc: THREE.OneFactor, blendDst: THREE.OneFactor });
const MANNERS = {
  both: {},
  front: { side: THREE.FrontSide },
  back: { side: THREE.BackSide },
  unseen: { colorWrite: false },
  flat: DEPTHLESS,
  least: blended(THREE.MinEquation),
  most: blended(THREE.MaxEquation),
};
const BYTES = {};

/** Draws with Tonewright's shaders. They share one set of uniforms, by name. */
export class Programs extends Store {
  /** That of the picture being drawn. */
  renderer = null;
  /** How many have been begun. */
  pictures = 0;

  constructor() {
    super();
    const names = Object.values(SHADERS).flatMap((source) => [...source.matchAll(/^uniform \w+ (\w+)/gm)]);
    this._uniforms = Object.fromEntries(names.map(([, name]) => [name, { value: null }]));
    this._bare = this.kept("bare", () => new THREE.BufferGeometry());
    this._mesh = Object.assign(new THREE.Mesh(this._bare), { frustumCulled: false });
    this._lens = new THREE.OrthographicCamera();
    this._tables = new Map();
  }

  /** Ignores names that no shader has. */
  set(values) {
    for (const name in values) {
      const uniform = this._uniforms[name], value = values[name];
      if (uniform) uniform.value = value?.layout?.kind ? this.texture(this.renderer, value) : value;
    }
  }

  /** Those of `switches` that are true are defined. */
  material(vertex, fragment, switches = {}, manner = "both") {
    const names = Object.keys(switches).filter((name) => switches[name]);
    return this.kept([vertex, fragment, manner, ...names].join(" "), () => new THREE.RawShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: SHADERS[vertex],
      fragmentShader: SHADERS[fragment],
      uniforms: this._uniforms,
      defines: Object.fromEntries(names.map((name) => [name, 1])),
      side: THREE.DoubleSide,
      depthFunc: THREE.LessDepth,
      blending: THREE.NoBlending,
      ...MANNERS[manner],
    }));
  }

  /** To the renderer's current target. */
  draw(geometry, material, start = 0, count = Infinity) {
    if (!count) return;
    geometry.setDrawRange(start, count);
    this.renderer.render(Object.assign(this._mesh, { geometry, material }), this._lens);
    geometry.setDrawRange(0, Infinity);
  }

  /** For a shader that needs only a vertex's number. */
  drawBare(material, count) {
    this.draw(this._bare, material, 0, count);
  }

  /** It is kept under its name, and resized as need be. Each of `formats` changes one texture from four bytes a texel. */
  target(name, size, formats = [BYTES], options = {}) {
    const target = this.kept(`target ${name}`, () => {
      const unfiltered = { minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter };
      const made = new THREE.WebGLRenderTarget(...size, { count: formats.length, depthBuffer: false, ...unfiltered, ...options });
      formats.forEach((format, at) => Object.assign(made.textures[at], format));
      return made;
    });
    target.setSize(...size);
    return target;
  }

  /** Makes it the current target, and clears it. */
  begin(target, value = 0) {
    const { renderer } = this, gl = renderer.getContext();
    renderer.setRenderTarget(target);
    renderer.state.buffers.color.setMask(true);
    renderer.state.buffers.depth.setMask(true);
    if (target.depthBuffer) renderer.clearDepth();
    target.textures.forEach((_, at) => gl.clearBufferfv(gl.COLOR, at, [value, value, value, value]));
  }

  /** Runs a fragment shader over all of a target, and returns its texture. */
  fill(target, fragment, values = {}, switches = {}, layer = 0) {
    this.set(values);
    this.renderer.setRenderTarget(target, layer);
    this.drawBare(this.material("common/fullscreen.vert", fragment, switches, "flat"), 3);
    return target?.texture;
  }

  /** A texture of floats that change, with as many rows as they need. */
  table(name, numbers, columns, components = 4) {
    const rows = Math.max(Math.ceil(numbers.length / columns / components), 1);
    let texture = this._tables.get(name);
    if (texture?.image.width !== columns || texture.image.height < rows) {
      texture?.dispose();
      const shape = [1, rows, columns, components];
      this._tables.set(name, (texture = textureOf(new Float32Array(rows * columns * components), { shape, type: "float32" })));
    }
    texture.image.data.set(numbers);
    return Object.assign(texture, { needsUpdate: true });
  }

  /** Copies a game's texture into a target, as sRGB codes. */
  encoded(target, texture, isLinear = holdsLinearLight(texture), layer = 0) {
    const values = { unconverted: texture, converted_size: [target.width, target.height], conversion: Number(isLinear) };
    return this.fill(target, "convert.frag", values, {}, layer);
  }

  dispose() {
    super.dispose();
    for (const texture of this._tables.values()) texture.dispose();
  }
}

/** What a shader reads from it. The GPU decodes an sRGB texture, but not a video, and three.js renders in linear light. */
export function holdsLinearLight(texture) {
  if (texture.isVideoTexture) return texture.colorSpace === THREE.LinearSRGBColorSpace;
  return texture.colorSpace !== THREE.NoColorSpace || texture.isRenderTargetTexture;
}

export const sizeOf = (texture) => texture.source.getSize(new THREE.Vector3()).toArray().slice(0, 2);
