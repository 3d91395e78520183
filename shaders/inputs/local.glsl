#include "inputs/noise.glsl"
#include "inputs/paint.glsl"
#include "lib/local.glsl"
uniform float ground_tone;
uniform float look_pixel_dither;
uniform float look_edges_outline;
uniform float theme_blend;
uniform vec2 theme_snows;

LocalSettings getLocalSettings() {
    return LocalSettings(
        getPaintable(PAINT_GROUND_TONE, ground_tone),
        getPaintable(PAINT_LOOK_PIXEL_DITHER, look_pixel_dither),
        getPaintable(PAINT_LOOK_EDGES_OUTLINE, look_edges_outline),
        getPaintable(PAINT_THEME_BLEND, theme_blend),
        theme_snows
    );
}

// A solid takes them all from its root, so that a border between themes never runs through it.
Local getLocalOfSolid(vec3 root) {
    return localAt(noise_lattice, paint_maps, getLocalSettings(), root.xz, 0.5, 0.0);
}
