// Poses a figure straight into view space, in texels.
#include "lib/surfaces/rig.glsl"
uniform sampler2D figure_poses;
uniform sampler2D figure_morphs;
uniform int figure_bone_count;
uniform int pose;
uniform mat4 projection;
in vec4 bind;
in vec4 bones;
in vec3 normal;
in vec3 colour;
in vec4 uv;
in vec4 emission;  // and the number of its part
in vec4 emission_uv;
#ifndef IS_SHADOW
out vec3 surface_point;
out vec3 bind_point;
out vec3 bind_normal;
out mat3 lit_turn;
out vec3 surface_colour;
flat out float part;
out float stiffness;
#endif
#if !defined(IS_SHADOW) || !defined(IS_PLAIN)
out vec4 surface_uv;
#endif
#if !defined(IS_SHADOW) && !defined(IS_PLAIN)
out vec3 surface_emission;
out vec4 surface_emission_uv;
#endif

// It is lit as it is in another pose, so that a slight turn changes no band.
mat3 normalsTurn(int row) {
    mat3 rows = mat3(0.0);
    for (int index = 0; index < 4; index++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[axis] += fract(bones[index]) * texelFetch(figure_poses, ivec2(3 * int(bones[index]) + axis, row), 0).xyz;
        }
    }
    return transpose(mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])));
}

void main() {
    RigVertex vertex = RigVertex(bind.xyz, normal);
#ifdef HAS_MORPHS
    vertex = morphed(figure_morphs, figure_poses, pose, figure_bone_count, bind.w, vertex);
#endif
#ifndef IS_SHADOW
    bind_point = vertex.position;
    bind_normal = vertex.normal;
    lit_turn = normalsTurn(pose + textureSize(figure_poses, 0).y / 2);
#endif
    vertex = skinned(figure_poses, pose, bones, vertex);
    gl_Position = projection * vec4(vertex.position, 1.0);
#ifndef IS_SHADOW
    surface_point = vertex.position;
    surface_colour = colour;
    part = emission.w;
    stiffness = fract(bones.x);  // its heaviest weight
#endif
#if !defined(IS_SHADOW) || !defined(IS_PLAIN)
    surface_uv = uv;
#endif
#if !defined(IS_SHADOW) && !defined(IS_PLAIN)
    surface_emission = emission.rgb;
    surface_emission_uv = emission_uv;
#endif
}
