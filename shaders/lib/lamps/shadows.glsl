// Each lamp's shadow map is the six faces of a cube, side by side. Red is the distance to solids, and green to cards.

// Across a face, up it, and along its axis.
vec3 onCubeFace(vec3 offset, int face) {
    vec3 turned = face < 2 ? offset.yzx : face < 4 ? offset.zxy : offset;
    return vec3(turned.xy, (face & 1) == 0 ? turned.z : -turned.z);
}

// For a viewport that holds all six.
vec4 cubeClip(vec3 onFace, int face) {
    return vec4((onFace.x + onFace.z * float(2 * face - 5)) / 6.0, onFace.y, onFace.z - 0.02, onFace.z);
}

// 0 in shadow and otherwise 1. A card has a `normal` of all 0, and ignores the others, since its own would be among them.
float lampReaches(sampler2D shadows, float place, vec3 lamp, vec3 world, vec3 normal) {
    float spacing = 2.0 * distance(world, lamp) / LAMP_SHADOW_SIDE;
    vec3 offset = world + normal * (0.05 + 1.2 * spacing) - lamp, size = abs(offset);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    int face = 2 * axis + int((axis == 0 ? offset.x : axis == 1 ? offset.y : offset.z) < 0.0);
    vec3 onFace = onCubeFace(offset, face);
    vec2 within = min((onFace.xy / max(onFace.z, 1e-4) * 0.5 + 0.5) * LAMP_SHADOW_SIDE, LAMP_SHADOW_SIDE - 0.5);
    float row = floor((place + 0.5) / LAMP_SHADOWS_ACROSS);
    vec2 corner = vec2((place - row * LAMP_SHADOWS_ACROSS) * 6.0 + float(face), row) * LAMP_SHADOW_SIDE;
    vec2 stored = texelFetch(shadows, ivec2(corner + within), 0).rg;
    return step(length(offset) - 0.03, normal == vec3(0.0) ? stored.r + 0.15 : min(stored.r, stored.g));
}
