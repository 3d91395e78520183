// Fills a map of the grass. A canvas cannot blend by the greater value, so each texel tries every stamp.
uniform sampler2D stamps;
uniform int stamp_count;
uniform vec4 wake_placing;
out vec4 out_map;

void main() {
    vec2 ground = (engine_uv - wake_placing.zw) / wake_placing.xy;
    out_map = vec4(0.0);
    for (int stamp = 0; stamp < stamp_count; stamp++) {
        out_map = max(out_map, stamped(texelFetch(stamps, ivec2(0, stamp), 0), texelFetch(stamps, ivec2(1, stamp), 0), ground));
    }
}
