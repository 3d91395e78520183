// Takes the sun from whatever an actor shades.
#include "inputs/camera.glsl"
#include "inputs/exposure.glsl"
#include "inputs/frame.glsl"
#include "inputs/ramps.glsl"
#include "inputs/sunlight.glsl"
#include "lib/shadow.glsl"
uniform sampler2D actor_shadows;
uniform vec4 actor_patch;  // the part of that map that was drawn: its corner and its size
layout(location = 0) out vec4 out_colour;
layout(location = 1) out vec4 out_strengths;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    out_colour = texelFetch(frame_colour, texel, 0);
    out_strengths = texelFetch(frame_strengths, texel, 0);
    Camera camera = getCamera();
    Sunlight sun = getSunlight();
    vec3 normal = worldNormal(camera, here.normal), world = fromTexels(camera, getTexels(gl_FragCoord.xy), here.depth);
    bool isModel = texelFetch(frame_depth, texel, 0).y >= FIRST_MODEL_OBJECT, isLevel = normal.y > 0.98;
    // A model may be the actor itself, and needs room not to shade its own face. A floor must have shadows that touch the feet.
    vec3 point = inShadowMap(sun.shadowMatrix, world + (isModel && !isLevel ? normal * 0.12 + sun.direction * 0.2 : normal * (isModel ? 0.08 : 0.02)), 1.0);
    vec2 within = point.xy * vec2(textureSize(actor_shadows, 0)) - actor_patch.xy;
    float shade = unpackedShade(out_colour.a);
    bool isCovered = all(greaterThan(within, vec2(0.0))) && all(lessThan(within, actor_patch.zw));
    if (!isCovered || shadowTest(actor_shadows, point) > 0.5 || here.kind == KIND_SKY || here.kind == KIND_PARTICLE || shade >= GLOWS) return;

    float wanted = -lightShift(sun, normal, 0.0, 0.0) * (here.kind == KIND_WATER || here.kind == KIND_BILLBOARD ? 0.5 : 1.0);
    float drop = isModel || here.kind == KIND_BILLBOARD ? floor(max(wanted - shade, 0.0) + 0.5) : settled(max(wanted - shade, 0.0));
    float before = here.kind == KIND_DRAWN ? floor(here.tone + 0.5) : here.tone;
    if (here.ramp != NO_RAMP) drop = min(drop, before - LOWEST_TONE);
    out_colour = vec4(shifted(ramp_table, out_colour.rgb, is_grey ? NO_RAMP : here.ramp, before, -drop), packedShade(shade + drop));
    out_strengths.w -= drop * TONE_CODE;
}
