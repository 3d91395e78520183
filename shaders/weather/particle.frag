#include "common/frame_output.glsl"
#include "inputs/grid.glsl"
#include "inputs/sunlight.glsl"
flat in vec4 bounds;
flat in vec4 place;
flat in vec4 paint;

void main() {
    Camera camera = getCamera();
    vec2 texels = getTexels(gl_FragCoord.xy), within = floor(texels - bounds.xy);
    within.x -= floor(place.w * within.y + 0.5);
    if (within.x < 0.0 || within.x >= bounds.z || within.y >= bounds.w) discard;
    vec2 fromMiddle = (within + 0.5) / bounds.zw * 2.0 - 1.0;
    float tone = floor(paint.y + 0.5);
#ifdef IS_SMOKE
    float away = length(fromMiddle);
    if (away > 1.0 || getThreshold(gl_FragCoord.xy) < floor(paint.z * (2.6 + 1.6 * away)) / 4.0) discard;
    tone -= step(0.95, length(fromMiddle - vec2(-0.3, 0.35)));
#endif
#ifdef IS_SPARKLES
    if (min(abs(fromMiddle.x), abs(fromMiddle.y)) > 0.01) discard;
    tone -= step(0.3, length(fromMiddle));
#endif
    vec3 world = fromTexels(camera, texels, dot(place.xyz, camera.forward));
    float shift = floor(0.5 * light_ambient + light_sun_strength - 0.5);
#if defined(IS_FIREFLIES) || defined(IS_EMBERS) || defined(IS_SPARKLES)
    LitSurface lit = LitSurface(rampColour(ramp_table, paint.x, tone), NO_RAMP, HIGHEST_TONE, world, -camera.forward, KIND_PARTICLE, GRASS_OBJECT, 0.0, 0.0, SPARKLES);
#else
    LitSurface lit = onRamp(ramp_table, Local(0.0, paint.w, 0.0, 0.0, 0.0), paint.x, tone, shift, world, -camera.forward, KIND_PARTICLE, GRASS_OBJECT);
#endif
    writeSurface(lit);
}
