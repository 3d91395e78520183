// The sky of a perspective view: haze at the horizon, and clouds on a high plane. It fills what nothing else did.
#include "common/frame_output.glsl"
#include "lib/noise.glsl"
uniform float sky_clouds;
uniform vec2 wind_velocity;

void main() {
    vec3 sight = normalize(sightThrough(gl_FragCoord.xy + buffer_origin));
    float height = max(sight.y, 0.0), tone = FOG_TONE - min(9.0 * max(height - 0.012, 0.0), 1.5 + 1.2 * height);
    vec2 above = sight.xz / (height + 0.09) * 0.9, drift = wind_velocity / 60.0;
    float density = driftingNoise(above + 20.0, drift).b, edge = 0.86 - 0.62 * sky_clouds + 0.3 * (1.0 - smoothstep(0.01, 0.07, height));
    bool isCloud = sky_clouds > 0.0 && density > edge;
    float belly = driftingNoise(above * 1.03 + 20.0, drift).b;
    vec3 cloud = rampColour(RAMP_SNOW, belly < edge + 0.01 ? 3.5 : 4.0);
    out_colour = vec4(isCloud ? mix(fog_colour, cloud, smoothstep(0.0, 0.08, height)) : rampColour(RAMP_SKY, tone), 1.0);
    out_colour.rgb *= scene_exposure;
    out_surface = vec4(128.0, 128.0, KIND_SKY, NO_RAMP) / 255.0;
    out_depth = vec2(0.0, NO_OBJECT);
    out_strengths = vec4(look_pixel_dither, 0.0, 0.2 + 0.5 * day_share, 0.0);
}
