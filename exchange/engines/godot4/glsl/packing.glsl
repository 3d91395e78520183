// A surface in Godot has one output, of three half floats. Each carries a whole number of 14 bits, as a value from 1 up.
uniform bool undoes_curves;
uniform float depth_reach;
const int HALF_ONE = 130048;  // the upper bits of 1.0
const float CODES = 16384.0, LAST_ROW = 1023.0;

// The Compatibility renderer takes a surface's colour to linear light and back, by two curves that do not quite match.
vec3 beforeCurves(vec3 wanted) {
    vec3 linear = pow((wanted + 0.055) / 1.055, vec3(2.4)), terms = vec3(0.305306011, 0.682171111, 0.012522878);
    vec3 given = pow(linear / terms.x, vec3(1.0 / 3.0)) - 0.7;
    for (int tries = 0; tries < 4; tries++) {
        given -= (given * (given * (given * terms.x + terms.y) + terms.z) - linear) / (given * (3.0 * terms.x * given + 2.0 * terms.y) + terms.z);
    }
    return given;
}

// A quarter of a step high, so that it is stored the same whether rounded or cut short.
vec3 halvesOf(ivec3 codes) {
    return intBitsToFloat(((codes + HALF_ONE) << 13) + 2048);
}

vec3 albedoFor(ivec3 codes) {
    return undoes_curves ? beforeCurves(halvesOf(codes)) : halvesOf(codes);
}

ivec3 codesOf(vec4 stored) {
    return (floatBitsToInt(max(stored.rgb, 1.0)) >> 13) - HALF_ONE;
}

// From 0 to 1.
ivec2 fractionCodes(float fraction) {
    float scaled = clamp(fraction, 0.0, 0.999999) * CODES;
    return ivec2(scaled, fract(scaled) * CODES);
}

// 1 where nothing was drawn.
float storedFraction(vec4 stored) {
    ivec3 codes = codesOf(stored);
    return stored.r < 0.5 ? 1.0 : (float(codes.x) + float(codes.y) / CODES) / CODES;
}

// A depth has 24 bits, and an object 14 and 4 more for its part.
vec4 storedDepthAt(sampler2D depths, ivec2 texel) {
    ivec3 codes = codesOf(texelFetch(depths, clamp(texel, ivec2(0), textureSize(depths, 0) - 1), 0));
    float depth = float((codes.x << 10) + (codes.y >> 4) - 8388608) / 8388608.0 * depth_reach;
    return codes.z == 0 ? vec4(0.0) : vec4(depth, float(codes.z) + float(codes.y & 15) / 16.0, 0.0, 1.0);
}
