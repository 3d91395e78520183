// One frame of the scene, before the look: its passes, in the order that they run.
import * as THREE from "three";
import { sightOf } from "./camera.js";
import { drawGrass } from "./grass.js";
import { addHalos, addLamplight, poolUniforms } from "./lamps.js";
import { Models } from "./models.js";
import { RIPPLE_REACH } from "./shaders.js";
import { Clock, compass } from "./sums.js";
import { addActorsShadows, drawSunShadows, sunAt } from "./sun.js";
import { addReflections, addWetAndMist, drawParticles, mirrorsIn } from "./weather.js";

const ATTACHMENTS = [{}, {}, { format: THREE.RGFormat, type: THREE.FloatType }, {}];

export class Frame {
  isLamplit = false;

  /** It adds to `values` all that follows from the camera, the hour and the time. */
  constructor({ programs, stage, camera, isGrey, values, size, hour, seconds, wakes }) {
    const clock = new Clock(seconds, values.time_loop), stepping = new Clock(clock.stepped(values.creatures_rate), clock.loop);
    Object.assign(this, { programs, stage, camera, isGrey, values, clock, stepping, wakes, models: new Models(), lights: [] });
    /** It changes whenever other sprites or land could cast shadows. */
    this.surroundings = [stage.group.id, values.scatter_density, values.scatter_rocks, values.scatter_animals, values.theme_blend].join();

    const margin = values.margin + Math.ceil(values.print_reach / values.scale);
    const framed = (more) => Object.assign(values, camera.frame(size, values.scale, margin + more, values.depth_reach));
    const mirrors = mirrorsIn(stage, framed(0), sightOf(values));
    this.headroom = mirrors?.headroom ?? 0;
    if (mirrors) framed(RIPPLE_REACH).buffer_size[1] += this.headroom;
    this.sees = sightOf(values);

    const sun = sunAt(hour, values), { x, z } = compass(values.wind_direction);
    const fogStart = Math.round(values.camera_forward.dot(camera.target) * 1e3) / 1e3 + values.sky_fog_start;
    programs.set(Object.assign(values, sun, {
      seconds: clock.seconds,
      water_seconds: clock.stepped(values.water_rate),
      fog_depths: [fogStart, fogStart + values.sky_fog_depth],
      rim_direction: [0.6 * values.camera_right.dot(sun.sunBearing), 0.8],
      wind_heading: [x, z],
      wind_velocity: [x * values.wind_speed, z * values.wind_speed],
      reflection_reach: mirrors?.reach,
    }));
  }

  /** Runs a shader over the frame. Its outputs become the uniforms that `names` lists. */
  rewrite(fragment, names, switches) {
    const target = this.programs.target(fragment, this.values.buffer_size, names.map(() => ({})));
    this.programs.fill(target, fragment, {}, switches);
    this.programs.set(Object.fromEntries(names.map((name, at) => [name, target.textures[at]])));
  }

  _gather(scene, adopter) {
    const { stage, models } = this;
    stage.actors?.update(this);
    for (const copy of stage.scattered) models.add(copy);
    scene.updateMatrixWorld();
    scene.traverseVisible((node) => {
      if (node.copies) node.copies.forEach((copy) => models.add(node.isActor ? copy : copy.place(node.matrixWorld)));
      else if (node.isMesh) adopter.add(node, this);
      else if ((node.isPointLight || node.isSpotLight) && node.intensity > 0) this.lights.push(node);
    });
    adopter.sendPoses(this.programs);
  }

  draw(scene, adopter) {
    const { programs, stage, values } = this;
    this._gather(scene, adopter);
    programs.set(poolUniforms(this));
    drawSunShadows(this);

    programs.begin((this.target = programs.target("frame", values.buffer_size, ATTACHMENTS, { depthBuffer: true })));
    stage.drawSpritesAndProps(this);
    this.models.draw(this);
    drawGrass(this);
    stage.drawLandAndSky(this);
    drawParticles(this);
    const [frame_colour, frame_surface, frame_depth, frame_strengths] = this.target.textures;
    programs.set({ frame_colour, frame_surface, frame_depth, frame_strengths });

    addActorsShadows(this);
    if (values.has_lines) {
      this.rewrite("models/marks.frag", ["frame_marks"]);
      this.rewrite("models/lines.frag", ["frame_colour", "frame_strengths"]);
    }
    if (values.ray_strength > 0) this.rewrite("sky/rays.frag", ["frame_colour"]);
    for (const effect of [addWetAndMist, addHalos, addReflections, addLamplight]) effect(this);
  }
}
