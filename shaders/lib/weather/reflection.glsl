// What still water mirrors. A reflection lies straight below its object in the picture, so one column of the frame holds it.
#include "lib/camera.glsl"
#include "lib/frame.glsl"
#include "lib/noise.glsl"

const int STRIDE = 3;

// Rows by which the mirror image of what is at `texels` lies below the row `own`, in water at `level`.
float overshoot(Camera camera, vec2 texels, float depth, float level, float own) {
    vec3 world = fromTexels(camera, texels, depth);
    return world.y < level + 0.05 ? -1e3 : own - toTexels(camera, vec3(world.x, 2.0 * level - world.y, world.z)).y;
}

// How many rows up the mirrored texel is, or 0 for the sky.
int mirroredRows(sampler2D surfaces, sampler2D depths, Camera camera, ivec2 texel, vec2 texels, float level, int reach) {
    vec3 ray = viewRay(camera, texels) * vec3(1.0, -1.0, 1.0);
    vec3 seen = vec3(dot(ray, camera.right), dot(ray, camera.up), -dot(ray, camera.forward));
    for (int rows = 1; rows <= reach; rows += rows < 4 ? 1 : STRIDE) {
        vec2 stored = attachmentAt(depths, texel + ivec2(0, rows)).xy;
        float over = overshoot(camera, texels + vec2(0.0, rows), stored.x, level, texels.y);
        if (stored.y == NO_OBJECT || over < -0.75 || over > float(STRIDE) + 1.0) continue;
        vec4 surface = attachmentAt(surfaces, texel + ivec2(0, rows));
        if (dot(unpackedNormal(surface), seen) > 0.15) continue;  // it would be seen from behind
        int exact = max(rows - int(max(over, 0.0)), 1);
        return attachmentAt(depths, texel + ivec2(0, exact)).y == stored.y ? exact : rows;
    }
    return 0;
}

// A sideways shift in texels, and from 0 to 1, how near this texel is to a gap. Both run in level lines.
vec2 ripplesAt(sampler2D noise, Clock clock, float speed, vec2 texels) {
    float pace = min(speed, 1.5);
    vec4 lines = driftingNoise(noise, clock, texels / vec2(30.0, 1.7) + 17.0, vec2(0.15, -0.8) * pace);
    float swell = sin(floor(texels.y) * 0.75 + 2.5 * lines.b + 6.2832 * fract(clock.seconds * fitted(clock, 0.7 * pace)));
    return vec2(swell * 0.6 + (lines.r - 0.5) * 1.2, lines.g);
}
