#include "lib/looks/layers.glsl"
uniform sampler2D post_processed;  // the scene after a look's pass over its texels
uniform sampler2D overlays;
uniform float scale;
uniform vec2 pixel_shift;
uniform vec2 region_offset;

Upscale getUpscale() {
    return Upscale(scale, pixel_shift, region_offset);
}
