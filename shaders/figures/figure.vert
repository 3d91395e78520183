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
out vec3 lit_point;
out vec3 lit_normal;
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

void main() {
    RigVertex vertex = RigVertex(bind.xyz, normal);
#ifdef HAS_MORPHS
    vertex = morphed(figure_morphs, figure_poses, pose, figure_bone_count, bind.w, vertex);
#endif
#ifndef IS_SHADOW
    // It is lit as it is in another pose, so that a slight turn changes no band.
    RigVertex lit = skinned(figure_poses, pose + textureSize(figure_poses, 0).y / 2, bones, vertex);
    lit_point = lit.position;
    lit_normal = lit.normal;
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
