// What a figure's surface is made of at one fine sample. It is lit later, once for each texel.
#include "lib/surfaces/model.glsl"
#include "models/model_textures.glsl"
#if !defined(IS_SHADOW) || !defined(IS_PLAIN)
in vec4 surface_uv;
#endif

#ifdef IS_SHADOW
void main() {
#ifndef IS_PLAIN
    if (modelTexture(model_textures, surface_uv).a < 0.5) discard;
#endif
}
#else
uniform sampler2D figure_lookup;
uniform sampler2D figure_styles;
uniform sampler2D figure_shadow_map;
uniform mat4 figure_sun_matrix;
uniform vec3 figure_sun_direction;
uniform vec2 style;
uniform float own_ramp;
uniform float piece;
in vec3 surface_point;
in vec3 lit_point;
in vec3 lit_normal;
in vec3 surface_colour;
flat in float part;
in float stiffness;
#ifndef IS_PLAIN
in vec3 surface_emission;
in vec4 surface_emission_uv;
#endif
layout(location = 0) out vec4 out_surface;  // its material, its nearness, its tone, and its part plus its brightness
layout(location = 1) out vec4 out_light;  // its normal, and whether the sun reaches it
layout(location = 2) out vec4 out_albedo;  // and its swatch's share of lines
layout(location = 3) out vec4 out_emission;  // and 2/3 if its swatch glows, plus 1/3 if one bone moves it

void main() {
    vec3 faceNormal = normalize(cross(dFdx(surface_point), dFdy(surface_point)));
    vec3 litFace = cross(dFdx(lit_point), dFdy(lit_point));
    vec4 base = modelTexture(model_textures, surface_uv);
    vec3 emission = vec3(0.0);
#ifndef IS_PLAIN
    if (base.a < 0.5) discard;
    emission = surface_emission * toLinear(modelTexture(model_textures, surface_emission_uv).rgb);
    emission = fromLinear(glowing(vec3(0.0), emission));
#endif
    vec3 linear = surface_colour * toLinear(base.rgb), albedo = min(fromLinear(linear), 1.0);
    vec3 normal = lit_normal == vec3(0.0) ? litFace : lit_normal;
    normal = normalize(dot(normal, litFace) < 0.0 ? -normal : normal);

    Swatch swatch = swatchOf(figure_lookup, figure_styles, style, linear);
    float brightness = dot(albedo, LUMA);
    if (own_ramp != NO_RAMP) swatch.ramp = own_ramp;
    if (own_ramp != NO_RAMP || swatch.ramp == NO_RAMP) swatch.tone = 1.2 + 3.6 * brightness;
    float material = swatch.ramp + (swatch.ramp == NO_RAMP ? dot(floor(albedo * 3.99), vec3(1.0, 4.0, 16.0)) : 0.0);
    float sunlit = sunReaches(figure_shadow_map, figure_sun_matrix, surface_point + faceNormal * 1.0 + figure_sun_direction * 2.0);

    out_surface = vec4(material, surface_point.z, swatch.tone, 1.0 + mod(part + 101.0 * piece, 255.0) + 0.99 * brightness);
    out_light = vec4(normal * 0.5 + 0.5, sunlit);
    out_albedo = vec4(albedo, swatch.outline / 2.0);
    out_emission = vec4(emission, (2.0 * float(swatch.dither == GLOWING) + step(0.98, stiffness)) / 3.0);
}
#endif
