// Writes a lit surface to every attachment of the frame.
#include "lib/camera.glsl"
#include "lib/fog.glsl"
#include "lib/lamps.glsl"
#include "lib/local.glsl"
#include "lib/ramps.glsl"
#include "lib/surface.glsl"
uniform float lamp_rows;  // how far down the table the lamplit ramps are, or 0
uniform float day_share;
uniform float scene_exposure;  // 1 except in a print
uniform float look_print_focus;
uniform bool is_grey;
uniform bool has_focus;  // false where nothing will read it
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_surface;
layout(location = 2) out vec2 out_depth;
layout(location = 3) out vec4 out_strengths;

void writeFrame(vec3 colour, float row, float tone, vec3 world, vec3 normal, float kind, float object, Local local) {
    vec2 across = acrossView(normal);
    float fog = fogAt(world);
    vec2 glow = has_focus || lamp_rows > 0.0 ? glowAt(world.xz) : vec2(0.0);
    float band = ceil(glow.x * LAMP_BANDS);
    if (lamp_rows > 0.0 && band > 0.0 && row != NO_RAMP) {
        row += lamp_rows;
        tone = max(tone + band - LAMP_BANDS, LOWEST_TONE);
        colour = rampColour(row, tone);
    }
    if (is_grey && (object == PROP_OBJECT || object >= FIRST_MODEL_OBJECT)) glow = max(glow, SOLID_GLOW * (1.0 - day_share));
    float focus = 0.0;
    if (has_focus) focus = max(day_share * 96.0 / 255.0, glow.y) + 0.14 + 0.26 * day_share + painted(PAINT_LOOK_PRINT_FOCUS, look_print_focus, world.xz);
    colour = mix(colour, fog_colour, fog);
    out_colour = vec4(colour * (is_grey ? scene_exposure + poolExposure(dot(colour, LUMA), glow.x, day_share) : 1.0), 1.0);
    out_surface = vec4(floor(across * 127.0 + 128.5), kind, row) / 255.0;
    out_depth = vec2(dot(world, camera_forward), object);
    out_strengths = vec4(local.dither, local.outline * (1.0 - fog), focus, (tone - LOWEST_TONE) * TONE_CODE);
}

void writeTone(float ramp, float tone, vec3 world, vec3 normal, float kind, float object, Local local) {
    float row = local.firstRamp + ramp;
    tone = clamp(tone, LOWEST_TONE, HIGHEST_TONE);
    writeFrame(rampColour(row, tone), row, tone, world, normal, kind, object, local);
}
