uniform sampler2DArray model_textures;

// The twin of `_wrapped` in world/assets/model.py.
float wrapped(float place, int wrap) {
    if (wrap == 1) return clamp(place, 0.0, 1.0);
    return wrap == 2 ? 1.0 - abs(mod(place, 2.0) - 1.0) : fract(place);
}

// `source` is the place on a texture, its layer or -1 for none, and how it wraps.
vec4 modelTexel(vec4 source) {
    ivec2 codes = ivec2(floor(source.zw + 0.5));
    if (codes.x < 0) return vec4(1.0);
    vec2 side = vec2(textureSize(model_textures, 0).xy);
    vec2 place = vec2(wrapped(source.x, codes.y / 3), wrapped(source.y, codes.y % 3));
    return texelFetch(model_textures, ivec3(min(place * side, side - 1.0), codes.x), 0);
}
