// The sky of a perspective view: haze at the horizon, and clouds on a high plane.
#include "lib/noise.glsl"
#include "lib/surfaces/finish.glsl"

struct Sky {
    float cloudiness;
    vec2 windVelocity;
    vec3 hazeColour;
};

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
