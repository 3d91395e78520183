#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/prop_vertex.glsl"
in vec3 position;
in vec3 normal;
in vec3 root;
in vec2 paint;  // a ramp and a tone
in vec3 leaf;  // across a strand, along it, and its random number; all 0 on a solid
in float hang;
out vec3 surface_point;
out vec3 surface_normal;
out vec2 strand;
flat out vec3 traits;  // its ramp, its tone and a strand's random number
flat out vec3 foot;

void main() {
    Camera camera = getCamera();
    surface_point = swayedVertex(noise_lattice, paint_maps, camera, getClock(), getWind(), position, leaf.x, hang, leaf.z);
    surface_normal = normal;
    strand = leaf.xy;
    traits = vec3(paint, leaf.z);
    foot = root;
    gl_Position = worldToClip(camera, getWindow(), surface_point, 0.0);
}
