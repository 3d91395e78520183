// The attachments of a frame besides colour, as a look reads them. render/frame.py lists what they hold.
uniform sampler2D frame_surface;
uniform sampler2D frame_depth;
uniform sampler2D frame_strengths;

const float TONE_CODE = 40.0 / 255.0;

struct Surface {
    vec3 normal;
    float kind;
    float ramp;
    float tone;
    float depth;
    float dither;
    float outline;
};

// Clamped, since a frame that lacks an attachment has one texel in its place.
vec4 attachmentAt(sampler2D attachment, ivec2 texel) {
    return texelFetch(attachment, clamp(texel, ivec2(0), textureSize(attachment, 0) - 1), 0);
}

// A cleared texel holds no object, and so is sky. Clearing to anything but zero is slow.
float depthAt(ivec2 texel) {
    vec2 stored = attachmentAt(frame_depth, texel).xy;
    return stored.y == NO_OBJECT ? SKY_DEPTH : stored.x;
}

vec3 unpackedNormal(vec4 surface) {
    vec2 across = (surface.xy * 255.0 - 128.0) / 127.0;
    return vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
}

Surface surfaceAt(ivec2 texel) {
    vec4 surface = attachmentAt(frame_surface, texel), strengths = attachmentAt(frame_strengths, texel);
    vec2 codes = floor(surface.zw * 255.0 + 0.5);
    float tone = floor(strengths.w * 255.0 + 0.5) / 255.0 / TONE_CODE + LOWEST_TONE;
    return Surface(unpackedNormal(surface), codes.x, codes.y, tone, depthAt(texel), strengths.x, strengths.y);
}
