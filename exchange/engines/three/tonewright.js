// A Tonewright look for three.js. The README beside this folder shows how to use it.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { SnappedCamera } from "./camera.js";
import { Programs, UNFILTERED, arrayIn, textureOf } from "./programs.js";
import { Shadows } from "./shadows.js";
import { Surfaces } from "./surfaces.js";

export { SnappedCamera };

const TIME_WRAP = 65536; // seconds; beyond this, a shader's floats are too coarse for smooth motion

const texel = (...codes) => textureOf(new Uint8Array(codes), { shape: [1, 1, 1, 4], type: "uint8" });

const inflated = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

const pairTarget = () => new THREE.WebGLRenderTarget(1, 1, { count: 2, depthBuffer: false, ...UNFILTERED });

function frameTarget() {
  const target = new THREE.WebGLRenderTarget(1, 1, { count: 4, ...UNFILTERED });
  Object.assign(target.textures[2], { format: THREE.RGFormat, type: THREE.FloatType });
  return target;
}

export class Look {
  /** `folder` is the address of the kit. */
  static async load(folder = new URL("..", import.meta.url)) {
    const base = new URL(String(folder).replace(/\/?$/, "/"), document.baseURI), files = new THREE.FileLoader();
    const [data, binary, { scene }] = await Promise.all([
      files.loadAsync(new URL("three/look.json", base).href).then(JSON.parse),
      new THREE.FileLoader().setResponseType("blob").loadAsync(new URL("three/look.bin", base).href).then(inflated),
      new GLTFLoader().loadAsync(new URL("scene.glb", base).href),
    ]);
    return new Look(data, binary, scene);
  }

  constructor(data, binary, exported) {
    Object.assign(this, { _data: data, _binary: binary, _textures: new Map(), _programs: new Programs() });
    /** "pixel", "print" or "plain". */
    this.kind = data.kind;
    /** Pixels to a texel; with null, whatever brings the picture nearest the look's rows. */
    this.scale = null;
    /** Numbers that override the project's, named as its settings are: `look_pixel_dither`, `light_bands_gain`. */
    this.settings = {};
    this.camera = new SnappedCamera(data.camera);
    this.scene = new Surfaces(this._programs, data, binary, exported);
    this._shadows = new Shadows(data.shadows);
    this._blanks = {
      overlays: texel(0, 0, 0, 0),
      frame_surface: texel(128, 128, 248, 255), // the sky, with no ramp
      frame_depth: textureOf(new Float32Array(2), { shape: [1, 1, 1, 2], type: "float32" }),
      frame_strengths: texel(0, 0, 255, 0),
    };
  }

  get _look() {
    return this._data.looks[this.kind];
  }

  _texture(description) {
    const key = JSON.stringify(description);
    if (!this._textures.has(key)) this._textures.set(key, textureOf(arrayIn(this._binary, description), description));
    return this._textures.get(key);
  }

  _naturalScale(height) {
    const { rows } = this._look, lower = Math.max(Math.floor(height / rows), 1);
    return Math.abs(height / lower - rows) <= Math.abs(height / (lower + 1) - rows) ? lower : lower + 1;
  }

  /** A print's cells are whole pixels, or there would be moiré. */
  _printLayout(size) {
    const { cells, corner, square, presses } = this._data.print, short = Math.min(...size);
    const largest = Math.max(...Object.keys(presses)), frame = square ? [short, short] : size;
    const { blur, reach, screen } = presses[THREE.MathUtils.clamp(Math.round(short / cells - 1e-9), 2, largest)];
    return {
      print_frame: [...size.map((side, axis) => Math.floor((side - frame[axis]) / 2)), ...frame],
      print_corner: corner * short,
      print_screen: this._texture(screen),
      print_blur: blur,
      print_reach: reach,
    };
  }

  /** Sets the uniforms that every pass shares, calls `draw`, and leaves the renderer as it was found. */
  _picture(renderer, draw) {
    if (!this._look) throw new Error(`No look is called ${this.kind}; try ${Object.keys(this._data.looks)}`);
    const output = renderer.getRenderTarget(), { autoClear } = renderer;
    const size = output ? [output.width, output.height] : renderer.getDrawingBufferSize(new THREE.Vector2()).toArray();
    const stored = Object.entries(this._look.values);
    const values = {
      ...Object.fromEntries(stored.map(([name, value]) => [name, value.shape ? this._texture(value) : value])),
      ...(this._look.hasHalftone ? this._printLayout(size) : { print_reach: 0 }),
      ...this.settings,
      scale: this.scale ?? this._naturalScale(size[1]),
      region_offset: [0, 0],
      overlays: this._blanks.overlays,
    };
    const dither = Math.round(values.look_pixel_dither * 255), strengths = this._blanks.frame_strengths;
    if (strengths.image.data[0] !== dither) [strengths.image.data[0], strengths.needsUpdate] = [dither, true];
    this._programs.set(values);
    this._isLamplit = false;
    renderer.autoClear = false;
    try {
      this._finish(renderer, output, size, values, draw(size, values));
    } finally {
      renderer.autoClear = autoClear;
      renderer.setRenderTarget(output);
    }
  }

  _finish(renderer, output, size, { scale, print_reach }, texels) {
    const programs = this._programs, texelPass = this._look.shader;
    const post_processed = programs.fill(renderer, programs.target("post_processed", texels), texelPass, {}, this._isLamplit ? ["IS_LAMPLIT"] : []);
    if (this._look.hasHalftone) {
      const margined = programs.target("screened", size.map((side) => side + 2 * print_reach));
      const screened = programs.fill(renderer, margined, "looks/print_screen.frag", { post_processed });
      programs.fill(renderer, output, "looks/print.frag", { screened });
      return;
    }
    const strip = [this._data.constants.PATTERN_SIZE, Math.ceil(size[1] / scale)];
    const sky = programs.fill(renderer, programs.target("sky", strip), "sky/backdrop.frag", { backdrop_rows: strip[1] });
    const plain = { ...this._blanks, frame_colour: sky, grid_origin: [0, 0] };
    const backdrop = programs.fill(renderer, programs.target("backdrop", strip), texelPass, plain);
    programs.fill(renderer, output, "looks/upscale.frag", { post_processed, backdrop });
  }

  _setView(size, values, time) {
    const margin = this._data.constants.MARGIN + Math.ceil(values.print_reach / values.scale);
    const framing = this.camera.frame(size, values.scale, margin, values.depth_reach);
    const { time_loop: loop, water_rate: rate, sun_direction: sun } = values;
    const seconds = THREE.MathUtils.euclideanModulo(time, loop || TIME_WRAP);
    const steps = loop && rate ? Math.max(Math.round(rate * loop), 1) / loop : rate;
    const fogStart = framing.camera_forward.dot(this.camera.target) + values.sky_fog_start;
    this._programs.set({
      ...framing,
      seconds,
      water_seconds: steps ? Math.floor(seconds * steps + 1e-6) / steps : seconds,
      fog_depths: [fogStart, fogStart + values.sky_fog_depth],
      rim_direction: [0.6 * framing.camera_right.dot(new THREE.Vector3(sun[0], 0, sun[2]).normalize()), 0.8],
    });
    return framing.buffer_size;
  }

  _addLamplight(renderer, texels) {
    const programs = this._programs, { switches } = this._look;
    if (switches.includes("HAS_HALO")) {
      const glow_rows = programs.fill(renderer, programs.target("glow", texels), "lamps/glow_rows.frag");
      const haloed = programs.target("halos", texels, pairTarget);
      programs.fill(renderer, haloed, "lamps/halo.frag", { glow_rows }, switches);
      programs.set({ frame_colour: haloed.textures[0], frame_strengths: haloed.textures[1] });
    }
    this._isLamplit = switches.includes("HAS_LAMPS");
    if (this._isLamplit) {
      programs.set({ frame_lamplit: programs.fill(renderer, programs.target("lamplit", texels), "lamps/lamplight.frag", {}, switches) });
    }
  }

  /** Draws the scene as it is at `seconds`, to the renderer's current target. */
  render(renderer, seconds = 0) {
    this._picture(renderer, (size, values) => {
      const programs = this._programs, texels = this._setView(size, values, seconds), gl = renderer.getContext();
      this.scene.sky.visible = this.camera.projection === "perspective";
      for (const mesh of this.scene.children) if (mesh.grounds) mesh.material = mesh.grounds[this._look.isGrey ? "grey" : "coloured"];
      this._shadows.update(renderer, programs, this.scene, this.camera);

      const frame = programs.target("frame", texels, frameTarget);
      renderer.setRenderTarget(frame);
      renderer.state.buffers.color.setMask(true);
      renderer.state.buffers.depth.setMask(true);
      renderer.clearDepth();
      frame.textures.forEach((_, at) => gl.clearBufferfv(gl.COLOR, at, [0, 0, 0, 0]));
      renderer.render(this.scene, this.camera.view);
      const [frame_colour, frame_surface, frame_depth, frame_strengths] = frame.textures;
      programs.set({ frame_colour, frame_surface, frame_depth, frame_strengths });
      if (this._data.hasLines) {
        const frame_marks = programs.fill(renderer, programs.target("marks", texels), "models/marks.frag");
        const lined = programs.target("lines", texels, pairTarget);
        programs.fill(renderer, lined, "models/lines.frag", { frame_marks });
        programs.set({ frame_colour: lined.textures[0], frame_strengths: lined.textures[1] });
      }
      if (values.ray_strength > 0) {
        programs.set({ frame_colour: programs.fill(renderer, programs.target("rays", texels), "sky/rays.frag") });
      }
      this._addLamplight(renderer, texels);
      return texels;
    });
  }

  /**
   * Puts any picture through the dither and palette, or the print. `texture` holds opaque sRGB values, with a texel
   * for each `scale` pixels of the renderer's current target.
   */
  stylize(renderer, texture, gridOrigin = [0, 0]) {
    this._picture(renderer, () => {
      this._programs.set({ ...this._blanks, frame_colour: texture, grid_origin: gridOrigin, pixel_shift: [0, 0] });
      return [texture.image.width, texture.image.height];
    });
  }

  dispose() {
    const owned = [this.scene, this._programs, this._shadows.target, ...Object.values(this._blanks)];
    for (const each of [...owned, ...this._textures.values()]) each.dispose();
  }
}
