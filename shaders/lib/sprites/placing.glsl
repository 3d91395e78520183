// What is worked out once for a whole sprite: its card, its frame, and the light at its root.
#include "lib/camera.glsl"
#include "lib/ground/turf.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/sprites/card.glsl"
#include "lib/sprites/spot.glsl"
#include "lib/wind.glsl"

const float FOOTING = 0.45;  // metres nearer than its root, or the ground would cut off its lowest rows

// From above, sprites stand as on a map, the more southerly in front.
float spriteDepth(Camera camera, Spot spot) {
    return camera.isFromAbove ? -140.0 - 0.05 * spot.position.z : dot(spot.position, camera.forward) - FOOTING;
}

// A tree against the lens would only be in the way.
bool isShown(Camera camera, Spot spot, Sprite sprite) {
    return sprite.stands && spreadAt(camera, spriteDepth(camera, spot)) >= (sprite.style == STYLE_PROP ? 0.3 : 0.05);
}

float animationFrame(sampler2D spriteTable, Clock clock, bool isStill, Spot spot, Sprite sprite) {
    vec4 timing = texelFetch(spriteTable, ivec2(2, sprite.index), 0);
    float pose = min(floor(fract(clock.seconds * fitted(clock, timing.x) + spot.random * 18.0) * timing.y), timing.y - 1.0);
    if (isStill || (timing.w > 0.5 && spot.pick == 0.0)) pose = 0.0;  // a gait stops when its owner does
    vec4 run = texelFetch(spriteTable, ivec2(3, sprite.index), 0);
    if (run.w > 0.0 && !isStill && spot.kind >= HABITAT_COUNT && spot.pick > 0.0) {
        return run[min(int(fract(clock.seconds * fitted(clock, run.w) + spot.random * 18.0) * 3.0), 2)];
    }
    return texelFetch(spriteTable, ivec2(FIRST_FRAME_COLUMN + pose, sprite.index), 0).x;
}

// A creature is drawn pixel for texel over a long stretch of depth, or its rows would double and drop as it walks.
float heldZoom(float zoom) {
    return zoom / clamp(zoom, 0.8, 2.0);
}

SpriteCard spriteCard(sampler2D spriteTable, Camera camera, Clock clock, vec3 toSun, bool isFine, Spot spot, Sprite sprite) {
    bool isBlob = spot.size < 0.0;
    float zoom = abs(spot.size) * texelsPerMetreAt(camera, spot.position) / SPRITE_TEXELS_PER_METRE;
    if (isFine && camera.convergence > 0.0 && sprite.style == STYLE_ANIMAL) zoom = heldZoom(zoom);
    vec2 shape = isBlob ? sprite.rectangle.z * 0.7 * vec2(1.0, -0.8 * camera.forward.y) : sprite.rectangle.zw;
    vec2 size = max(floor(shape * zoom + 0.5), 1.0);
    float sunk = sprite.inWater ? 0.0 : floor(min(sprite.rectangle.w / 8.0, 2.0) * zoom);
    vec2 corner = floor(toTexels(camera, spot.position) + 0.5) - vec2(floor(size.x / 2.0), isBlob ? sunk + floor(size.y / 2.0) : sunk);
    float frame = animationFrame(spriteTable, clock, camera.isFromAbove, spot, sprite);
    vec4 rectangle = isBlob ? vec4(0.0) : sprite.rectangle + vec4(frame * sprite.rectangle.z, 0.0, 0.0, 0.0);

    // The art is lit from the left, so props turn to the sun. Animals and cover face as they please.
    bool isFlipped = spot.kind >= HABITAT_COUNT && spot.random > 0.5;
    bool isMirrored = sprite.style == STYLE_PROP ? (dot(toSun, camera.right) > 0.0) != isFlipped : spot.random > 0.5;
    bool isInk = !isBlob && sprite.style != STYLE_COVER && texelFetch(spriteTable, ivec2(FIRST_FRAME_COLUMN, sprite.index), 0).y > 0.5;
    return SpriteCard(corner, size, rectangle, spot.position, camera.isFromAbove ? 0.0 : cardLean(camera), isMirrored, 0.0, isInk);
}

// How far the wind leans a sprite's top, in quarters of a texel. It moves in the grass's steps, or six a second.
float spriteSway(sampler2D noise, sampler2DArray paint, Camera camera, Clock clock, Wind wind, float amount, Spot spot, SpriteCard card) {
    Clock posed = stepped(clock, wind.poseRate > 0.0 ? wind.poseRate : 6.0, spot.random);
    float gust = windAt(noise, paint, posed, wind, spot.position.xz), across = dot(wind.heading, camera.right.xz);
    float stir = (0.35 + 0.5 * abs(gust)) * wind.strength * (1.0 - painted(paint, wind.shelter, spot.position.xz));
    float lean = gust * (across + 0.3 * sign(across)) + stir * oscillation(posed, 0.3 + 0.15 * spot.random, 9.0 * spot.random);
    return floor(clamp(amount * lean * sqrt(card.size.y) * 0.75, -7.0, 7.0) * 4.0 + 0.5) / 4.0;
}

// Ground cover is lit at its root, as the turf under it is. A blob of shadow is drawn as cover in that turf's own colour.
SpriteShading spriteShading(
    sampler2DArray fields, sampler2D shadowMap,
    Sunlight sun, Land land, Spot spot, Sprite sprite, Material under, float cloud
) {
    Local local = sprite.local;
    SpriteShading shading = SpriteShading(
        sprite.ramps, sprite.style, FIRST_SPRITE_OBJECT + float(sprite.index),
        local.tone, under.tone, cloud, local.snow, local.dither, local.outline, local.firstRamp
    );
    if (spot.size < 0.0) {
        shading.ramps = vec2(under.ramp);
        shading.style = STYLE_COVER;
        shading.shift += lightShift(sun, vec3(0.0, 1.0, 0.0), 0.25, 0.0);
    } else if (sprite.style == STYLE_COVER) {
        float sunlit = sunReaches(shadowMap, sun.shadowMatrix, spot.position + vec3(0.0, 0.06, 0.0));
        shading.shift += lightShift(sun, groundNormal(fields, land, spot.position.xz), sunlit, step(0.5, cloud));
        shading.turfTone = under.ramp == RAMP_GROUND ? under.tone : 2.0;
    }
    return shading;
}

vec4 spriteToClip(Camera camera, Window window, Spot spot, SpriteCard card, vec2 corner) {
    float depth = spriteDepth(camera, spot), rise = corner.y * card.size.y / texelsPerMetreAt(camera, card.root) * card.lean;
    vec4 clip = toClip(camera, window, card.corner + corner * card.size + vec2((2.0 * corner.x - 1.0) * ceil(abs(card.sway)), 0.0), spot.size < 0.0 ? depth + 0.03 : depth - rise);
    return clip / abs(clip.w);  // flat on the screen
}
