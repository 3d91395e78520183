uniform sampler2DArray model_textures;
in vec4 source;  // the place on a texture, its layer, and how it wraps

// The twin of `_wrapped` in world/models.py.
float wrapped(float place, int wrap) {
    if (wrap == 1) return clamp(place, 0.0, 1.0);
    return wrap == 2 ? 1.0 - abs(mod(place, 2.0) - 1.0) : fract(place);
}

vec4 modelTexel() {
    ivec2 codes = ivec2(source.zw + 0.5);
    vec2 side = vec2(textureSize(model_textures, 0).xy);
    vec2 place = vec2(wrapped(source.x, codes.y / 3), wrapped(source.y, codes.y % 3));
    return texelFetch(model_textures, ivec3(min(place * side, side - 1.0), codes.x), 0);
}
