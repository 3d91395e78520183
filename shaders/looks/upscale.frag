// Whole pixels to a texel, shifted by what the camera's snap left over.
uniform sampler2D developed;
uniform sampler2D backdrop;
uniform sampler2D overlays;
uniform bool has_palette;
uniform float scale;
uniform vec2 pixel_shift;
uniform vec2 region_offset;
out vec4 out_colour;

// In floats, and through the sampler: software GL divides integers one at a time, and checks each texelFetch.
vec2 placeIn(sampler2D layer, vec2 pixel) {
    return pixel / (scale * vec2(textureSize(layer, 0)));
}

void main() {
    vec2 onDisplay = gl_FragCoord.xy + region_offset;
    vec4 scene = textureLod(developed, placeIn(developed, gl_FragCoord.xy + pixel_shift), 0.0);
    if (scene.a < 0.5) scene = textureLod(backdrop, fract(placeIn(backdrop, onDisplay)), 0.0);
#ifndef BARE
    vec4 over = textureLod(overlays, placeIn(overlays, onDisplay), 0.0);
    scene = mix(scene, over, has_palette ? step(0.5, over.a) : over.a);
#endif
    out_colour = vec4(scene.rgb, 1.0);
}
