#include "lib/surfaces/model_texture.glsl"
uniform sampler2DArray model_textures;
