// The demo page. Its address can hold ?size=WxH&scale=N&look=print&hour=18.5&variant=NAME&time=SECONDS; a time stops the clock.
import * as THREE from "three";
import { Look } from "./tonewright.js";

const asked = new URLSearchParams(location.search), fixedSize = asked.get("size")?.split("x").map(Number);
const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas"), depth: false });
const look = await Look.load(), canvas = renderer.domElement, { camera } = look;
look.variant = asked.get("variant");
look.hour = Number(asked.get("hour") ?? look.hour);
look.kind = asked.get("look") ?? look.kind;
look.scale = Number(asked.get("scale")) || null;

function draw(seconds) {
  const size = fixedSize ?? [innerWidth, innerHeight].map((side) => Math.floor(side * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) renderer.setSize(...size, false);
  canvas.style.width = `${size[0] / devicePixelRatio}px`;
  look.render(renderer, seconds);
}

function changed() {
  if (asked.has("time")) draw(Number(asked.get("time")));
}

canvas.onpointermove = ({ buttons, movementX, movementY }) => {
  if (!buttons) return;
  const [right, up] = [0, 1].map((axis) => new THREE.Vector3().setFromMatrixColumn(camera.view.matrixWorld, axis));
  const { top, bottom } = camera.view, height = top - bottom || 2 * camera.distance * Math.tan((camera.fov * Math.PI) / 360);
  const ahead = up.clone().setY(0).divideScalar(Math.max(1 - up.y ** 2, 0.05));
  const metres = (height / canvas.height) * devicePixelRatio;
  camera.target.addScaledVector(right, -movementX * metres).addScaledVector(ahead, movementY * metres);
  changed();
};
onkeydown = ({ key }) => {
  camera.yaw += { q: -15, e: 15 }[key.toLowerCase()] ?? 0;
  if (key.toLowerCase() === "l") look.kind = { pixel: "print", print: "plain", plain: "pixel" }[look.kind];
  if (key.toLowerCase() === "v") look.variant = look.variants[look.variants.indexOf(look.variant) + 1] ?? null;
  if (key === "[" || key === "]") look.hour += key === "[" ? -0.25 : 0.25;
  changed();
};

const others = look.variants.length ? ", V the variant" : "";
document.querySelector("p").textContent = `Drag to pan. Q and E turn. L changes the look${others}, and [ and ] the hour.`;
if (asked.has("time")) changed();
else renderer.setAnimationLoop((milliseconds) => draw(milliseconds / 1000));
window.demo = { THREE, look, renderer, draw }; // for trying things in the console
