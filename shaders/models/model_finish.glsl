// Writes a sample of a model to the frame, under this moment's light.
#include "common/frame_output.glsl"
#include "inputs/clock.glsl"
#include "inputs/hour.glsl"
#include "inputs/local.glsl"
#include "inputs/sunlight.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/model.glsl"

void writeModel(ModelSample found) {
    Local local = getLocalOfSolid(found.model.isDrawn ? found.texel.world : found.model.root);
    if (!sky_shown) local.snow = 0.0;
    float leaning;
    writeSurface(shadeModel(noise_lattice, ramp_table, shadow_map, getClock(), getSunlight(), getClouds(), getHourGrade(), local, found.model, found.swatch, found.texel, leaning));
#ifdef IS_RIGGED  // dither keeps to the camera's grid, and would crawl over it
    out_strengths.x = 0.0;
#else
    out_strengths.w += clamp(leaning, -0.45, 0.45) * TONE_CODE;
#endif
}
