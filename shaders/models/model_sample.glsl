// Reads what model.vert writes.
#include "inputs/camera.glsl"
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

// Alpha is below a half where the model has a hole.
ModelSample getModelSample(out float alpha) {
    vec3 faceNormal = normalize(cross(dFdx(surface_point), dFdy(surface_point)));  // derivatives are undefined after a discard
    // Nudged, since a kit's edge often lies exactly between two of its pixels, and a pan could then tip it.
    vec4 base = modelTexture(model_textures, surface_uv + vec4(5.3e-5, 6.7e-5, 0.0, 0.0) * style.z);
    alpha = base.a;
#ifdef IS_PLAIN
    vec3 emission = vec3(0.0);
#else
    vec3 emission = surface_emission * toLinear(modelTexture(model_textures, surface_emission_uv).rgb);
#endif
    // Textures are sRGB and vertex colours are linear, so they meet in linear light.
    vec3 linear = surface_colour * toLinear(base.rgb), albedo = fromLinear(linear);

    vec3 normal = surface_normal == vec3(0.0) ? faceNormal : normalize(surface_normal);  // a flat face that is posed has none
    ModelTexel texel = ModelTexel(surface_point, normal, faceNormal, albedo, emission);
    if (style.z > 0.5) texel = steadied(getCamera(), getTexels(gl_FragCoord.xy), plane, texel);
    ModelInstance model = ModelInstance(root, traits.x, traits.y, traits.z, style.z > 0.5);
    return ModelSample(texel, model, swatchOf(swatch_lookup, swatch_styles, style.xy, linear));
}

// Where two faces cross, a pan could give a texel to the other, if its depth were interpolated.
float getSteadyDepth(ModelSample found) {
    return found.model.isDrawn ? 0.5 + 0.5 * dot(found.texel.world, camera_forward) / depth_reach : gl_FragCoord.z;
}
