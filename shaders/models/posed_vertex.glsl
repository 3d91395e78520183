// A model's vertex, which with IS_RIGGED is posed first.
#include "lib/surfaces/rig.glsl"
in vec3 normal;
#ifdef IS_RIGGED
uniform sampler2D rig_poses;
uniform sampler2D rig_morphs;
uniform int rig_bone_count;
in vec4 bind;
in vec4 bones;
in float model_pose;

RigVertex getVertex() {
    RigVertex vertex = RigVertex(bind.xyz, normal);
#ifdef HAS_MORPHS
    vertex = morphed(rig_morphs, rig_poses, int(model_pose), rig_bone_count, bind.w, vertex);
#endif
    return skinned(rig_poses, int(model_pose), bones, vertex);
}
#else
in vec3 position;

RigVertex getVertex() {
    return RigVertex(position, normal);
}
#endif
