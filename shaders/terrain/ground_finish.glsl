// Puts surveyed ground under this moment's clouds and lamps.
#include "common/frame_output.glsl"
#include "terrain/ground_struct.glsl"
#include "lib/clouds.glsl"
#include "lib/grade.glsl"
uniform float ground_grade;

void writeGround(Ground ground) {
    float cloud = cloudAt(ground.overhead);
    vec2 tones = clamp(ground.tones + max(ground.shift - cloud, -SHADE_TONES), LOWEST_TONE, HIGHEST_TONE);
    vec3 colour = mix(rampColour(ground.rows.x, tones.x), rampColour(ground.rows.y, tones.y), ground.share);
    colour = groundGrade(colour, has_palette ? 0.0 : ground_grade);
    if (is_grey) colour = vec3(ground.share * (ground.share < 0.0 ? -0.27 - 0.08 * tones.x : 1.0 - 0.22 * cloud));
    Local local = Local(0.0, ground.dither, ground.outline, 0.0, 0.0);
    writeFrame(colour, ground.rows.x, tones.x, ground.world, ground.normal, KIND_SOLID, GROUND_OBJECT, local);
}
