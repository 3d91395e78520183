varying float downward;
varying vec4 modulation;

void vertex() {
    downward = VERTEX.y;
    modulation = COLOR;
}

// Whole code values, in the same fixed point as Tonewright's, so that both round alike.
vec3 averaged(vec3 total, int count) {
    uvec3 scaled = uvec3(ivec3(total) + ivec3(count / 2)) * uint((1 << 24) / count);
    return vec3(scaled >> uvec3(ivec3(24))) / 255.0;
}

vec4 unpacked(int code) {
    return vec4(vec3(ivec3(code >> 16, (code >> 8) & 255, code & 255)) / 255.0, 1.0);
}
