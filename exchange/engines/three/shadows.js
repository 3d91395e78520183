import * as THREE from "three";

/** The sun's shadow map. It is drawn again only when its window, or something that casts, has moved. */
export class Shadows {
  constructor(settings) {
    this._settings = settings;
    this._axes = settings.axes.map((axis) => new THREE.Vector3(...axis));
    this._view = new THREE.OrthographicCamera();
    this._view.quaternion.setFromRotationMatrix(
      new THREE.Matrix4().makeBasis(this._axes[0], this._axes[1], this._axes[2].clone().negate()),
    );
    this.target = new THREE.WebGLRenderTarget(settings.size, settings.size, {
      format: THREE.RedFormat,
      depthTexture: new THREE.DepthTexture(settings.size, settings.size),
    });
  }

  /** In a large world it follows the camera, by whole texels, so that shadows never crawl. */
  _window(camera) {
    const { low, high, heights, stops, wholeWorld, far } = this._settings, corners = camera.corners(heights, far);
    return this._axes.map((axis, index) => {
      const seen = corners.map((corner) => corner.dot(axis));
      const span = Math.round((Math.max(...seen) - Math.min(...seen)) * 1e3) / 1e3;
      const size = Math.ceil((span * (1 + 2 / stops)) / 16) * 16;
      if (index === 2 || high[index] - low[index] <= Math.max(size, wholeWorld)) return [low[index], high[index]];
      const middle = (Math.round((seen.reduce((sum, each) => sum + each) / seen.length / size) * stops) * size) / stops;
      return [middle - size / 2, middle + size / 2];
    });
  }

  update(renderer, programs, scene, camera) {
    const spans = this._window(camera), meshes = [];
    scene.updateMatrixWorld();
    scene.traverseVisible((mesh) => mesh.isMesh && meshes.push(mesh));
    const state = [...spans.flat(), ...meshes.flatMap((mesh) => (mesh.caster ? mesh.matrixWorld.elements : []))];
    if (state.length === this._state?.length && state.every((number, at) => number === this._state[at])) return;
    this._state = state;

    const rows = spans.flatMap(([low, high], index) => [
      ...this._axes[index].clone().multiplyScalar(2 / (high - low)),
      -(high + low) / (high - low),
    ]);
    programs.set({ sun_matrix: new THREE.Matrix4().set(...rows, 0, 0, 0, 1), shadow_map: this.target.depthTexture });
    const [[left, right], [bottom, top], [near, far]] = spans;
    Object.assign(this._view, { left, right, bottom, top, near, far }).updateProjectionMatrix();
    const materials = meshes.map((mesh) => mesh.material);
    for (const mesh of meshes) mesh.material = mesh.caster ?? { visible: false };
    renderer.setRenderTarget(this.target);
    renderer.clear();
    renderer.render(scene, this._view);
    meshes.forEach((mesh, index) => (mesh.material = materials[index]));
  }
}
