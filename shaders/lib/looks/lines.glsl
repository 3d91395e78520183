// What makes a model look drawn: outlines, inner lines, rims, shade where things meet, and dither in transitions.
// All are whole steps along a ramp. Lengths are in texels, and directions are in view space.
#include "lib/frame.glsl"

struct LineSettings {
    float highlight;
    float inner;
    float contact;
    float gap;  // the step in depth at which a model overlaps itself
    vec2 rimDirection;  // toward the light
};

struct Nearby {
    vec3 normal;
    float depth;  // farther than the texel in hand
    float object;
};

// What one texel should get, before its neighbours are considered.
struct Marks {
    float tone;
    bool isRim;
    bool isOutline;
    bool isLine;
};

const float MARK_RIM = 1.0, MARK_LINE = 2.0, MARK_OUTLINE = 3.0;

ivec2 sideOf(int side) {
    return side < 2 ? ivec2(side * 2 - 1, 0) : ivec2(0, side * 2 - 5);
}

bool isDrawn(float object) {
    return fract(object) > 0.0;
}

Nearby nearby(sampler2D surfaces, sampler2D depths, ivec2 texel, float depth, float texelsPerMetre) {
    vec2 stored = attachmentAt(depths, texel).xy;
    float farther = stored.y == NO_OBJECT ? 1e4 : (stored.x - depth) * texelsPerMetre;
    return Nearby(unpackedNormal(attachmentAt(surfaces, texel)), farther, stored.y);
}

// How much farther a surface is, one texel on.
float slopeOf(vec3 normal, vec2 toward) {
    return dot(normal.xy, toward) / max(normal.z, 0.22);
}

// The share of a ring of places that stand over this one's plane, and near it.
float enclosure(sampler2D depths, ivec2 texel, Surface here, float object, float texelsPerMetre, vec2 steps) {
    float count = 0.0;
    for (int index = 0; index < 8; index++) {
        vec2 toward = vec2(sideOf(index & 3));
        vec2 offset = index < 4 ? toward * steps.x : (toward + vec2(toward.y, -toward.x)) * steps.y;
        vec2 stored = attachmentAt(depths, texel + ivec2(offset)).xy;
        vec3 there = vec3(offset, (here.depth - stored.x) * texelsPerMetre);
        bool isSolid = stored.y >= FIRST_MODEL_OBJECT || stored.y == GROUND_OBJECT || stored.y == PROP_OBJECT;
        bool meets = isSolid && (isDrawn(stored.y) || isDrawn(object));
        float least = floor(stored.y) == floor(object) ? 0.9 * steps.x + 0.8 : 0.3 * steps.x + 0.6;
        count += float(meets && dot(there, here.normal) > least && length(there) < 2.7 * steps.x + 1.0);
    }
    return count / 8.0;
}

// Tones of shade where things meet: a whole step close by, and half of one beyond it.
float contactShade(sampler2D depths, LineSettings settings, ivec2 texel, Surface here, float object, float texelsPerMetre) {
    if (settings.contact == 0.0) return 0.0;
    float least = mix(0.45, 0.05, settings.contact);
    if (enclosure(depths, texel, here, object, texelsPerMetre, vec2(3.0, 2.0)) > least) return settings.contact > 0.9 ? 2.0 : 1.0;
    if (here.kind == KIND_DRAWN || enclosure(depths, texel, here, object, texelsPerMetre, vec2(5.0, 4.0)) <= least) return 0.0;
    return 0.5;
}

// Beside a smooth change of tone, some texels take the tone from its other side.
float ditheredTone(sampler2D surfaces, sampler2D strengths, ivec2 texel, Surface here, float threshold) {
    float tone = floor(here.tone + 0.5), reach = 2.0 * here.dither * (threshold - 0.5);
    if (abs(here.tone - tone) < 0.3 || (tone > here.tone) == (reach > 0.0) || abs(reach) < 0.25) return tone;
    for (int side = 0; side < 4; side++) {
        ivec2 there = texel + sideOf(side) * (abs(reach) > 0.7 ? 2 : 1);
        vec4 surface = attachmentAt(surfaces, there);
        float other = unpackedTone(attachmentAt(strengths, there).w);
        bool isAlike = kindAndRow(surface) == vec2(here.kind, here.ramp) && dot(unpackedNormal(surface), here.normal) > 0.98;
        if (isAlike && abs(other - here.tone) < 0.13 && floor(other + 0.5) != tone) return floor(other + 0.5);
    }
    return tone;
}

Marks marksAt(
    sampler2D surfaces, sampler2D depths, sampler2D strengths, LineSettings settings,
    ivec2 texel, Surface here, float texelsPerMetre, float threshold
) {
    Marks marks = Marks(here.tone, false, false, false);
    if (here.kind != KIND_DRAWN && here.kind != KIND_SOLID && here.kind != KIND_COVER) return marks;
    float object = attachmentAt(depths, texel).y;
    bool glows = here.ramp == NO_RAMP && here.outline == 0.0 && here.tone >= HIGHEST_TONE;
    if (glows) return marks;
    float shade = contactShade(depths, settings, texel, here, object, texelsPerMetre);
    if (here.kind != KIND_DRAWN) return Marks(here.tone - shade, false, false, false);

    for (int side = 0; side < 4; side++) {
        ivec2 pace = sideOf(side);
        vec2 toward = vec2(pace);
        Nearby next = nearby(surfaces, depths, texel + pace, here.depth, texelsPerMetre);
        float own = slopeOf(here.normal, toward), other = slopeOf(next.normal, toward);
        float gap = next.depth - max(own, other), rise = min(own, other) - next.depth;
        bool isSame = floor(next.object) == floor(object), isBent = dot(next.normal, here.normal) < 0.8;
        bool isSprite = next.object > PROP_OBJECT && next.object < FIRST_MODEL_OBJECT || next.object == GRASS_OBJECT;
        if (gap > (isSame ? 3.0 * settings.gap : isDrawn(next.object) ? settings.gap : 1.0)) marks.isOutline = true;
        else if (gap > (next.object == object ? settings.gap : 1.0)) marks.isLine = true;
        // Where two parts meet at an angle, the line goes on the steeper.
        else if (next.object != object && !isSprite && rise < 1.0 && isBent && here.normal.y < next.normal.y) marks.isLine = true;

        // A rim is a convex fold between two broad faces, with any bevel between them.
        Nearby beyond = nearby(surfaces, depths, texel + 2 * pace, here.depth, texelsPerMetre);
        Nearby back = nearby(surfaces, depths, texel - pace, here.depth, texelsPerMetre);
        vec2 change = beyond.normal.xy - back.normal.xy;
        float bend = distance(next.normal, here.normal);
        bool isSharpest = bend > distance(here.normal, back.normal) && bend >= distance(beyond.normal, next.normal);
        bool isWhole = isSame && floor(back.object) == floor(object) && floor(beyond.object) == floor(object) && max(gap, rise) < 1.5;
        if (isWhole && isSharpest && dot(change, toward) > 0.3 && -dot(change, settings.rimDirection) > 0.4) marks.isRim = true;
    }
    float tone = ditheredTone(surfaces, strengths, texel, here, threshold);
    float outline = floor(2.5 * here.outline + 0.55), inner = floor(3.0 * here.outline * settings.inner + 0.55);
    marks.isOutline = marks.isOutline && outline > 0.0;
    marks.isLine = marks.isLine && inner > 0.0;
    // However bright its surface, an outline is dark.
    marks.tone = marks.isOutline ? min(tone, 3.0) - outline : marks.isLine ? tone - max(inner, shade) : tone - shade;
    marks.isRim = marks.isRim && shade == 0.0;
    return marks;
}

vec4 packedMarks(Marks marks, Surface here) {
    float mark = marks.isOutline ? MARK_OUTLINE : marks.isLine ? MARK_LINE : marks.isRim ? MARK_RIM : 0.0;
    return vec4((max(marks.tone, LOWEST_TONE) - LOWEST_TONE) * TONE_CODE, mark / 255.0, packedKindAndRow(here.kind, here.ramp) / 255.0);
}

float markOf(vec4 marks) {
    return floor(marks.y * 255.0 + 0.5);
}

// A rim counts only as part of a run, and a lone texel joins the cluster round it.
float tidiedTone(sampler2D marks, LineSettings settings, ivec2 texel, Surface here) {
    vec4 own = attachmentAt(marks, texel);
    float tone = unpackedTone(own.x), mark = markOf(own);
    if (here.kind != KIND_DRAWN || mark == MARK_OUTLINE) return tone;
    float alike = 0.0, rims = 0.0, higher = 0.0, lower = 0.0, above = 1.0, below = 0.0;
    for (int index = 0; index < 8; index++) {
        ivec2 toward = sideOf(index & 3);
        vec4 other = attachmentAt(marks, texel + (index < 4 ? toward : toward + ivec2(toward.y, -toward.x)));
        bool isKin = other.zw == own.zw;
        rims += float(markOf(other) == MARK_RIM);
        alike += float(isKin && other.x == own.x);
        higher += float(isKin && other.x > own.x);
        lower += float(isKin && other.x < own.x);
        if (isKin && other.x > own.x) above = min(above, other.x);
        if (isKin && other.x < own.x) below = max(below, other.x);
    }
    if (mark == MARK_RIM && rims > 0.0) {
        for (int index = 0; index < 16; index++) {
            ivec2 toward = sideOf(index & 3);
            rims += float(markOf(attachmentAt(marks, texel + 2 * toward + ivec2(toward.y, -toward.x) * (index / 4 - 1))) == MARK_RIM);
        }
        if (rims > 2.5) return min(tone + floor(1.7 * settings.highlight + 0.55), HIGHEST_TONE);
    }
    bool isDithered = abs(here.tone - floor(here.tone + 0.5)) >= 0.3 && tone != floor(here.tone + 0.5) && mark == 0.0;
    return alike > 0.0 || isDithered || max(higher, lower) < 3.5 ? tone : unpackedTone(higher > lower ? above : below);
}
