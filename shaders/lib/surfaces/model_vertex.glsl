#include "lib/camera.glsl"

// A model's root is snapped to the texel grid, as the camera is, so that moving it changes none of its texels.
vec4 modelToClip(Camera camera, Window window, vec3 root, vec3 offset) {
    vec3 world = offset + root;
    if (camera.convergence > 0.0) return worldToClip(camera, window, world, 0.0);
    vec2 texels = floor(toTexels(camera, root) + 0.5) + acrossView(camera, offset) * camera.texelsPerMetre;
    return toClip(camera, window, texels, dot(world, camera.forward));
}

// Stays square to the surface when the model is stretched.
vec3 modelNormal(mat3 matrix, vec3 normal) {
    return matrix * (normal / vec3(dot(matrix[0], matrix[0]), dot(matrix[1], matrix[1]), dot(matrix[2], matrix[2])));
}
