// The sky of a perspective view: haze at the horizon, wooded hills that rise from it, and clouds on a high plane.
#include "lib/noise.glsl"
#include "lib/surfaces/finish.glsl"

struct Sky {
    float cloudiness;
    vec2 windVelocity;
    vec3 hazeColour;
    float woods;  // the height of the far hills, or 0
    float fog;  // how fully the land's far edge is lost in haze
};

const int RIDGES = 4;

// The top of a row of round crowns, from 0 to 1. `along` counts crowns, of which `count` go round the horizon.
float crowns(sampler2D noise, float along, float count, int row) {
    float top = 0.0;
    for (int side = -1; side <= 1; side++) {
        float cell = floor(along) + float(side), number = mod(cell, count);
        vec4 random = hashed(noise, ivec2(int(number), 7 * row + int(number / NOISE_SIZE)));
        float away = (along - cell - random.r) / (0.6 + 0.4 * random.g);
        top = max(top, (0.45 + 0.55 * random.g) * sqrt(max(1.0 - away * away, 0.0)));
    }
    return top;
}

// Flat ridges, each greener than the one behind, with haze between them. Alpha is 0 above them all.
vec4 farWoods(sampler2D noise, sampler2D ramps, Sky sky, float snow, vec3 direction) {
    vec2 bearing = normalize(direction.xz + 1e-6);
    float rise = direction.y / max(length(direction.xz), 1e-3), turn = atan(bearing.x, bearing.y) / radians(360.0);
    vec4 found = vec4(0.0);
    for (int ridge = 0; ridge < (sky.woods > 0.0 && rise < 0.16 ? RIDGES : 0); ridge++) {
        float near = float(ridge) / float(RIDGES - 1), count = floor(mix(900.0, 330.0, near));
        vec4 form = roughNoise(noise, bearing * mix(5.0, 3.6, near) + 17.0 * float(ridge + 1));
        float foot = mix(-0.008, -0.052, near), crest = foot + sky.woods * mix(0.15, 0.045, sqrt(near)) * max(form.r - 0.18, 0.0);
        float grove = ridge == 0 ? 0.0 : smoothstep(0.44, 0.56, valueNoise(noise, bearing * 13.0 + 29.0 * float(ridge)).g);
        float canopy = crest + grove * min(2.0 * sky.woods, 1.0) * (0.35 + crowns(noise, turn * count, count, ridge)) * 5.0 / count;
        if (rise > canopy) continue;
        bool isWood = rise > crest - 2.0 * grove / count && grove > 0.0;
        vec3 own = ridge == 0 ? rampColour(ramps, RAMP_WATER, 1.0)
            : isWood ? rampColour(ramps, RAMP_NEEDLES, 2.0) : snow > 0.3 ? rampColour(ramps, RAMP_SNOW, 2.0) : rampColour(ramps, RAMP_GROUND, 2.0);
        float sunk = floor(smoothstep(0.0, 0.04, crest - rise) * 3.0) / 3.0;
        float clear = mix(mix(0.26, 0.5, near), ridge == RIDGES - 1 ? 1.0 - sky.fog : 0.16, sunk);
        found = vec4(mix(sky.hazeColour, own, clear), 1.0);
    }
    return found;
}

vec3 skyColour(sampler2D noise, sampler2D ramps, Clock clock, Sky sky, vec3 direction) {
    float height = max(direction.y, 0.0), tone = FOG_TONE - min(9.0 * max(height - 0.012, 0.0), 1.5 + 1.2 * height);
    vec2 above = direction.xz / (height + 0.09) * 0.9, drift = sky.windVelocity / 60.0;
    float density = driftingNoise(noise, clock, above + 20.0, drift).b;
    float edge = 0.86 - 0.62 * sky.cloudiness + 0.3 * (1.0 - smoothstep(0.01, 0.07, height));
    bool isCloud = sky.cloudiness > 0.0 && density > edge;
    float belly = driftingNoise(noise, clock, above * 1.03 + 20.0, drift).b;
    vec3 cloud = rampColour(ramps, RAMP_SNOW, belly < edge + 0.01 ? 3.5 : 4.0);
    return isCloud ? mix(sky.hazeColour, cloud, smoothstep(0.0, 0.08, height)) : rampColour(ramps, RAMP_SKY, tone);
}

// The sky takes no lamps, fog or outline.
FrameTexel skyTexel(FrameSettings settings, float dither, vec3 colour) {
    return FrameTexel(
        vec4(colour * settings.exposure, 1.0),
        vec4(128.0, 128.0, packedKindAndRow(KIND_SKY, NO_RAMP)) / 255.0,
        vec2(0.0, NO_OBJECT),
        vec4(dither, 0.0, 0.2 + 0.5 * settings.day, 0.0)
    );
}
