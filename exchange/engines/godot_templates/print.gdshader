// Tonewright's print look: a halftone over a few inks. For a node that shows a viewport, in Godot 3 or 4.
uniform int texel_scale = 1;  // pixels of the viewport to a texel of the scene under the screen
uniform float dots = $dots;  // across the shorter side
uniform float exposure = 1.0;  // multiplies the light, before the project's own tones
uniform float defocus = $defocus;  // how far dots smear, in dots; 0 is off
uniform float focus = $focus;  // from -1 to 1
uniform float softening = $softening;
uniform float grain = $grain;
uniform float vignette = $vignette;
uniform float warmth = $warmth;
uniform float corners = $corners;  // their radius, as a share of the shorter side
uniform bool square_frame = $square_frame;

$common

int shorterSide(ivec2 viewport) {
    return min(viewport.x, viewport.y);
}

// Whole pixels, or there is moire.
int dotSide(ivec2 viewport) {
    return max(int(roundEven(float(shorterSide(viewport)) / max(dots, 1.0))), 2);
}

vec4 frameIn(ivec2 viewport) {
    ivec2 size = square_frame ? ivec2(shorterSide(viewport)) : viewport;
    return vec4(vec2((viewport - size) / 2), vec2(size));
}

vec4 tonesTexel(ivec2 entry, int level) {
    const float tones[256] = {$tones};
    return vec4(tones[entry.x]);
}

vec4 inksTexel(ivec2 entry, int level) {
    const int codes[$ink_count] = {$inks};
    return unpacked(codes[entry.x]);
}

ivec2 inksSize() {
    return ivec2($ink_count, 1);
}

// The order in which a dot's pixels fill, for each size of dot in turn. Larger dots stretch the last.
float thresholdAt(int side, vec2 inPrint) {
    const int ranks[$ranks_size] = {$ranks};
    ivec2 inDot = ivec2(mod(inPrint, vec2(float(side))));
    int held = min(side, $largest_dot);
    ivec2 cell = (inDot * 2 + ivec2(1)) * held / (2 * side);
    int index = (held - 1) * held * (2 * held - 1) / 6 + cell.y * held + cell.x;
    int rank = (ranks[index / $ranks_per_int] >> (index % $ranks_per_int * $rank_bits)) & ((1 << $rank_bits) - 1);
    return (float(rank) + 0.5) / float(held * held);
}

// Sharp in the middle and soft towards the corners, in the byte steps of a stylized picture.
float sharpnessAt(ivec2 texel, ivec2 texels) {
    vec2 place = vec2(texel) / vec2(max(texels - ivec2(1), ivec2(1))) * 2.0 - 1.0;
    float away = floor(dot(place, place) * 127.5) / 127.5;
    return floor(255.0 * clamp(1.0 + focus - 0.7 * smoothstep(0.2, 1.6, away), 0.0, 1.0)) / 255.0;
}

#include "lib/looks/screen.glsl"

void fragment() {
$find_pixel
    const vec3 taps[$tap_count] = {$taps};
    vec4 frame = frameIn(viewport);
    int side = dotSide(viewport);
    float sharpness = sharpnessAt(pixel / scale, (viewport + ivec2(scale - 1)) / scale);
    float spread = blurSpread(defocus * float(side), softening, sharpness);
    float ink = 0.0;
    for (int index = 0; index < $tap_count; index++) {
        vec3 tap = taps[index];
        ivec2 tapped = pixel + ivec2(sign(tap.xy) * floor(abs(tap.xy) * spread + 0.5));
        ivec2 texel = clamp(tapped, ivec2(0), viewport - ivec2(1)) / scale;
$read_tapped_texel
        vec2 inPrint = vec2(tapped) + 0.5 - frame.xy;
        float tone = printTone(grain, vignette, frame.zw, inPrint, clamp(dot(colour, LUMA) * exposure, 0.0, 1.0));
        ink += tap.z * screenedInk(tone, thresholdAt(side, inPrint));
    }
    vec3 printed = printColour(warmth, corners * float(shorterSide(viewport)), frame.zw, vec2(pixel) + 0.5 - frame.xy, ink);
    COLOR = vec4(round(clamp(printed, 0.0, 1.0) * 255.0) / 255.0, alpha) * modulation;
}
