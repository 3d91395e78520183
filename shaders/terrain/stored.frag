// Draws the ground from the samples that store.frag left.
#include "common/stored.glsl"
#include "terrain/ground_finish.glsl"
uniform sampler2D stored_world;
uniform sampler2D stored_normal;
uniform sampler2D stored_place;
uniform sampler2D stored_tones;

void main() {
    ivec2 texel = getStoredTexel(stored_world);
    StoredGround stored = StoredGround(
        texelFetch(stored_world, texel, 0), texelFetch(stored_normal, texel, 0),
        texelFetch(stored_place, texel, 0), texelFetch(stored_tones, texel, 0)
    );
    writeGround(unpackedGround(stored));
    gl_FragDepth = storedDepth(stored);
}
