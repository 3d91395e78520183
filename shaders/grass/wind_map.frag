// The wind from above, round the camera's target and turned as the camera is.
#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/weather.glsl"
uniform vec2 map_size;
uniform vec2 map_middle;
out vec4 out_colour;

void main() {
    vec2 place = (gl_FragCoord.xy - map_size / 2.0) / map_size.x * 80.0;
    vec2 ground = map_middle + camera_right.xz * place.x + vec2(camera_right.z, -camera_right.x) * place.y;
    out_colour = vec4(windColour(windAt(noise_lattice, paint_maps, getClock(), getWind(), ground)), 1.0);
}
