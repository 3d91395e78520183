// How far light moves a surface along its ramp.
#include "lib/bands.glsl"
#include "lib/ramps.glsl"
#include "lib/sun.glsl"
uniform float sun_presence;
uniform float light_shadows;

float lightShift(vec3 normal, float sunlit, float cloud) {
    float level = bandLevel(dot(normal, band_direction) + BOUNCE * (1.0 - normal.y)) * mix(0.5, 1.0, sun_presence);
    float shift = toneShift(level * mix(1.0, sunlit, light_shadows * sun_presence));
    return max((light_bands_softness > 0.0 ? shift : settled(shift)) - cloud, -SHADE_TONES);
}
