// From the light that reaches a texel to its colour. world/colour/lamplight.py makes the tables.
#include "lib/frame.glsl"
#include "lib/hour.glsl"
#include "lib/ramps.glsl"

// What all lamps together bring to a texel, and its two strongest tints.
struct Lamplight {
    float energy;
    vec2 first;  // an energy, and its tint
    vec2 second;
};

Lamplight plusLight(Lamplight light, float energy, float tint) {
    vec2 first = light.first, second = light.second;
    if (tint == first.y) first.x += energy;
    else if (tint == second.y) second.x += energy;
    else if (energy > second.x) second = vec2(energy, tint);
    return Lamplight(light.energy + energy, second.x > first.x ? second : first, second.x > first.x ? first : second);
}

// From 0 for none to LAMP_LEVELS. `ragged` is from 0 to 1, and frays the edge of each band.
float lampLevel(float energy, float ragged) {
    float eased = energy / (0.75 + 0.42 * energy);  // or pools that overlap would be one flat blaze
    return clamp(ceil(eased * LAMP_LEVELS - 0.05 - 0.42 * ragged), 0.0, LAMP_LEVELS);
}

// Tones of shade that a level gives back: in a bright pool, the moon's shadows are gone.
float shadeLifted(Surface here, float shade, float level) {
    float lifted = shade * min(level / 3.0, 1.0);
    return here.kind == KIND_DRAWN || here.kind == KIND_BILLBOARD ? floor(lifted + 0.5) : settled(lifted);
}

vec3 lamplitOnRamp(sampler2DArray tables, float row, float tone, float tint, float level) {
    float column = (clamp(tone, LOWEST_TONE, HIGHEST_TONE) - LOWEST_TONE) * COLUMNS_PER_TONE;
    vec2 place = (vec2(column, row) + 0.5) / vec2(textureSize(tables, 0).xy);
    return textureLod(tables, vec3(place, tint * LAMP_LEVELS + level - 1.0), 0.0).rgb;
}

vec3 lamplitWithoutRamp(HourGrade grade, float darkness, vec3 colour, vec3 tint, float level) {
    vec4 chosen = vec4(equal(vec4(level), vec4(1.0, 2.0, 3.0, 4.0)));
    float gain = dot(LEVEL_GAINS, chosen);
    vec3 daylit = ungraded(grade, colour), risen = shiftedWithoutRamp(colour, gain * FULL_RISE * (1.0 - NIGHT_RISE * darkness));
    float grey = dot(daylit, LUMA), wanted = max(dot(risen, LUMA), mix(dot(colour, LUMA), FULL_LIGHT * grey, gain));
    vec3 chroma = daylit - grey, lean = tint - dot(tint, LUMA);
    float likeness = dot(chroma, lean) / (length(chroma) * length(lean) + 1e-3);
    vec3 own = (grey + chroma * OWN_COLOUR * (1.0 + OPPOSED * min(likeness, 0.0))) * tint;
    vec3 hue = mix(risen / (dot(risen, LUMA) + 1e-4), own / (dot(own, LUMA) + 1e-4), dot(LEVEL_TINTS, chosen) * mix(DAY_TINT, 1.0, darkness));
    return hue * wanted;
}

// A look shows the lamplit colour only where it is the brighter by any common measure.
vec3 brighterOf(vec3 unlit, vec3 lamplit) {
    vec3 gains = (lamplit - unlit) * mat3(LUMA, REC_709, vec3(1.0));
    return min(gains.x, min(gains.y, gains.z)) > 0.0 ? lamplit : unlit;
}
