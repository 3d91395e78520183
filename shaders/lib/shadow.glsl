// The sun's orthographic shadow map. It holds only faces turned from the sun, so lit ground has no acne.

// `w` is 1 for a point, and 0 for a direction.
vec3 inShadowMap(mat4 shadowMatrix, vec3 world, float w) {
    return (shadowMatrix * vec4(world, w)).xyz * 0.5 + 0.5 * w;
}

// 0 in shadow and otherwise 1, for a point in the map's own space.
float shadowTest(sampler2D shadowMap, vec3 point) {
    if (any(greaterThan(abs(point - 0.5), vec3(0.5)))) return 1.0;
    return step(point.z, textureLod(shadowMap, point.xy, 0.0).r);
}

float sunReaches(sampler2D shadowMap, mat4 shadowMatrix, vec3 world) {
    return shadowTest(shadowMap, inShadowMap(shadowMatrix, world, 1.0));
}
