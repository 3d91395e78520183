// The frame is a G-buffer: a lit colour, and three attachments that tell a look what each texel shows.
struct FrameTexel {
    vec4 colour;  // and its shade, packed
    vec4 surface;  // the normal across the view (two parts), and then a KIND_ constant and the row of its ramp, packed
    vec2 depth;  // metres along the view, and an object id; a drawn model adds a fraction for its part
    vec4 strengths;  // dither, outline, focus, and the tone
};

// Those three attachments, decoded.
struct Surface {
    vec3 normal;  // in view space
    float kind;
    float ramp;
    float tone;
    float depth;
    float dither;
    float outline;
    float focus;
};

const float TONE_CODE = 40.0 / 255.0;  // what one tone adds to the stored value

const float HALOED = 10.0;  // added to the shade of a texel that a glow has lit
const float GLOWS = 20.0, SPARKLES = 21.0;  // in place of a shade, for what gives off light and for a speck of it

// Shade is how many tones the want of sunlight took, or if negative, gave. It keeps to the upper half of alpha, which says that a texel is drawn.
float packedShade(float shade) {
    return 1.0 - floor(max(shade + 2.0, 0.0) * 4.0 + 0.5) / 255.0;
}

float unpackedShade(float alpha) {
    return floor((1.0 - alpha) * 255.0 + 0.5) / 4.0 - 2.0;
}

bool isHaloed(float shade) {
    return shade >= HALOED - 2.0;
}

// The kind takes three bits of two bytes, and the row the rest.
vec2 packedKindAndRow(float kind, float row) {
    float high = floor(row / 256.0);
    return vec2(kind + 8.0 * high, row - 256.0 * high);
}

vec2 kindAndRow(vec4 surface) {
    vec2 codes = floor(surface.zw * 255.0 + 0.5);
    float high = floor(codes.x / 8.0);
    return vec2(codes.x - 8.0 * high, codes.y + 256.0 * high);
}

float unpackedTone(float code) {
    return floor(code * 255.0 + 0.5) / 255.0 / TONE_CODE + LOWEST_TONE;
}

// Clamped, since a frame that lacks an attachment has one texel in its place.
vec4 attachmentAt(sampler2D attachment, ivec2 texel) {
    return texelFetch(attachment, clamp(texel, ivec2(0), textureSize(attachment, 0) - 1), 0);
}

// A cleared texel holds no object, and so is sky. Clearing to anything but zero is slow.
float depthAt(sampler2D depths, ivec2 texel) {
    vec2 stored = attachmentAt(depths, texel).xy;
    return stored.y == NO_OBJECT ? SKY_DEPTH : stored.x;
}

vec3 unpackedNormal(vec4 surface) {
    vec2 across = (surface.xy * 255.0 - 128.0) / 127.0;
    return vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));
}

Surface surfaceAt(sampler2D surfaces, sampler2D depths, sampler2D strengths, ivec2 texel) {
    vec4 surface = attachmentAt(surfaces, texel), strength = attachmentAt(strengths, texel);
    vec2 codes = kindAndRow(surface);
    return Surface(unpackedNormal(surface), codes.x, codes.y, unpackedTone(strength.w), depthAt(depths, texel), strength.x, strength.y, strength.z);
}
