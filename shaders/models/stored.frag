// Draws the models from the samples that store.frag left.
#include "common/stored.glsl"
#include "models/model_finish.glsl"
#include "models/sampled_point.glsl"
uniform sampler2D sampled_normal;
uniform sampler2D sampled_face;
uniform sampler2D sampled_albedo;
uniform sampler2D sampled_emission;
uniform sampler2D sampled_root;
uniform sampler2D sampled_swatch;

void main() {
    ivec2 at = getStoredTexel(sampled_point);
    vec4 point = texelFetch(sampled_point, at, 0), normal = texelFetch(sampled_normal, at, 0), face = texelFetch(sampled_face, at, 0);
    vec4 albedo = texelFetch(sampled_albedo, at, 0), root = texelFetch(sampled_root, at, 0), swatch = texelFetch(sampled_swatch, at, 0);
    writeModel(ModelSample(
        ModelTexel(point.xyz, normal.xyz, face.xyz, albedo.rgb, texelFetch(sampled_emission, at, 0).rgb),
        ModelInstance(root.xyz, albedo.w, face.w, normal.w, root.w > 0.5),
        Swatch(swatch.x, swatch.y, swatch.z, swatch.w)
    ));
}
