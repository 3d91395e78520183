import * as THREE from "three";
import { FAR } from "./shaders.js";
import { axesFacing, farthest, vectorAt } from "./sums.js";

/** Whether a box comes within `reach` metres of what a frame's buffer sees. */
export function sightOf({ camera_right, camera_up, camera_forward, camera_centre: centre, buffer_origin, buffer_size, ...lens }) {
  const planes = [0, 1, 2, 3].map((side) => {
    const axis = side % 2, metres = (buffer_origin[axis] + (side < 2 ? 0 : buffer_size[axis])) / lens.camera_texels_per_metre;
    const slope = metres * lens.camera_convergence, scale = (side < 2 ? 1 : -1) / Math.hypot(1, slope);
    const inward = (axis ? camera_up : camera_right).clone().addScaledVector(camera_forward, -slope).multiplyScalar(scale);
    return { inward, offset: (slope * centre[2] - centre[axis] - metres) * scale };
  });
  return (box, reach = 0) => planes.every(({ inward, offset }) => farthest(box, inward) + offset >= -reach);
}

/**
 * A window on one endless grid of texels. It snaps to that grid, and the picture is shifted by what is left over,
 * so a pan is smooth and changes no texel. Angles are in degrees; `pan` is in pixels, right and down.
 */
export class SnappedCamera {
  constructor({ target, yaw, pitch, texels_per_metre, snap, projection, distance, fov }) {
    Object.assign(this, { yaw, pitch, snap, projection, distance, fov });
    this.target = vectorAt(target);
    this.texelsPerMetre = texels_per_metre;
    this.pan = new THREE.Vector2();
    this._flat = new THREE.OrthographicCamera();
    this._deep = new THREE.PerspectiveCamera();
  }

  /** The same view as a three.js camera, for picking. It is as the last frame left it. */
  get view() {
    return this.projection === "perspective" ? this._deep : this._flat;
  }

  /** The shaders' uniforms for a picture of `size` pixels, with `margin` texels drawn beyond each side. */
  frame(size, scale, margin, reach) {
    const [right, up, forward] = axesFacing(this.yaw, this.pitch), back = forward.clone().negate();
    const isDeep = this.projection === "perspective";
    const halfHeight = this.distance * Math.tan(THREE.MathUtils.degToRad(this.fov / 2));
    const pixelsPerMetre = isDeep ? size[1] / 2 / halfHeight : this.texelsPerMetre * scale;
    const centre = [right, up, forward].map((axis) => axis.dot(this.target));
    const pan = [Math.round(this.pan.x), -Math.round(this.pan.y)];
    const corner = size.map(
      (side, axis) => (isDeep ? 0 : Math.floor(centre[axis] * pixelsPerMetre + 0.5)) + pan[axis] - Math.floor(side / 2),
    );
    const onGrid = this.snap ? corner : [0, 0];
    const gridOrigin = onGrid.map((pixel) => Math.floor(pixel / scale) - margin);
    const shift = onGrid.map((pixel, axis) => pixel - gridOrigin[axis] * scale);

    const view = this.view;
    view.position.copy(this.target).addScaledVector(back, isDeep ? this.distance : reach);
    view.quaternion.setFromRotationMatrix(new THREE.Matrix4().makeBasis(right, up, back));
    if (isDeep) {
      Object.assign(view, { fov: this.fov, near: 0.3, far: this.distance + 2 * reach });
      view.setViewOffset(...size, pan[0], -pan[1], ...size);
    } else {
      const [left, bottom] = corner.map((pixel, axis) => pixel / pixelsPerMetre - centre[axis]);
      const [width, height] = size.map((side) => side / pixelsPerMetre);
      Object.assign(view, { left, bottom, right: left + width, top: bottom + height, near: 0, far: 2 * reach });
      view.updateProjectionMatrix();
    }
    view.updateMatrixWorld();

    return {
      camera_right: right,
      camera_up: up,
      camera_forward: forward,
      camera_texels_per_metre: pixelsPerMetre / scale,
      camera_centre: isDeep ? centre : [0, 0, 0],
      camera_convergence: isDeep ? 1 / this.distance : 0,
      camera_eye: this.target.clone().addScaledVector(back, this.distance),
      buffer_origin: corner.map((pixel, axis) => (pixel - shift[axis]) / scale),
      buffer_size: size.map((side) => Math.ceil(side / scale) + 1 + 2 * margin),
      grid_origin: gridOrigin,
      pixel_shift: shift,
    };
  }

  /** Points round all that it sees between two heights, short of the far distance. */
  corners(heights) {
    const caster = new THREE.Raycaster(), points = [];
    for (const [x, y] of [[-1, -1], [-1, 1], [1, -1], [1, 1]]) {
      caster.setFromCamera(new THREE.Vector2(x, y), this.view);
      const { origin, direction } = caster.ray;
      for (const height of heights) {
        const along = (height - origin.y) / Math.min(direction.y, -1e-3);
        const isDeep = this.projection === "perspective";
        points.push(caster.ray.at(isDeep ? THREE.MathUtils.clamp(along, 0, this.distance + FAR) : along, new THREE.Vector3()));
      }
    }
    return points;
  }
}
