#include "terrain/ground_finish.glsl"
uniform sampler2D survey_world;
uniform sampler2D survey_normal;
uniform sampler2D survey_place;
uniform sampler2D survey_tones;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 world = texelFetch(survey_world, texel, 0), normal = texelFetch(survey_normal, texel, 0);
    vec4 place = texelFetch(survey_place, texel, 0), tones = texelFetch(survey_tones, texel, 0);
    vec2 rows = vec2(floor(place.w / 256.0), mod(place.w, 256.0));
    writeGround(Ground(world.xyz, normal.xyz, place.xy, rows, tones.xy, world.w, normal.w, tones.z, tones.w));
    gl_FragDepth = place.z > 0.0 ? place.z : 1.0;
}
