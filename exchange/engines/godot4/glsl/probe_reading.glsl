// White where the codes of probe.glsl were kept. Godot's own way of reading a texture may clip them.
uniform sampler2D probe;
out vec4 out_colour;

void main() {
    out_colour = vec4(float(codesOf(texelFetch(probe, ivec2(gl_FragCoord.xy), 0)) == ivec3(1, 5461, 16382)));
}
