// Blades of grass. In their atlas, red is a shade, green marks petals and seeds, and blue is the height up the blade.
#include "lib/camera.glsl"
#include "lib/surfaces/lit.glsl"

const float STEP_RATIO = 1.36;  // about how much lighter each tone of a ramp is than the one before

// `drawing` and `within` are a BladeVertex's. Alpha is below a half where nothing is drawn.
vec4 bladeArt(sampler2D atlas, vec4 drawing, vec2 within) {
    // False foreshortening: the tip is widened or narrowed, as if it were nearer or farther.
    float across = within.x * (1.0 + drawing.w * within.y) + 0.5;
    vec4 art = texelFetch(atlas, ivec2(drawing.xy + clamp(vec2(across, within.y), 0.0, 0.999) * drawing.z), 0);
    return vec4(art.rgb, abs(across - 0.5) >= 0.5 ? 0.0 : art.a);
}

// Where a texel of a blade reads the wake: on a sheet through the grass's tops, so that the lane keeps its shape from
// card to card. Tips read a little nearer their roots, which combs its edges.
vec2 furrowPlace(Camera camera, float grassHeight, vec3 root, vec2 texels, vec4 art) {
    vec3 origin = fromTexels(camera, texels, dot(root, camera.forward)), ray = viewRay(camera, texels);
    float level = root.y + grassHeight * (0.12 + 0.42 * art.b);
    return origin.xz + ray.xz * clamp((level - origin.y) / min(ray.y, -0.01), -3.0, 3.0);
}

// Tones that a wake adds: a dark lane between two pale crests. `wake` is its push toward +x, -x, +z and -z.
float furrowShift(vec4 wake, vec4 art) {
    float trodden = length(wake.rb + wake.ga);
    return trodden > 0.8 ? -2.0 : trodden > 0.52 ? -1.0 : trodden > 0.14 ? 0.5 + step(0.55, art.b) : 0.0;
}

// `shading` is a Blade's, and `rootBrightness` is the foot's brightness against the tip's.
LitSurface shadeBlade(sampler2D ramps, Camera camera, float rootBrightness, vec3 root, vec4 shading, float furrow, vec2 texels, vec4 art) {
    float rootTone = shading.x, sheen = shading.y, firstRamp = floor(shading.z), dither = mod(shading.w, 2.0);
    float lacking = floor(shading.w / 2.0) / 2.0;
    float shade = floor(art.r * 4.0 + 0.5) / 2.0 - 1.0;
    float occlusion = log(rootBrightness) / log(STEP_RATIO) * (1.0 - smoothstep(0.0, 0.55, art.b));
    float tone = rootTone + settled(shade + occlusion + 0.2) + settled(sheen * (0.5 + 0.7 * art.b) + furrow), ramp = RAMP_GROUND;
    if (art.g > 0.25) {
        ramp = art.g > 0.75 ? RAMP_SOIL : shading.z > firstRamp ? RAMP_SNOW : RAMP_BLOOM;
        tone = floor(min(rootTone + 1.0, ramp == RAMP_BLOOM ? 3.0 : 4.0) + shade);
    }
    // For the look it lies in the ground's plane, so that nothing behind it gains an outline.
    vec3 world = onPlane(camera, texels, vec4(0.0, 1.0, 0.0, root.y), root);
    return onRamp(ramps, Local(0.0, dither, 0.0, 0.0, firstRamp), ramp, tone + lacking, -lacking, world, vec3(0.0, 1.0, 0.0), KIND_COVER, GRASS_OBJECT);
}
