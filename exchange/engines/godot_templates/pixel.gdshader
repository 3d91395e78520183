// Tonewright's pixel look: an ordered dither to a palette. For a node that shows a viewport, in Godot 3 or 4.
uniform int texel_scale = 1;  // pixels of the viewport to a texel
uniform float dither_strength = $dither_strength;  // from 0 to 1
uniform float chroma_weight = $chroma_weight;  // the cost of a wrong hue against a wrong brightness
uniform vec2 grid_offset = vec2(0.0, 0.0);  // a snapped camera's place in texels, right and down: pins the dither to the world

$common

vec4 paletteTexel(ivec2 entry, int level) {
    const int codes[$palette_size] = {$palette};
    return unpacked(codes[entry.x]);
}

ivec2 paletteSize() {
    return ivec2($palette_size, 1);
}

// A short list that names one entry throughout means that all are tried.
vec4 candidatesTexel(ivec3 cell, int level) {
    return vec4(0.0);
}

float thresholdAt(ivec2 cell) {
    const float thresholds[$pattern_size] = {$pattern};
    return thresholds[(cell.y & ($pattern_side - 1)) * $pattern_side + (cell.x & ($pattern_side - 1))];
}

#include "lib/looks/palette.glsl"

void fragment() {
$find_pixel
    ivec2 texel = pixel / scale;
$read_texel
    float threshold = thresholdAt(texel + ivec2(round(grid_offset * vec2(1.0, -1.0))));
    COLOR = vec4(ditheredColour(chroma_weight, colour, threshold, dither_strength), alpha) * modulation;
}
