// Writes to every attachment of the frame.
#include "inputs/camera.glsl"
#include "inputs/fog.glsl"
#include "inputs/lamps.glsl"
#include "inputs/paint.glsl"
#include "inputs/ramps.glsl"
#include "lib/surfaces/finish.glsl"
uniform float lamp_rows;
uniform float day_share;
uniform float scene_exposure;
uniform bool is_grey;
uniform bool has_focus;
uniform float look_print_focus;
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_surface;
layout(location = 2) out vec2 out_depth;
layout(location = 3) out vec4 out_strengths;

FrameSettings getFrameSettings() {
    return FrameSettings(lamp_rows, day_share, scene_exposure, is_grey, has_focus, getPaintable(PAINT_LOOK_PRINT_FOCUS, look_print_focus));
}

void writeTexel(FrameTexel texel) {
    out_colour = texel.colour;
    out_surface = texel.surface;
    out_depth = texel.depth;
    out_strengths = texel.strengths;
}

void writeSurface(LitSurface lit) {
    Glow glow = Glow(0.0, 0.0);
    if (has_focus || lamp_rows > 0.0) glow = getGlow(lit.world.xz);
    writeTexel(frameTexel(paint_maps, ramp_table, getCamera(), getFog(), getFrameSettings(), lit, glow));
}
