// For passes that read a store of samples.
uniform ivec2 stored_offset;  // of the buffer within the store, round which it wraps

ivec2 getStoredTexel(sampler2D store) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + stored_offset, size = textureSize(store, 0);
    return texel - size * ivec2(greaterThanEqual(texel, size));
}
