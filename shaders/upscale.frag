// Whole pixels to a texel, shifted by what the camera's snap left over.
uniform sampler2D developed;
uniform sampler2D backdrop;
uniform sampler2D overlays;
uniform bool has_palette;
uniform float scale;
uniform vec2 pixel_shift;
uniform vec2 region_offset;
out vec4 out_colour;

// In floats, since software GL divides integers one at a time.
void main() {
    vec4 scene = texelFetch(developed, ivec2((gl_FragCoord.xy + pixel_shift) / scale), 0);
    ivec2 onDisplay = ivec2((gl_FragCoord.xy + region_offset) / scale);
    if (scene.a < 0.5) scene = texelFetch(backdrop, ivec2(onDisplay.x & (int(PATTERN_SIZE) - 1), onDisplay.y), 0);
    vec4 over = texelFetch(overlays, min(onDisplay, textureSize(overlays, 0) - 1), 0);
    out_colour = vec4(mix(scene.rgb, over.rgb, has_palette ? step(0.5, over.a) : over.a), 1.0);
}
