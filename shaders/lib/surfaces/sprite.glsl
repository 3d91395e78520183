// Sprites. In the atlas, red is a tone, green picks one of two ramps, and blue marks where snow settles.
#include "lib/camera.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/sprites/card.glsl"
#include "lib/surfaces/lit.glsl"

// From 0 to 1 across the card and up it.
vec2 withinCard(SpriteCard card, vec2 texels) {
    return (floor(texels - card.corner) + 0.5) / card.size;
}

// `pixel` counts from the drawing's lower left. Beyond the drawing all is clear.
vec4 artPixel(sampler2D atlas, vec4 rectangle, vec2 pixel) {
    vec2 inside = clamp(pixel, vec2(0.0), rectangle.zw - 1.0);
    return texelFetch(atlas, ivec2(rectangle.xy + vec2(inside.x, rectangle.w - 1.0 - inside.y)), 0) * float(inside == pixel);
}

bool isSameArt(vec4 first, vec4 second) {
    return first.rga == second.rga;
}

// Cuts a big pixel's corner where a diagonal passes it, as Scale2x does, so that stairs become slopes at any zoom.
vec4 withCornerCut(sampler2D atlas, vec4 rectangle, vec2 place, vec4 art) {
    vec2 pixel = floor(place), fromMiddle = place - pixel - 0.5, toward = step(0.0, fromMiddle) * 2.0 - 1.0;
    vec2 across = vec2(toward.x, 0.0), up = vec2(0.0, toward.y);
    vec4 beside = artPixel(atlas, rectangle, pixel + across), above = artPixel(atlas, rectangle, pixel + up);
    bool isDiagonal = isSameArt(beside, above)
        && !isSameArt(beside, artPixel(atlas, rectangle, pixel - up)) && !isSameArt(above, artPixel(atlas, rectangle, pixel - across));
    return isDiagonal && dot(fromMiddle, toward) > 0.49 ? above : art;
}

// Alpha is below a half where nothing is drawn.
vec4 spriteArt(sampler2D atlas, bool isFine, SpriteCard card, vec2 texels) {
    vec2 within = withinCard(card, texels);
    // Whole rows move by whole texels, and the trunk's foot never does.
    within.x -= floor(card.sway * within.y * (0.25 + 0.75 * within.y) + 0.5) / card.size.x;
    if (abs(within.x - 0.5) > 0.5 && card.sway != 0.0) return vec4(0.0);
    vec2 place = clamp(vec2(card.isMirrored ? 1.0 - within.x : within.x, within.y), 0.0, 0.999) * card.rectangle.zw + 1e-3;
    vec4 art = artPixel(atlas, card.rectangle, floor(place));
    if (isFine && card.size.y > 1.3 * card.rectangle.w) art = withCornerCut(atlas, card.rectangle, place, art);
    return vec4(art.rgb, card.rectangle.z == 0.0 ? step(length(within - 0.5), 0.5) : art.a);
}

// 1 where something else shades an upright sprite. It is sampled on the sun's side of the card, which casts a shadow too.
float spriteShade(sampler2D shadowMap, Camera camera, Sunlight sun, SpriteCard card, vec3 world, float cloud) {
    vec3 probe = vec3(card.root.x, max(world.y, card.root.y + 0.3), card.root.z) + camera.right * dot(world - card.root, camera.right) * 0.5;
    float clearance = 0.3 + 0.3 * card.size.x / texelsPerMetreAt(camera, card.root);
    float sunlit = sunReaches(shadowMap, sun.shadowMatrix, probe + sun.direction * clearance * 1.5);
    return camera.isFromAbove ? 0.0 : step(0.5, max(1.0 - mix(1.0, sunlit, sun.shadowStrength * sun.presence), cloud));
}

LitSurface shadeSprite(
    sampler2D ramps, sampler2D shadowMap,
    Camera camera, Sunlight sun, SpriteCard card, SpriteShading shading, vec2 texels, vec4 art
) {
    float ramp = art.g > 0.5 ? shading.ramps.y : shading.ramps.x;
    if (shading.ramps.y == OWN_RAMPS) ramp = rampRow(shading.ramps.x + floor(art.g * 255.0 + 0.5));
    float tone = floor(art.r * (SPRITE_TONES - 1.0) + 0.5) + FIRST_SPRITE_TONE;
    bool isCover = shading.style == STYLE_COVER;
    vec3 world;
    float shift;
    if (isCover) {
        // A tuft's third tone is the turf's own, so it shows mostly where it breaks the edge of a shadow.
        if (ramp == RAMP_GROUND) tone = shading.turfTone + 0.5 * (tone - 3.0);
        shift = ramp == RAMP_GROUND || card.rectangle.z == 0.0 ? shading.shift : floor(0.5 * shading.shift + 0.5);
        if (card.rectangle.z == 0.0) tone = shading.turfTone;
        // For the look it lies in the ground's plane, so that nothing behind it gains an outline.
        world = onPlane(camera, texels, vec4(0.0, 1.0, 0.0, card.root.y), card.root);
    } else {
        if (shading.style == STYLE_PROP && art.b > 0.5 && shading.snow > 0.3) {
            ramp = RAMP_SNOW;
            tone = tone > 2.5 ? 4.0 : 3.0;
        }
        float height = withinCard(card, texels).y * card.size.y / texelsPerMetreAt(camera, card.root);
        float depth = dot(card.root, camera.forward) - height * card.lean;
        float shade = spriteShade(shadowMap, camera, sun, card, fromTexels(camera, texels, depth), shading.cloud);
        tone += floor(shading.shift + 0.5);
        shift = floor(mix(0.5 * sun.ambient - 1.0, 0.0, sun.strength * (1.0 - shade)) + 0.5);
        world = fromTexels(camera, texels, depth - 0.1);
    }
    Local local = Local(0.0, shading.dither, shading.outline, shading.snow, shading.firstRamp);
    vec3 normal = isCover ? vec3(0.0, 1.0, 0.0) : -camera.forward;
    return onRamp(ramps, local, ramp, tone, shift, world, normal, isCover ? KIND_COVER : KIND_BILLBOARD, shading.object);
}

// In a print, a fire is paper within a rim of ink, at any hour. Greys this small would be lost among the dots.
vec3 printedSprite(SpriteCard card, SpriteShading shading, vec4 art, vec3 exposed) {
    if (card.isInk) return vec3(0.0);
    return shading.object == FIRE_OBJECT && shading.style != STYLE_COVER ? vec3(art.r > (art.g > 0.5 ? 0.6 : 0.3)) : exposed;
}
