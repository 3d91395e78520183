// The grey scene, the sky behind it and the overlays on it.
uniform sampler2D developed;
uniform sampler2D overlays;
uniform float scale;
uniform vec2 pixel_shift;
uniform vec2 region_offset;
uniform float print_sky;

vec2 greyAndSharpness(vec2 pixel) {
    vec4 scene = texelFetch(developed, ivec2((pixel + pixel_shift) / scale), 0);
    vec4 over = texelFetch(overlays, clamp(ivec2((pixel + region_offset) / scale), ivec2(0), textureSize(overlays, 0) - 1), 0);
    return mix(scene.a < 0.5 ? vec2(print_sky, 0.6) : scene.rg, vec2(dot(over.rgb, LUMA), 1.0), over.a);
}
