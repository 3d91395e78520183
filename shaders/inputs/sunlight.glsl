#include "inputs/sun.glsl"
#include "lib/light.glsl"
uniform sampler2D shadow_map;
uniform vec3 band_direction;
uniform float sun_presence;
uniform float light_shadows;
uniform float light_sun_strength;
uniform float light_ambient;
uniform int light_bands_count;
uniform float light_bands_gain;
uniform float light_bands_offset;
uniform float light_bands_softness;
uniform vec4 band_edges[2];

Bands getBands() {
    return Bands(light_bands_count, light_bands_gain, light_bands_offset, light_bands_softness, band_edges[0], band_edges[1]);
}

Sunlight getSunlight() {
    return Sunlight(sun_direction, band_direction, sun_presence, light_shadows, light_sun_strength, light_ambient, sun_matrix, getBands());
}
