uniform sampler2D picture;
uniform ivec2 picture_offset;
uniform vec4 spotlight;
out vec4 out_colour;

void main() {
    vec3 colour = texelFetch(picture, ivec2(gl_FragCoord.xy) - picture_offset, 0).rgb;
    if (spotlight.a > 0.0 && distance(colour, spotlight.rgb) > 0.002) {
        // The rest fades away from the chosen colour's brightness, so that dark colours stand out too.
        colour = vec3(0.16 * dot(colour, LUMA) + (dot(spotlight.rgb, LUMA) < 0.35 ? 0.62 : 0.04));
    }
    out_colour = vec4(colour, 1.0);
}
