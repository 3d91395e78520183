// Poses a vertex. world/animation/rig.py and world/animation/baking.py make the tables.
struct RigVertex {
    vec3 position;
    vec3 normal;
};

vec4 morphTexel(sampler2D morphs, int index) {
    return texelFetch(morphs, ivec2(index % int(MORPHS_ACROSS), index / int(MORPHS_ACROSS)), 0);
}

// `start` is where its morphs begin, or negative if it has none.
RigVertex morphed(sampler2D morphs, sampler2D poses, int pose, int boneCount, float start, RigVertex vertex) {
    ivec2 span = start < 0.0 ? ivec2(0) : ivec2(morphTexel(morphs, int(start)).xy);
    for (int index = 0; index < span.y; index++) {
        float weight = texelFetch(poses, ivec2(3 * boneCount + (span.x + index) / 4, pose), 0)[(span.x + index) % 4];
        vertex.position += weight * morphTexel(morphs, int(start) + 1 + 2 * index).xyz;
        vertex.normal += weight * morphTexel(morphs, int(start) + 2 + 2 * index).xyz;
    }
    return vertex;
}

RigVertex skinned(sampler2D poses, int pose, vec4 bones, RigVertex vertex) {
    vec4 weights = fract(bones) / dot(fract(bones), vec4(1.0)), x = vec4(0.0), y = x, z = x;
    for (int index = 0; index < 4; index++) {
        int column = 3 * int(bones[index]);
        x += weights[index] * texelFetch(poses, ivec2(column, pose), 0);
        y += weights[index] * texelFetch(poses, ivec2(column + 1, pose), 0);
        z += weights[index] * texelFetch(poses, ivec2(column + 2, pose), 0);
    }
    vec4 point = vec4(vertex.position, 1.0);
    vec3 normal = vertex.normal * mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    return RigVertex(vec3(dot(x, point), dot(y, point), dot(z, point)), normal / max(length(normal), 1e-20));
}
