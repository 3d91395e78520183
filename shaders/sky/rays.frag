// Sunlight seen in the air: marches from each surface toward the eye, through the shadow map.
#include "lib/camera.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"
#include "lib/noise.glsl"
#include "lib/ramps.glsl"
#include "lib/shadow.glsl"
#include "lib/surface.glsl"
uniform sampler2D frame_colour;
uniform float ray_strength;
uniform float light_rays_width;
uniform float light_rays_height;
uniform int light_rays_steps;
out vec4 out_colour;

// Gaps in the cloud that let light through. They run along the sun's rays as the camera sees them.
float shafts(vec2 texels) {
    vec2 along = normalize(acrossView(sun_direction) + vec2(0.0, 1e-3));
    vec2 place = vec2(along.y * texels.x - along.x * texels.y, dot(along, texels)) / camera_texels_per_metre;
    float stripes = driftingNoise(vec2(place.x / light_rays_width * 2.0, 11.5), vec2(0.03, 0.0)).g;
    float patches = valueNoise(place / vec2(light_rays_width * 2.2, 17.0) + 83.0).b;
    return smoothstep(0.55, 0.57, stripes) * smoothstep(0.52, 0.8, patches);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 texels = gl_FragCoord.xy + buffer_origin;
    out_colour = texelFetch(frame_colour, texel, 0);
    float gaps = shafts(texels);
    if (gaps <= 0.0 || out_colour.a == 0.0) return;

    Surface here = surfaceAt(texel);
    if (here.kind == KIND_SKY) return;
    vec3 start = fromTexels(texels, here.depth);
    vec3 sight = sightThrough(texels), stride = sight / min(sight.y, -0.25) * 1.2 * light_rays_height / float(light_rays_steps);
    float jitter = ditherThreshold(gridCell(gl_FragCoord.xy)), seen = 0.0, total = 0.0;
    vec3 point = inShadowMap(start + stride * jitter, 1.0), onward = inShadowMap(stride, 0.0);
    float density = 1.0, thinning = exp(-stride.y / light_rays_height);
    for (int index = 0; index < light_rays_steps; index++) {
        seen += density * isSunlit(point);
        total += density;
        point += onward;
        density *= min(thinning, 1.0);
    }
    // Haze shows most against what is dark. It rises in steps that the palette holds, so only their edges dither.
    float glow = ray_strength * gaps * (1.0 - fogAt(start)) * seen / total * clamp(3.0 - 0.6 * here.tone, 0.6, 2.4);
    float ramp = mod(here.ramp, RAMP_COUNT);
    float rise = here.kind == KIND_BILLBOARD || ramp == RAMP_ROCK || ramp == RAMP_SOIL ? 1.0 : 0.5;
    glow = rise * (floor(glow / rise) + smoothstep(0.4, 0.75, fract(glow / rise)));
    out_colour.rgb = shifted(out_colour.rgb, here.ramp, here.tone, glow);
}
