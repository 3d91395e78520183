// Rivers, lakes and waterfalls.
#include "lib/clouds.glsl"
#include "lib/ground/fields.glsl"
#include "lib/ground/terrain_texel.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/surfaces/lit.glsl"

struct Water {
    float depth;
    float foam;
    float glints;
    float speed;
    Clock clock;  // its own, which moves in steps
};

// Its colour before light. Foam and glints borrow the snow's ramp.
struct WaterColour {
    float ramp;
    float tone;
};

// Level dashes, one to a tile of the picture. Each swells, drifts downstream and is gone before it leaves its tile.
bool isDash(sampler2D noise, Water water, vec2 texel, vec2 current, vec2 tile, float chance, float longest, int layer) {
    vec2 place = vec2(texel.x + floor(hashed(noise, ivec2(floor(texel.y / tile.y), layer)).r * tile.x), texel.y);
    ivec2 seed = ivec2(floor(place / tile)) + layer * 37;
    float rate = fitted(water.clock, 0.45 * water.speed), life = water.clock.seconds * rate + hashed(noise, seed).g;
    float lives = water.clock.loop > 0.0 ? max(floor(rate * water.clock.loop + 0.5), 1.0) : NOISE_SIZE;
    vec4 random = hashed(noise, seed + int(mod(floor(life) + 0.5, lives)) * ivec2(13, 29));
    vec2 room = tile - vec2(longest, 1.0);
    vec2 middle = tile / 2.0 + room * (0.3 * (random.gb - 0.5) + 0.7 * current * (fract(life) - 0.5));
    vec2 offset = mod(place, tile) - floor(middle);
    float reach = 0.5 * longest * sin(3.1416 * fract(life)) * (0.5 + 0.5 * random.a);
    return random.r < chance && offset.y == 0.0 && abs(offset.x + 0.25) < reach;
}

// As on a map: still. The flat renderer in render/ has the twin.
WaterColour waterFromAbove(Water water, Fields here) {
    if (here.wet < 0.5 + 0.35 * water.foam) return WaterColour(RAMP_SNOW, 4.0);
    return WaterColour(RAMP_WATER, settled(3.4 - 2.2 * water.depth * smoothstep(0.5, 1.05, here.openWater)));
}

WaterColour river(sampler2D noise, sampler2DArray fields, Camera camera, Land land, Water water, TerrainTexel texel) {
    vec3 world = texel.world;
    Fields here = fieldsAt(fields, land, world.xz);
    if (camera.isFromAbove) return waterFromAbove(water, here);
    vec2 flow = currentAt(fields, land, world.xz);
    vec2 current = acrossView(camera, vec3(flow.x, 0.0, flow.y));
    vec2 across = vec2(dot(world, camera.right), dot(world.xz, camera.right.zx * vec2(1.0, -1.0)));
    vec4 ripple = driftingNoise(noise, water.clock, across / vec2(1.5, 0.8), vec2(0.1, -0.4) * water.speed);
    vec4 lace = driftingNoise(noise, water.clock, world.xz / 0.9, vec2(0.3) * water.speed);
    vec4 bubbles = driftingNoise(noise, water.clock, across / vec2(0.7, 0.6), vec2(0.0, -1.2) * water.speed);

    float shoreline = water.foam > 0.0 ? 0.42 + water.foam * 1.25 * (lace.r - 0.2) : -1.0;
    float froth = water.foam * here.churn * 2.0 - 1.15 * bubbles.g;
    if (here.wet < min(shoreline, 0.93) || froth > 0.0) return WaterColour(RAMP_SNOW, 4.0);
    if (froth > -0.2 && here.churn > 0.02) return WaterColour(RAMP_WATER, 4.0);

    float deep = smoothstep(0.5, 1.05, here.openWater + 0.2 * (ripple.r - 0.5));
    vec4 swell = roughNoise(noise, world.xz / 19.0);
    float tone = settled(3.4 - 2.2 * water.depth * deep * (0.72 + 0.56 * swell.r + 0.1 * (ripple.g - 0.5)));

    // Seen from close by, dashes grow as the texels of sprites do.
    float zoom = camera.convergence > 0.0 ? 1.0 : max(floor(camera.texelsPerMetre / SPRITE_TEXELS_PER_METRE), 1.0);
    vec2 zoomed = floor(texel.texels / zoom);
    if (isDash(noise, water, zoomed, current, vec2(17.0, 9.0), 0.55 * water.glints, 5.0, 1)) return WaterColour(RAMP_SNOW, 5.0);
    if (isDash(noise, water, zoomed, current, vec2(19.0, 5.0), 1.7 * swell.g - 0.4, 10.0, 2)) tone += 1.0;
    return WaterColour(RAMP_WATER, tone);
}

WaterColour waterfall(sampler2D noise, Water water, TerrainTexel texel) {
    vec4 random = hashed(noise, ivec2(texel.cell.x, 7));
    float fallen = texel.crest - texel.world.y, cycles = water.clock.seconds * fitted(water.clock, 1.3 * water.speed);
    float streak = fract(sqrt(fallen + 0.2) * (0.7 + 0.5 * random.g) - cycles + random.r);
    if (streak < water.foam * (0.25 + 0.3 * fallen) * (0.4 + random.b)) return WaterColour(RAMP_SNOW, 4.0);
    return WaterColour(RAMP_WATER, streak > 0.7 ? 3.0 : 4.0);
}

// A fall's face is wider than its stream, and the bank shows through the rest.
bool isBesideFall(sampler2DArray fields, Land land, TerrainTexel texel) {
    return texel.normal.y < 0.5 && fieldsAt(fields, land, texel.world.xz).wet < 0.52;
}

WaterColour waterColourAt(sampler2D noise, sampler2DArray fields, Camera camera, Land land, Water water, TerrainTexel texel) {
    if (texel.normal.y > 0.5) return river(noise, fields, camera, land, water, texel);  // WebGL has no ?: for structures
    return waterfall(noise, water, texel);
}

// Water mirrors the sky, so shade takes less from it than from land; and its ripples shake a shadow's edge.
float waterShift(sampler2D noise, sampler2D shadowMap, Camera camera, Clock clock, Sunlight sun, Clouds clouds, Water water, TerrainTexel texel) {
    float sway = sin(float(texel.cell.y) * 1.7 + 6.2832 * fract(water.clock.seconds * fitted(water.clock, 0.4 * water.speed))) * 0.14;
    vec3 probe = shadowProbe(camera, texel.world, texel.world + texel.normal * 0.1 + camera.right * sway);
    float sunlit = sunReaches(shadowMap, sun.shadowMatrix, probe);
    return 0.5 * lightShift(sun, vec3(0.0, 1.0, 0.0), sunlit, cloudShadow(noise, clock, clouds, probe));
}

LitSurface shadeWater(sampler2D ramps, bool isGrey, TerrainTexel texel, Local local, WaterColour unlit, float shift) {
    LitSurface lit = onRamp(ramps, local, unlit.ramp, unlit.tone, shift, texel.world, texel.normal, KIND_WATER, WATER_OBJECT);
    if (isGrey) lit.colour = vec3(unlit.ramp == RAMP_SNOW ? ALBEDOS_HIGH.w : mix(ALBEDO_WATER, ALBEDO_SHALLOWS, (lit.tone - 2.0) / 1.5));
    return lit;
}
