// Godot cannot keep blades in textures of floats, so each vertex works out its own. An instance is a run of blades.
#include "grass/blade_card.glsl"
#include "grass/blade_life.glsl"
uniform sampler2D blade_roots;

void main() {
    int index = gl_InstanceID * int(engine_vertex.z) + int(engine_vertex.x), corner = int(engine_vertex.y);
    vec2 ground = texelFetch(blade_roots, ivec2(index % int(BLADES_ACROSS), index / int(BLADES_ACROSS)), 0).xy;
    Camera camera = getCamera();
    vec3 foot = vec3(ground.x, surfaceHeight(land_fields, getLand(), ground), ground.y);
    float zoom = texelsPerMetreAt(camera, foot), segments = grass_height * zoom > 26.0 ? 4.0 : grass_height * zoom > 13.0 ? 2.0 : 1.0;
    vec2 beyond = abs(toTexels(camera, foot) - buffer_origin - 0.5 * buffer_size) - 0.5 * buffer_size;
    gl_Position = CULLED;
    // A loop and not a branch, which software GL would run whether taken or not.
    for (int once = 0; once < int(max(beyond.x, beyond.y) < (PAINT_GRASS_HEIGHT.z + terrain_step) * zoom && ground.x < 1e5); once++) {
        vec4 wake = textureLod(wakes, inWakeMap(ground), 0.0);
        writeCard(getBlade(ground, wake.rb - wake.ga), min(corner, 2 * int(segments) + (corner & 1)), segments);
    }
}
