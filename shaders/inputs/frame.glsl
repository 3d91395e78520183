// The frame, for the passes that read it.
#include "lib/frame.glsl"
uniform sampler2D frame_colour;
uniform sampler2D frame_surface;
uniform sampler2D frame_depth;
uniform sampler2D frame_strengths;

Surface getSurface(ivec2 texel) {
    return surfaceAt(frame_surface, frame_depth, frame_strengths, texel);
}
