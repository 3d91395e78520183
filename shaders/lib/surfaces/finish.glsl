// The steps that all surfaces share: fog, a print's exposure and focus, and encoding for the frame.
#include "lib/fog.glsl"
#include "lib/frame.glsl"
#include "lib/pools.glsl"
#include "lib/surfaces/lit.glsl"

struct FrameSettings {
    float day;  // 0 at night and 1 by day
    float exposure;  // 1 except in a print
    bool isGrey;  // whether the frame is for a print
    bool hasFocus;  // false where nothing will read it
    Paintable focus;
};

FrameTexel frameTexel(sampler2DArray paint, Camera camera, Fog fog, FrameSettings settings, LitSurface lit, Glow glow) {
    // Props and models glow a little in a print, or the night would swallow them.
    if (settings.isGrey && (lit.object == PROP_OBJECT || lit.object >= FIRST_MODEL_OBJECT)) {
        vec2 least = SOLID_GLOW * (1.0 - settings.day);
        glow = Glow(max(glow.light, least.x), max(glow.focus, least.y));
    }
    float focus = 0.0;
    if (settings.hasFocus) {
        focus = max(settings.day * 96.0 / 255.0, glow.focus) + 0.14 + 0.26 * settings.day + painted(paint, settings.focus, lit.world.xz);
    }
    float haze = fogAt(camera, fog, lit.world);
    vec3 colour = mix(lit.colour, fog.colour, haze);
    float exposure = settings.isGrey && lit.shade < GLOWS ? settings.exposure + poolExposure(dot(colour, LUMA), glow.light, settings.day) : 1.0;
    return FrameTexel(
        vec4(colour * exposure, packedShade(lit.shade)),
        vec4(floor(acrossView(camera, lit.normal) * 127.0 + 128.5), packedKindAndRow(lit.kind, lit.row)) / 255.0,
        vec2(dot(lit.world, camera.forward), lit.object),
        vec4(lit.dither, lit.outline * (1.0 - haze), focus, (lit.tone - LOWEST_TONE) * TONE_CODE)
    );
}
