// Writes a lit surface to every attachment of the frame.
#include "lib/camera.glsl"
#include "lib/fog.glsl"
#include "lib/local.glsl"
#include "lib/ramps.glsl"
#include "lib/surface.glsl"
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_surface;
layout(location = 2) out vec2 out_depth;
layout(location = 3) out vec4 out_strengths;

void writeFrame(vec3 colour, float row, float tone, vec3 world, vec3 normal, float kind, float object, Local local) {
    vec2 across = acrossView(normal);
    float fog = fogAt(world);
    out_colour = vec4(mix(colour, fog_colour, fog), 1.0);
    out_surface = vec4(floor(across * 127.0 + 128.5), kind, row) / 255.0;
    out_depth = vec2(dot(world, camera_forward), object);
    out_strengths = vec4(local.dither, local.outline * (1.0 - fog), 1.0, (tone - LOWEST_TONE) * TONE_CODE);
}

void writeTone(float ramp, float tone, vec3 world, vec3 normal, float kind, float object, Local local) {
    float row = local.firstRamp + ramp;
    tone = clamp(tone, LOWEST_TONE, HIGHEST_TONE);
    writeFrame(rampColour(row, tone), row, tone, world, normal, kind, object, local);
}
