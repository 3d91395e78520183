// The twin of `_wrapped` in world/assets/model.py: 0 repeats, 1 clamps and 2 mirrors.
float wrapped(float place, int wrap) {
    if (wrap == 1) return clamp(place, 0.0, 1.0);
    return wrap == 2 ? 1.0 - abs(mod(place, 2.0) - 1.0) : fract(place);
}

// `uv` is the place on a texture, its layer or -1 for none, and how it wraps: 3 times the first axis's way, plus the second's.
vec4 modelTexture(sampler2DArray textures, vec4 uv) {
    ivec2 codes = ivec2(floor(uv.zw + 0.5));
    if (codes.x < 0) return vec4(1.0);
    vec2 side = vec2(textureSize(textures, 0).xy);
    vec2 place = vec2(wrapped(uv.x, codes.y / 3), wrapped(uv.y, codes.y % 3));
    return texelFetch(textures, ivec3(min(place * side, side - 1.0), codes.x), 0);
}
