#include "common/frame_output.glsl"
uniform sampler2D blade_atlas;
uniform float grass_roots;
flat in vec4 root;
flat in vec4 paint;
flat in vec4 card;
noperspective in vec2 within;

const float STEP_RATIO = 1.36;  // about how much lighter each tone of a ramp is than the one before

void main() {
    // False foreshortening: the tip is widened or narrowed, as if it were nearer or farther.
    float across = within.x * (1.0 + card.w * within.y) + 0.5;
    vec4 art = texelFetch(blade_atlas, ivec2(card.xy + clamp(vec2(across, within.y), 0.0, 0.999) * card.z), 0);
    if (art.a < 0.5 || abs(across - 0.5) >= 0.5) discard;

    float shade = floor(art.r * 4.0 + 0.5) / 2.0 - 1.0, firstRamp = floor(paint.z);
    float rooted = log(grass_roots) / log(STEP_RATIO) * (1.0 - smoothstep(0.0, 0.55, art.b));
    float tone = paint.x + settled(shade + rooted + 0.2) + settled(paint.y * (0.5 + 0.7 * art.b)), ramp = RAMP_GROUND;
    if (art.g > 0.25) {
        ramp = art.g > 0.75 ? RAMP_SOIL : paint.z > firstRamp ? RAMP_SNOW : RAMP_BLOOM;
        tone = floor(min(paint.x + 1.0, ramp == RAMP_BLOOM ? 3.0 : 4.0) + shade);
    }
    Local local = Local(0.0, paint.w, 0.0, 0.0, firstRamp);
    // For the look it lies in the ground's plane, so that nothing behind it gains an outline.
    vec3 ground = camera_convergence > 0.0 ? root.xyz : onPlane(gl_FragCoord.xy + buffer_origin, vec4(0.0, 1.0, 0.0, root.y));
    writeTone(ramp, tone, ground, vec3(0.0, 1.0, 0.0), KIND_COVER, GRASS_OBJECT, local);
}
