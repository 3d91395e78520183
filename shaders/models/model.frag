#include "common/frame_output.glsl"
#include "inputs/clock.glsl"
#include "inputs/hour.glsl"
#include "inputs/local.glsl"
#include "inputs/sunlight.glsl"
#include "inputs/switches.glsl"
#include "inputs/weather.glsl"
#include "lib/surfaces/model.glsl"
#include "models/model_textures.glsl"
uniform sampler2D swatch_lookup;
uniform sampler2D swatch_styles;
in vec3 surface_point;
in vec3 surface_normal;
in vec3 surface_colour;
in vec4 surface_uv;
#ifndef IS_PLAIN
in vec3 surface_emission;
in vec4 surface_emission_uv;
#endif
flat in vec3 root;
flat in vec3 traits;
flat in vec3 style;
flat in vec4 plane;

void main() {
    vec3 faceNormal = normalize(cross(dFdx(surface_point), dFdy(surface_point)));  // derivatives are undefined after a discard
    // Nudged, since a kit's edge often lies exactly between two of its pixels, and a pan could then tip it.
    vec4 base = modelTexture(model_textures, surface_uv + vec4(5.3e-5, 6.7e-5, 0.0, 0.0) * style.z);
#ifdef IS_PLAIN
    vec3 emission = vec3(0.0);
#else
    if (base.a < 0.5) discard;
    vec3 emission = surface_emission * toLinear(modelTexture(model_textures, surface_emission_uv).rgb);
#endif
    // Textures are sRGB and vertex colours are linear, so they meet in linear light.
    vec3 linear = surface_colour * toLinear(base.rgb), albedo = fromLinear(linear);

    vec3 normal = surface_normal == vec3(0.0) ? faceNormal : normalize(surface_normal);  // a flat face that is posed has none
    ModelTexel texel = ModelTexel(surface_point, normal, faceNormal, albedo, emission);
    if (style.z > 0.5) texel = steadied(getCamera(), getTexels(gl_FragCoord.xy), plane, texel);
    ModelInstance model = ModelInstance(root, traits.x, traits.y, traits.z, style.z > 0.5);
    Local local = getLocalOfSolid(model.isDrawn ? texel.world : root);
    if (!sky_shown) local.snow = 0.0;
    Swatch swatch = swatchOf(swatch_lookup, swatch_styles, style.xy, linear);
    float leaning;
    writeSurface(shadeModel(noise_lattice, ramp_table, shadow_map, getClock(), getSunlight(), getClouds(), getHourGrade(), local, model, swatch, texel, leaning));
#ifdef IS_RIGGED  // dither keeps to the camera's grid, and would crawl over it
    out_strengths.x = 0.0;
#else
    out_strengths.w += clamp(leaning, -0.45, 0.45) * TONE_CODE;
#endif
#ifdef STEADY_DEPTH  // or where two faces cross, a pan could give a texel to the other
    gl_FragDepth = style.z > 0.5 ? 0.5 + 0.5 * dot(texel.world, camera_forward) / depth_reach : gl_FragCoord.z;
#endif
}
