// From the light that reaches a texel to its colour. world/colour/lamplight.py makes the tables.
#include "lib/frame.glsl"
#include "lib/hour.glsl"
#include "lib/ramps.glsl"

// What lamps bring to a texel, for each tint of light.
struct Lamplight {
    vec4 early;
    vec4 late;
};

Lamplight onlyTint(float tint) {
    return Lamplight(vec4(equal(vec4(tint), vec4(0.0, 1.0, 2.0, 3.0))), vec4(equal(vec4(tint), vec4(4.0, 5.0, 6.0, 7.0))));
}

Lamplight plusLight(Lamplight light, float energy, float tint) {
    Lamplight only = onlyTint(tint);
    return Lamplight(light.early + energy * only.early, light.late + energy * only.late);
}

float energyOfTint(Lamplight light, float tint) {
    Lamplight only = onlyTint(tint);
    return dot(light.early, only.early) + dot(light.late, only.late);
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

// Where a colour with no ramp lies in the rows that follow the ramps': a row, and a tone. world/colour/hue_ramps.py makes them.
vec2 placeAmongHues(vec3 daylit) {
    float grey = max(dot(daylit, LUMA), DARKEST_HUE);
    vec2 lean = (daylit.rb - grey) / (grey * HUE_REACH);
    vec2 cell = floor(clamp(sign(lean) * sqrt(abs(lean)), -1.0, 1.0) * (HUES - 1.0) / 2.0 + HUES / 2.0);
    return vec2(cell.x * HUES + cell.y, mix(HIGHEST_TONE, LOWEST_TONE, log(grey) / log(DARKEST_HUE)));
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

// Lamplight shows only where it is the brighter by any common measure.
bool isBrighter(vec3 lamplit, vec3 unlit) {
    vec3 gains = (lamplit - unlit) * mat3(LUMA, REC_709, vec3(1.0));
    return min(gains.x, min(gains.y, gains.z)) > 1e-5;
}

vec3 asStored(vec3 colour) {
    return floor(clamp(colour, 0.0, 1.0) * 255.0 + 0.5) / 255.0;
}

vec3 brighterOf(vec3 unlit, vec3 lamplit) {
    return isBrighter(lamplit, asStored(unlit)) ? lamplit : unlit;
}

// `best` is a colour and its luma.
vec4 withCandidate(vec4 best, vec3 unlit, vec3 lamplit) {
    vec4 tried = vec4(asStored(lamplit), dot(asStored(lamplit), LUMA));
    return tried.a > best.a && isBrighter(tried.rgb, asStored(unlit)) ? tried : best;
}
