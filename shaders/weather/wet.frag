// Wet ground, puddles, splashes and mist.
#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/exposure.glsl"
#include "inputs/fog.glsl"
#include "inputs/frame.glsl"
#include "inputs/grid.glsl"
#include "inputs/land.glsl"
#include "inputs/ramps.glsl"
#include "inputs/weather.glsl"
#include "lib/ramps.glsl"
#include "lib/weather/wet.glsl"
uniform float weather_rain;
uniform float weather_puddles;
uniform float weather_mist;
uniform float weather_mist_height;
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_surface;
layout(location = 2) out vec4 out_strengths;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    out_colour = texelFetch(frame_colour, texel, 0);
    out_surface = texelFetch(frame_surface, texel, 0);
    out_strengths = texelFetch(frame_strengths, texel, 0);
    if (here.kind == KIND_SKY || unpackedShade(out_colour.a) >= GLOWS) return;
    Camera camera = getCamera();
    vec3 world = fromTexels(camera, getTexels(gl_FragCoord.xy), here.depth);
#ifdef IS_RAINING
    float rain = painted(paint_maps, getPaintable(PAINT_WEATHER_RAIN, weather_rain), world.xz);
    float upward = worldNormal(camera, here.normal).y;
    bool isOpen = here.kind != KIND_BILLBOARD && here.kind != KIND_PARTICLE && upward > 0.45, isWater = here.kind == KIND_WATER;
    bool isFlooded = isOpen && !isWater && upward > 0.985 && isPuddle(noise_lattice, world, weather_puddles * min(2.0 * rain, 1.0));
    bool isWet = isOpen && !isWater && rain > 0.1 + 0.3 * valueNoise(noise_lattice, world.xz / 2.0).r;
    float shift = isFlooded || (isWet && here.kind == KIND_DRAWN) ? -1.0 : isWet ? -0.5 : 0.0;
    if (isOpen && isSplash(noise_lattice, getClock(), world.xz, texelsPerMetreAt(camera, world), rain, isWater || isFlooded)) {
        shift += isWater ? 1.0 : 2.0;
        isFlooded = false;
    }
    float tone = clamp(here.tone + shift, LOWEST_TONE, HIGHEST_TONE);
    out_colour.rgb = shifted(ramp_table, out_colour.rgb, is_grey ? NO_RAMP : here.ramp, here.tone, tone - here.tone);
    out_strengths.w = (tone - LOWEST_TONE) * TONE_CODE;
    if (isFlooded) out_surface.zw = packedKindAndRow(KIND_WATER, here.ramp) / 255.0;
#endif
#ifdef IS_MISTY
    float height = (world.y - surfaceHeight(land_fields, getLand(), world.xz)) / weather_mist_height;
    float amount = painted(paint_maps, getPaintable(PAINT_WEATHER_MIST, weather_mist), world.xz);
    amount *= 1.0 + 0.5 * fieldsAt(land_fields, getLand(), world.xz).openWater;
    float drift = (0.3 + wind_strength) * (dot(wind_heading, camera.right.xz) < 0.0 ? -1.0 : 1.0);
    vec2 place = vec2(dot(world, camera.right), 0.5 * dot(world.xz, camera.right.zx * vec2(1.0, -1.0)) + 0.85 * world.y);
    float steps = mistSteps(noise_lattice, getClock(), drift, place, height, amount, getThreshold(gl_FragCoord.xy));
    out_colour.rgb = mix(out_colour.rgb, fog_colour * scene_exposure, steps / HAZE_STEPS);
    if (steps > 0.0) out_strengths.xy *= vec2(0.0, 1.0 - steps / HAZE_STEPS);
#endif
}
