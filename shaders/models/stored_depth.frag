// The depth of the stored models alone, by which stored.frag skips every other texel.
#include "common/stored.glsl"
#include "models/sampled_point.glsl"

void main() {
    float depth = texelFetch(sampled_point, getStoredTexel(sampled_point), 0).w;
    gl_FragDepth = depth > 0.0 ? depth : 1.0;
}
