// Distance, and the world's edge, fade into the sky at the horizon.
#include "lib/camera.glsl"

struct Fog {
    float strength;
    vec3 colour;
    vec2 depths;  // where it starts, and where it is thickest
    float worldReach;  // metres from the world's middle to its edge
    bool hasHorizon;  // whether mirrored land carries on beyond that edge
};

float fogAt(Camera camera, Fog fog, vec3 world) {
    float far = smoothstep(fog.depths.x, fog.depths.y, dot(world, camera.forward));
    float outward = max(abs(world.x), abs(world.z)) / fog.worldReach;
    float horizon = fog.hasHorizon
        ? smoothstep(HORIZON_HAZE.x, HORIZON_HAZE.y, length(world.xz) / fog.worldReach)
        : fog.strength * smoothstep(0.8, 1.0, outward);
    return max(fog.strength * far, horizon);
}
