// The exported valley drawn two ways in one page: by our module, and by three.js's own RenderPixelatedPass with shadows.
// It runs as the body of a function that is given THREE, look, renderer and draw.
const { EffectComposer } = await import("three/addons/postprocessing/EffectComposer.js");
const { RenderPixelatedPass } = await import("three/addons/postprocessing/RenderPixelatedPass.js");
const { OutputPass } = await import("three/addons/postprocessing/OutputPass.js");
const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");

draw(0);
const { width, height } = renderer.domElement, gl = renderer.getContext(), { scale } = look;
const { scene } = await new GLTFLoader().loadAsync("scene.glb");
const gradientMap = new THREE.DataTexture(new Uint8Array([90, 170, 255]), 3, 1, THREE.RedFormat);
gradientMap.needsUpdate = true;
let sun;
scene.traverse((node) => {
  if (node.isDirectionalLight) sun = node;
  if (!node.isMesh) return;
  const { color, map, vertexColors, alphaTest, side } = node.material;
  node.material = new THREE.MeshToonMaterial({ color, map, vertexColors, alphaTest, side, gradientMap });
  node.castShadow = node.receiveShadow = true;
});
scene.updateMatrixWorld(true);
const light = new THREE.DirectionalLight(0xffffff, 2);
light.position.copy(sun.getWorldDirection(new THREE.Vector3())).multiplyScalar(150);
sun.removeFromParent();
light.castShadow = true;
light.shadow.mapSize.set(2048, 2048);
light.shadow.normalBias = 0.1;
Object.assign(light.shadow.camera, { left: -85, right: 85, top: 85, bottom: -85, far: 300 });
scene.add(light, new THREE.AmbientLight(0xffffff, 1));

const camera = look.camera.view.clone(), composer = new EffectComposer(renderer);
composer.setSize(width, height);
composer.addPass(new RenderPixelatedPass(scale, scene, camera));
composer.addPass(new OutputPass());
const texel = 1 / look.camera.texelsPerMetre;
const [halfWidth, halfHeight] = [width, height].map((side) => (Math.floor(side / scale) * texel) / 2);

/** `pixels` is how far the camera has moved to the right. */
function theirs(pixels, { isSnapped = false, keepsShadows = false } = {}) {
  const metres = (isSnapped ? Math.round(pixels / scale) : pixels / scale) * texel;
  Object.assign(camera, { left: metres - halfWidth, right: metres + halfWidth, top: halfHeight, bottom: -halfHeight });
  camera.updateProjectionMatrix();
  Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: !keepsShadows });
  composer.render();
  renderer.shadowMap.enabled = false;
  renderer.setRenderTarget(null);
}

function ours(pixels) {
  look.camera.pan.x = pixels;
  draw(0);
}

function picture() {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return new Uint32Array(pixels.buffer);
}

/** The share of pixels that a pan of one pixel changes, besides moving them as far as suits it best. */
function crawl(drawAt) {
  const pictures = Array.from({ length: scale + 1 }, (_, pixels) => (drawAt(pixels), picture()));
  if (new Set(pictures[0]).size < 20) throw new Error("a picture is blank");
  const changed = (before, after, shift) =>
    after.reduce((count, colour, at) => count + (at % width < width - scale && colour !== before[at + shift]), 0);
  const steps = pictures.slice(1).map((after, step) => Math.min(...[0, 1, scale].map((shift) => changed(pictures[step], after, shift))));
  return steps.reduce((sum, count) => sum + count) / steps.length / (width * height);
}

const ways = { ours, theirs, kept: (pixels) => theirs(pixels, { keepsShadows: true }) };
const times = Object.fromEntries(Object.keys(ways).map((name) => [name, []]));
for (let run = 0; run <= 11; run++) {
  for (const [name, drawAt] of Object.entries(ways)) {
    const started = performance.now();
    drawAt(run);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); // waits for the frame
    if (run) times[name].push(performance.now() - started);
  }
}
const crawls = { ours: crawl(ours), theirs: crawl(theirs), snapped: crawl((pixels) => theirs(pixels, { isSnapped: true })) };
return { times, crawls, driver: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL) };
