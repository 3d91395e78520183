// A game's material has a texture of its own for each layer.
uniform sampler2D albedo_texture;
uniform sampler2D emission_texture;
uniform float alpha_gain;  // what takes its threshold to a half; 0 for a solid

vec4 modelTexture(sampler2DArray textures, vec4 uv) {
    if (uv.z < -0.5) return vec4(1.0);
    vec4 texel = uv.z > 0.5 ? textureLod(emission_texture, uv.xy, 0.0) : textureLod(albedo_texture, uv.xy, 0.0);
    return vec4(texel.rgb, alpha_gain > 0.0 ? texel.a * alpha_gain : 1.0);
}
