// Puts a vertex on one face of a lamp's shadow map. Each caster is drawn as six instances.
#include "lib/camera.glsl"
#include "lib/lamps/shadows.glsl"
uniform vec3 lamp_position;
uniform bool lamp_has_body;
out vec3 from_lamp;

bool isCarrier(vec3 root) {
    return lamp_has_body && distance(root.xz, lamp_position.xz) < 0.01;
}

void writeCaster(vec3 world, bool casts) {
    int face = gl_InstanceID % 6;
    from_lamp = world - lamp_position;
    vec3 onFace = onCubeFace(from_lamp, face);
    gl_Position = casts ? cubeClip(onFace, face) : CULLED;
    gl_ClipDistance[0] = onFace.z - onFace.x;
    gl_ClipDistance[1] = onFace.z + onFace.x;
}
