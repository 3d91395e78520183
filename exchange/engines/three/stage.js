// The scene of the project, or of one variant: land, water, props, sprites and models.
import * as THREE from "three";
import { Actors } from "./actors.js";
import { Batch, Copy } from "./models.js";
import { birdSpots, creatureSpots } from "./movers.js";
import { WATER_BIAS } from "./shaders.js";
import { attributesIn, strideOf } from "./store.js";
import { boxAt } from "./sums.js";

const CORNERS = [0, 1, 2, 0, 2, 5]; // of a card's six, so that the two shared ones are shaded once
const PICKED = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }); // for a raycaster; nothing is drawn with it

/** Each spot is repeated for its card's corners. */
class Cards {
  constructor(fields, count) {
    const stride = strideOf(fields), indices = new Uint32Array(6 * count).map((_, at) => at - (at % 6) + CORNERS[at % 6]);
    this._buffer = new THREE.InterleavedBuffer(new Float32Array(6 * count * stride), stride);
    this.geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
    this.geometry.attributes = attributesIn(this._buffer, fields);
  }

  hold(spots) {
    const { array, stride } = this._buffer;
    for (let at = 0; at < 6 * spots.length; at++) array[at] = spots[Math.floor(at / (6 * stride)) * stride + (at % stride)];
    this._buffer.needsUpdate = true;
    return this;
  }

  dispose() {
    this.geometry.dispose();
  }
}

export class Stage {
  constructor(programs, data) {
    Object.assign(this, { data, _programs: programs, bounds: boxAt(data.bounds), ramps: new Map(data.ramps) });
    const pieces = (list) => list.map(({ vertices, box }) => ({ geometry: programs.geometry(vertices), box: boxAt(box) }));
    [this._ground, this._pools, this._props] = [data.ground, data.water, data.props].map(pieces);
    [this._land, this.water] = [this._ground, this._pools].map((list) => data.mirrorings.flatMap((mirroring) => {
      const matrix = new THREE.Matrix4().makeScale(mirroring[0], 1, mirroring[1]).setPosition(mirroring[2], 0, mirroring[3]);
      return list.map(({ geometry, box }) => ({ geometry, mirroring, box: box.clone().applyMatrix4(matrix) }));
    }));

    const { spots, patches } = data.sprites, { fields, shape } = spots.layout;
    const movers = 2 * (data.creatures?.kinds.length ?? 0) + (data.birds?.spots.layout.shape[0] ?? 0);
    let end = 0;
    this._patches = patches.map(({ count, box }) => ({ start: (end += 6 * count) - 6 * count, count: 6 * count, box: boxAt(box) }));
    this._cards = programs.kept(spots, () => new Cards(fields, shape[0]).hold(spots));
    this._movers = programs.kept(`movers ${movers}`, () => new Cards(fields, movers));

    /** Ordinary nodes, for a game to find by name and to pick. */
    this.group = Object.assign(new THREE.Group(), { name: "Tonewright" });
    for (const [name, list] of Object.entries({ Terrain: this._ground, Water: this._pools, Props: this._props })) {
      for (const { geometry } of list) this.group.add(Object.assign(new THREE.Mesh(geometry, PICKED), { name, copies: [] }));
    }
    this._addModels(data);
  }

  _addModels({ models, copies: { rows, owners, names }, troupes, actors }) {
    const programs = this._programs, geometryOf = ({ vertices, indices }) => programs.geometry(vertices, indices);
    const batchOf = (model) => programs.kept(model, () => new Batch(geometryOf(model), { ...model, box: boxAt(model.box) }));
    const stride = rows.layout.shape[1];
    this.scattered = [];
    owners.forEach((owner, at) => {
      const copy = new Copy(batchOf(models[owner]), rows.subarray(at * stride, (at + 1) * stride));
      if (names[at] === null) return void this.scattered.push(copy);
      const node = Object.assign(new THREE.Mesh(geometryOf(models[owner]), PICKED), { name: names[at], copies: [copy] });
      copy.matrix.decompose(node.position, node.quaternion, node.scale);
      copy.matrix.compose(node.position, node.quaternion, node.scale); // so that its row stays exact until it is moved
      this.group.add(node);
    });
    this.actors = actors && new Actors(actors, troupes.map(batchOf));
    for (const node of this.actors?.nodes ?? []) this.group.add(node);
  }

  _draw(pieces, isWanted, material) {
    for (const { geometry, box, mirroring } of pieces) {
      if (!isWanted(box)) continue;
      if (mirroring) this._programs.set({ mirroring });
      this._programs.draw(geometry, material);
    }
  }

  /** Patches that follow each other are drawn together. */
  _drawCards(isWanted, material) {
    const runs = [];
    for (const { start, count } of this._patches.filter(({ box }) => isWanted(box))) {
      if (runs.length && runs.at(-1)[0] + runs.at(-1)[1] === start) runs.at(-1)[1] += count;
      else runs.push([start, count]);
    }
    for (const run of runs) this._programs.draw(this._cards.geometry, material, ...run);
  }

  /** All but models, with a material for each kind. */
  drawCasters(isWanted, ground, cards, props) {
    this._draw(this._ground, isWanted, ground);
    this._drawCards(isWanted, cards);
    this._draw(this._props, isWanted, props);
  }

  drawSpritesAndProps({ programs, values, sees, clock, stepping }) {
    const { birds, creatures } = this.data, right = values.camera_right;
    const material = programs.material("sprites/sprite.vert", "sprites/sprite.frag", { SWAYS: values.wind_trees });
    this._drawCards(sees, material);
    const spots = [...(birds ? birdSpots(birds, clock, right) : []), ...(creatures ? creatureSpots(creatures, stepping, right) : [])];
    programs.draw(this._movers.hold(spots.flat()).geometry, material, 0, 6 * spots.length);
    this._draw(this._props, sees, programs.material("models/prop.vert", "models/prop.frag"));
  }

  drawLandAndSky({ programs, values, sees, isGrey }) {
    const { ground_natural_rock: isNatural, land_is_smooth: isSmooth, ground_brinks, ground_crags } = values;
    const switches = { ONLY_SLABS: isNatural, ONLY_BLOCKS: !isNatural, NO_BRINKS: isSmooth || !ground_brinks, NO_CRAGS: !(isSmooth && ground_crags) };
    const nearness = ({ box }) => -box.min.dot(values.camera_forward);
    this._land.sort((first, second) => nearness(second) - nearness(first)); // so that the depth test spares most work
    programs.set({ depth_bias: WATER_BIAS });
    this._draw(this.water, sees, programs.material("terrain/terrain.vert", "terrain/water.frag"));
    programs.set({ depth_bias: 0 });
    this._draw(this._land, sees, programs.material("terrain/terrain.vert", isGrey ? "terrain/ground_printed.frag" : "terrain/ground.frag", switches));
    if (values.camera_convergence) programs.drawBare(programs.material("common/farthest.vert", "sky/sky.frag"), 3);
  }
}
