uniform sampler2D picture;
uniform ivec2 picture_offset;
uniform vec2 place_size;
uniform vec4 spotlight;
out vec4 out_colour;

// The rest fades away from the chosen colour's brightness, so that dark colours stand out too.
vec3 spotlit(vec3 colour) {
    if (spotlight.a == 0.0 || distance(colour, spotlight.rgb) <= 0.002) return colour;
    return vec3(0.16 * dot(colour, LUMA) + (dot(spotlight.rgb, LUMA) < 0.35 ? 0.62 : 0.04));
}

void main() {
#ifdef IS_RESIZED
    vec3 colour = vec3(0.0);
    for (int tap = 0; tap < 9; tap++) {
        vec2 place = gl_FragCoord.xy - vec2(picture_offset) + (vec2(tap % 3, tap / 3) - 1.0) / 3.0;
        colour += spotlit(textureLod(picture, place / place_size, 0.0).rgb) / 9.0;
    }
#else
    vec3 colour = spotlit(texelFetch(picture, ivec2(gl_FragCoord.xy) - picture_offset, 0).rgb);
#endif
    out_colour = vec4(colour, 1.0);
}
