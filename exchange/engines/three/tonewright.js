// A Tonewright look for three.js. The README beside this folder shows how to use it.
import * as THREE from "three";
import { Adopter } from "./adopting.js";
import { SnappedCamera } from "./camera.js";
import { Frame } from "./frame.js";
import { overlaySheet } from "./overlays.js";
import { Programs, sizeOf } from "./programs.js";
import { LOOKUP_SIZE, PATTERN_SIZE } from "./shaders.js";
import { Stage } from "./stage.js";
import { textureOf, unpacked } from "./store.js";
import { clamp, modulo } from "./sums.js";
import { Trails } from "./trails.js";

export { SnappedCamera };

const texel = (...codes) => textureOf(new Uint8Array(codes), { shape: [1, 1, 1, 4], type: "uint8" });

const inflated = (blob) => new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();

/** Every mesh in it is drawn in the look. */
class Scene extends THREE.Scene {
  constructor(look) {
    super();
    this._look = look;
  }

  /**
   * Says how the meshes under `object` are drawn, and returns it. Each keeps its colours and maps, unless `ramp` names
   * one of the theme's ramps, and its emission either way. Add it to the scene, and move or animate it as usual.
   */
  adopt(object, options = {}) {
    const { _stage: { ramps }, _adopter } = this._look;
    if (options.ramp && !ramps.has(options.ramp)) throw new Error(`No ramp is called ${options.ramp}; try ${[...ramps.keys()]}`);
    object.traverse((mesh) => mesh.isMesh && !_adopter.options.has(mesh) && _adopter.options.set(mesh, options));
    return object;
  }
}

export class Look {
  /** `folder` is the address of the kit. */
  static async load(folder = new URL("..", import.meta.url)) {
    const base = new URL(String(folder).replace(/\/?$/, "/"), document.baseURI);
    const [json, binary] = await Promise.all([
      new THREE.FileLoader().loadAsync(new URL("three/look.json", base).href),
      new THREE.FileLoader().setResponseType("blob").loadAsync(new URL("three/look.bin", base).href).then(inflated),
    ]);
    return new Look(unpacked(json, binary));
  }

  constructor(data) {
    Object.assign(this, { _data: data, _programs: new Programs(), _adopter: new Adopter(), _trails: new Trails(), _stages: new Map() });
    /** "pixel", "print" or "plain". */
    this.kind = data.kind;
    /** From 0 to 24, and round again. */
    this.hour = data.hour;
    /** If false, colours change in steps through the day, and always keep to a palette that Tonewright made. */
    this.blendsHours = true;
    this.showsOverlays = true;
    /** Pixels to a texel; with null, whatever brings the picture nearest the look's rows. */
    this.scale = null;
    /** Numbers that override the project's, named as its settings are: `look_pixel_dither`, `weather_rain`. */
    this.settings = {};
    this.camera = new SnappedCamera(data.camera);
    this.scene = new Scene(this);
    this._blanks = {
      overlays: texel(0, 0, 0, 0),
      frame_surface: texel(128, 128, 248, 255), // the sky, with no ramp
      frame_depth: textureOf(new Float32Array(2), { shape: [1, 1, 1, 2], type: "float32" }),
      frame_strengths: texel(0, 0, 255, 0),
    };
    this._shown = data;
    this.variant = null;
  }

  /** The names of the project's variants. */
  get variants() {
    return this._data.variants.map(({ name }) => name);
  }

  /** One of those, or null for the project itself. If its hour or its look differs from the last one's, they follow. */
  get variant() {
    return this._shown.name ?? null;
  }

  set variant(name) {
    const shown = name === null ? this._data : this._data.variants.find((each) => each.name === name);
    if (!shown) throw new Error(`No variant is called ${name}; try one of ${JSON.stringify([...this.variants, null])}`);
    for (const key of ["kind", "hour"]) if (shown[key] !== this._shown[key]) this[key] = shown[key];
    if (!this._stages.has(shown)) this._stages.set(shown, new Stage(this._programs, shown.stage));
    this._stage?.group.removeFromParent();
    Object.assign(this, { _shown: shown, _stage: this._stages.get(shown) });
    this.scene.add(this._stage.group);
  }

  get _look() {
    return this._shown.looks[this.kind];
  }

  get _hour() {
    return this.hour >= 0 && this.hour <= 24 ? this.hour : modulo(this.hour, 24);
  }

  /** Those of the nearest hour that the kit holds, and how its colours drift toward the next. */
  _storedValues() {
    const { values, changes, hours } = this._look, next = Math.max(hours.findIndex(({ hour }) => hour >= this._hour), 1);
    const share = THREE.MathUtils.inverseLerp(hours[next - 1].hour, hours[next].hour, this._hour), isEarly = Number(share <= 0.5);
    const nearest = hours[next - isEarly], way = Math.min(share, 1 - share) * this.blendsHours;
    return { ...values, ...changes[nearest.changes], hour_drift: nearest.drifts[isEarly].map((each) => each * way) };
  }

  /** The sheet of them, which is made again only for another look or size. */
  _overlays(size, { scale, print_frame = [0, 0, ...size] }) {
    const { overlays } = this._look, key = [size, scale].join(), last = this._sheet;
    if (!this.showsOverlays || !overlays.length) return null;
    if (last?.overlays !== overlays || last.key !== key) {
      last?.texture.dispose();
      const texture = overlaySheet(overlays, size.map((side) => Math.ceil(side / scale)), print_frame.map((pixels) => pixels / scale));
      this._sheet = { overlays, key, texture };
    }
    return this._sheet.texture;
  }

  _naturalScale(height) {
    const { rows } = this._look, lower = Math.max(Math.floor(height / rows), 1);
    return Math.abs(height / lower - rows) <= Math.abs(height / (lower + 1) - rows) ? lower : lower + 1;
  }

  /** A print's cells are whole pixels, or there would be moiré. */
  _printLayout(size) {
    const { cells, corner, square, presses } = this._shown.print, short = Math.min(...size);
    const largest = Math.max(...Object.keys(presses)), frame = square ? [short, short] : size;
    const { blur, reach, screen } = presses[clamp(Math.round(short / cells - 1e-9), 2, largest)];
    return {
      print_frame: [...size.map((side, axis) => Math.floor((side - frame[axis]) / 2)), ...frame],
      print_corner: corner * short,
      print_screen: screen,
      print_blur: blur,
      print_reach: reach,
    };
  }

  /** For each cell of the colour cube, the entries of a palette that are worth trying. */
  _candidates(palette) {
    const programs = this._programs, size = [LOOKUP_SIZE, LOOKUP_SIZE ** 2];
    return programs.kept(`candidates ${palette.layout.offset} ${this.variant}`, () => {
      const slices = programs.target("candidates", size), entries = new Uint8Array(4 * LOOKUP_SIZE ** 3);
      programs.fill(slices, "looks/palette_candidates.frag", { palette });
      programs.renderer.readRenderTargetPixels(slices, 0, 0, ...size, entries);
      return textureOf(entries, { shape: [LOOKUP_SIZE, LOOKUP_SIZE, LOOKUP_SIZE, 4], type: "uint8", kind: "3d" });
    });
  }

  /** Sets the uniforms that every pass shares, calls `draw`, and leaves the renderer as it was found. */
  _picture(renderer, draw) {
    if (!Object.hasOwn(this._shown.looks, this.kind)) throw new Error(`No look is called ${this.kind}; try ${Object.keys(this._shown.looks)}`);
    if (!Number.isFinite(this.hour)) throw new Error(`The hour should be a number, and not ${this.hour}`);
    const programs = this._programs, output = renderer.getRenderTarget(), { autoClear, sortObjects } = renderer;
    const size = output ? [output.width, output.height] : renderer.getDrawingBufferSize(new THREE.Vector2()).toArray();
    const values = {
      ...this._storedValues(),
      ...(this._look.hasHalftone ? this._printLayout(size) : { print_reach: 0 }),
      ...this.settings,
      scale: this.scale ?? this._naturalScale(size[1]),
      region_offset: [0, 0],
    };
    const dither = Math.round(values.look_pixel_dither * 255), strengths = this._blanks.frame_strengths;
    if (strengths.image.data[0] !== dither) [strengths.image.data[0], strengths.needsUpdate] = [dither, true];
    Object.assign(programs, { renderer, pictures: programs.pictures + 1 }).set(values);
    Object.assign(renderer, { autoClear: false, sortObjects: false });
    try {
      const { palette, lamplit_palette } = values;
      if (palette) programs.set({ palette_candidates: this._candidates(palette), lamplit_candidates: this._candidates(lamplit_palette), palette });
      const drawn = draw(size, values);
      // The GPU encodes whatever is written to an sRGB target, so that one is given linear light.
      const isEncoded = output?.texture.colorSpace === THREE.SRGBColorSpace;
      const unconverted = this._finish(isEncoded ? programs.target("finished", size) : output, size, values, drawn);
      if (isEncoded) programs.fill(output, "convert.frag", { unconverted, converted_size: size, conversion: -1 });
    } finally {
      Object.assign(renderer, { autoClear, sortObjects }).setRenderTarget(output);
    }
  }

  _finish(output, size, { scale, print_reach, hour_drift }, { texels, isLamplit, sheet }) {
    const programs = this._programs;
    const throughLook = (name, sides, values, switches) => {
      const undrifted = programs.fill(programs.target(name, sides), this._look.shader, values, switches);
      return hour_drift.some(Boolean) ? programs.fill(programs.target(`drifted ${name}`, sides), "looks/drift.frag", { undrifted }, switches) : undrifted;
    };
    const post_processed = throughLook("post_processed", texels, {}, { IS_LAMPLIT: isLamplit });
    if (this._look.hasHalftone) {
      const margined = programs.target("screened", size.map((side) => side + 2 * print_reach));
      const screened = programs.fill(margined, "looks/print_screen.frag", { post_processed, overlays: sheet ?? this._blanks.overlays });
      return programs.fill(output, "looks/print.frag", { screened });
    }
    const strip = [PATTERN_SIZE, Math.ceil(size[1] / scale)];
    const sky = programs.fill(programs.target("sky", strip), "sky/backdrop.frag", { backdrop_rows: strip[1] });
    const backdrop = throughLook("backdrop", strip, { ...this._blanks, frame_colour: sky, grid_origin: [0, 0] });
    const overlays = sheet ? programs.fill(programs.target("overlays", sizeOf(sheet)), this._look.shader, { frame_colour: sheet }) : this._blanks.overlays;
    return programs.fill(output, "looks/upscale.frag", { post_processed, backdrop, overlays });
  }

  /** Draws the scene as it is at `seconds`, to the renderer's current target. */
  render(renderer, seconds = 0) {
    this._picture(renderer, (size, values) => {
      const { _programs: programs, _stage: stage, _hour: hour, camera } = this;
      const wakes = this._trails.wakes(this.scene, seconds, values.grass_wake);
      const frame = new Frame({ programs, stage, camera, isGrey: this._look.isGrey, values, size, hour, seconds, wakes });
      frame.draw(this.scene, this._adopter);
      return { texels: values.buffer_size, isLamplit: frame.isLamplit, sheet: this._overlays(size, values) };
    });
  }

  /**
   * Puts a texture or a render target through the dither and palette, or the print. It is opaque, with a texel for each
   * `scale` pixels of the renderer's current target. A texture with no colour space is taken as sRGB codes, and a render
   * target as linear light; `isLinear` says otherwise.
   */
  stylize(renderer, picture, gridOrigin = [0, 0], isLinear = undefined) {
    this._picture(renderer, (_, values) => {
      values.hour_drift = []; // the picture is not lit by the hour
      const programs = this._programs, texture = picture.isRenderTarget ? picture.texture : picture, texels = sizeOf(texture);
      const frame_colour = programs.encoded(programs.target("stylized", texels), texture, isLinear);
      programs.set({ ...this._blanks, frame_colour, grid_origin: gridOrigin, pixel_shift: [0, 0] });
      return { texels };
    });
  }

  dispose() {
    for (const each of [this._programs, this._adopter, this._sheet?.texture, ...Object.values(this._blanks)]) each?.dispose();
  }
}
