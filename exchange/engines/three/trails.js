// Where a game's own things have been, for the wakes that they leave in the grass.
import * as THREE from "three";
import { AGES, capsulesAlong } from "./movers.js";

export class Trails {
  _steps = new WeakMap();

  /** Of all that has a radius in `userData.wake`. */
  wakes(scene, seconds, lasting) {
    const capsules = [];
    scene.traverseVisible((node) => {
      if (!(node.userData.wake > 0)) return;
      const { x, z } = node.getWorldPosition(new THREE.Vector3());
      const earlier = (this._steps.get(node) ?? []).filter(([, , time]) => time < seconds && time >= seconds - lasting);
      const steps = [[x, z, seconds], ...earlier], stepAt = (age) => steps.find(([, , time]) => time <= seconds - age * lasting + 1e-3) ?? steps.at(-1);
      this._steps.set(node, steps);
      capsules.push(...capsulesAlong(AGES.map((age) => stepAt(age).slice(0, 2)), node.userData.wake));
    });
    return capsules;
  }
}
