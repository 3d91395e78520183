// All about a texel of ground that time does not change, and its packing into four textures.
struct GroundSample {
    vec3 world;
    vec3 normal;
    vec2 overhead;  // where its line to the sun meets the clouds
    vec2 rows;  // of the ramp table, for its first material and its second
    vec2 tones;  // likewise, before light
    float weight;  // the second material's
    float grey;  // what a print shows in place of the two colours
    bool isCliff;
    float shift;  // tones that the sun adds, under a clear sky
    float dither;
    float outline;
};

struct StoredGround {
    vec4 world;
    vec4 normal;
    vec4 place;
    vec4 tones;
};

// A print reads `grey` and the other looks read `weight`, so the two share a slot. `depth` is the depth buffer's value.
StoredGround packedGround(GroundSample ground, bool isPrinted, float depth) {
    float codes = (ground.rows.x * 256.0 + ground.rows.y) * 2.0 + float(ground.isCliff);
    return StoredGround(
        vec4(ground.world, isPrinted ? ground.grey : ground.weight),
        vec4(ground.normal, ground.shift),
        vec4(ground.overhead, depth, codes),
        vec4(ground.tones, ground.dither, ground.outline)
    );
}

GroundSample unpackedGround(StoredGround stored) {
    int codes = int(stored.place.w);
    return GroundSample(
        stored.world.xyz, stored.normal.xyz, stored.place.xy, vec2(ivec2(codes >> 9, (codes >> 1) & 255)), stored.tones.xy,
        stored.world.w, stored.world.w, (codes & 1) == 1, stored.normal.w, stored.tones.z, stored.tones.w
    );
}

// The far plane where no ground was stored.
float storedDepth(StoredGround stored) {
    return stored.place.z > 0.0 ? stored.place.z : 1.0;
}
