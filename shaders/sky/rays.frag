#include "common/sparse.glsl"
#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/fog.glsl"
#include "inputs/frame.glsl"
#include "inputs/grid.glsl"
#include "inputs/noise.glsl"
#include "inputs/ramps.glsl"
#include "inputs/sunlight.glsl"
#include "lib/surfaces/rays.glsl"
uniform float ray_strength;
uniform float light_rays_width;
uniform float light_rays_height;
uniform bool light_rays_airy;
uniform int light_rays_steps;
out vec4 out_colour;

void main() {
    Camera camera = getCamera();
    Rays rays = Rays(ray_strength, light_rays_width, light_rays_height, light_rays_steps, light_rays_airy);
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 texels = getTexels(gl_FragCoord.xy);
    out_colour = texelFetch(frame_colour, texel, 0);
    float shaft = shaftAt(noise_lattice, camera, getClock(), rays, sun_direction, texels);
    if (!goesOn(shaft > 0.0 && out_colour.a != 0.0)) return;
    Surface here = getSurface(texel);
    shaft *= againstShade(rays, here, unpackedShade(out_colour.a));
    if (here.kind == KIND_SKY || shaft <= 0.0) return;
    float haze = sunlitHaze(shadow_map, sun_matrix, camera, getFog(), rays, texels, here.depth, getThreshold(gl_FragCoord.xy));
    out_colour.rgb = behindHaze(ramp_table, rays, here, out_colour.rgb, shaft * haze);
}
