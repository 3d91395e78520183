// Draws the ground from the samples that store.frag left.
#include "terrain/ground_finish.glsl"
uniform sampler2D stored_world;
uniform sampler2D stored_normal;
uniform sampler2D stored_place;
uniform sampler2D stored_tones;
uniform ivec2 stored_offset;  // of the buffer within them, round which it wraps

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) + stored_offset, size = textureSize(stored_world, 0);
    texel -= size * ivec2(greaterThanEqual(texel, size));
    StoredGround stored = StoredGround(
        texelFetch(stored_world, texel, 0), texelFetch(stored_normal, texel, 0),
        texelFetch(stored_place, texel, 0), texelFetch(stored_tones, texel, 0)
    );
    writeGround(unpackedGround(stored));
    gl_FragDepth = storedDepth(stored);
}
