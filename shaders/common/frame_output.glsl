// Writes to every attachment of the frame.
#include "inputs/camera.glsl"
#include "inputs/fog.glsl"
#include "inputs/paint.glsl"
#include "inputs/pools.glsl"
#include "inputs/ramps.glsl"
#include "inputs/exposure.glsl"
#include "lib/surfaces/finish.glsl"
uniform bool has_focus;
uniform float look_print_focus;
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_surface;
layout(location = 2) out vec2 out_depth;
layout(location = 3) out vec4 out_strengths;

FrameSettings getFrameSettings() {
    return FrameSettings(day_share, scene_exposure, is_grey, has_focus, getPaintable(PAINT_LOOK_PRINT_FOCUS, look_print_focus));
}

void writeTexel(FrameTexel texel) {
    out_colour = texel.colour;
    out_surface = texel.surface;
    out_depth = texel.depth;
    out_strengths = texel.strengths;
}

void writeSurface(LitSurface lit) {
    Glow glow = Glow(0.0, 0.0);
    if (has_focus) glow = getGlow(lit.world.xz);
    writeTexel(frameTexel(paint_maps, getCamera(), getFog(), getFrameSettings(), lit, glow));
}
