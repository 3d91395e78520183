// What a texel of ground is made of, before any light: turf and its textures, or a cliff's rock.
#include "lib/ground/relief.glsl"
#include "lib/ground/terrain_texel.glsl"
#include "lib/ground/turf.glsl"

struct GroundSettings {
    float strata;
    bool hasNaturalRock;
    float brinks;
    float crags;
    float lip;  // metres that turf hangs over a cliff
    float textureStrength;  // of grass
    bool avoidsRepetition;
    bool hasPalette;  // materials then meet in a dither, and don't blend
};

struct Covering {
    Material first;
    Material second;
    float weight;  // the second's
    bool isCliff;
    float mostLight;  // tones that the sun may add
    vec3 normal;
    vec3 offSurface;  // a point just clear of it, at which to look for shadows
    vec3 texturePlace;  // a texel of the materials' textures, and a variant
    Weathering weather;
    Local local;
};

const float STRATUM = 0.62;  // metres

// Rock in uneven courses: a broken dark seam under each, and joints that don't line up.
Material cliffRock(sampler2D noise, Camera camera, float strata, vec3 world, float wander) {
    float along = dot(world, camera.right), texel = texelHeight(camera, world), perMetre = texelsPerMetreAt(camera, world);
    float height = world.y / STRATUM + 1.1 * wander;
    int course = int(floor(height));
    vec4 layer = hashed(noise, ivec2(course, 3));
    float blockLength = 0.9 + 1.1 * layer.g;
    float run = along / blockLength + 7.0 * layer.b;
    vec4 block = hashed(noise, ivec2(floor(run), course));

    float tone = 3.0 - step(0.45 * layer.r + 0.55 * block.r, 0.52 * strata);
    bool seam = fract(height) * STRATUM < texel && block.g < 1.05 * strata;
    bool joint = fract(run) * blockLength * perMetre < 1.0 && block.b < 0.7 * strata;
    bool ledge = (1.0 - fract(height)) * STRATUM < texel && block.a < 0.4 * strata;
    if (perMetre > 4.5) tone = seam || joint ? min(tone - 1.0, 2.0) : tone + float(ledge);
    return Material(MATERIAL_ROCK, RAMP_ROCK, tone - step(height, -2.0));
}

// A ragged lip of the turf from the top, and rock below it. `random` is the same down a column of texels.
Material cliffFace(sampler2D noise, Camera camera, GroundSettings settings, TerrainTexel texel, Material top, float random) {
    vec4 wander = valueNoise(noise, texel.world.xz / 3.1 + vec2(0.0, texel.world.y * 0.4));
    float lip = settings.lip * (0.55 + 0.55 * wander.g + 0.6 * random * random), below = texel.crest - texel.world.y;
    if (below < lip) return Material(top.index, top.ramp, floor(top.tone) - 0.5 * float(top.ramp == RAMP_GROUND));
    Material rock = Material(MATERIAL_ROCK, RAMP_ROCK, 0.0);
    if (settings.hasNaturalRock) rock.tone = slabTone(noise, camera, settings.strata, texel.world, wander.r);
    else rock = cliffRock(noise, camera, settings.strata, texel.world, wander.r);
    if (settings.lip > 0.0 && below < lip + texelHeight(camera, texel.world)) rock.tone = min(rock.tone, 2.0) - 1.0;
    return rock;
}

// Noise-shaped patches, each with its own variant, offset and mirroring. Their seams are ragged, so they blend.
vec3 texturePlaceAt(sampler2D noise, GroundSettings settings, vec2 ground, float variety, float random) {
    vec2 texel = floor(ground * SPRITE_TEXELS_PER_METRE + 0.01);
    if (!settings.avoidsRepetition) return vec3(texel, 0.0);
    vec4 own = hashed(noise, ivec2(variety * 7.0 + 0.12 * random, 19) + ivec2(ground / 41.0 + variety) * ivec2(8, 3));
    return vec3(texel * vec2(sign(own.b - 0.5), 1.0) + floor(own.rg * TEXTURE_SIDE), floor(own.a * VARIANTS * 0.999));
}

// `detail` fades the texture to the material's plain colour.
Material textured(sampler2DArray materials, GroundSettings settings, float index, vec3 place, Weathering weather, float detail) {
    float material = underSnow(index, weather);
    vec4 texel = materialTexel(materials, material, place.z, ivec2(place.xy));
    float strength = detail * (material == MATERIAL_GRASS ? settings.textureStrength : 1.0);
    vec2 shown = strength < 0.6 && texel.g != texel.a ? texel.ba : vec2(mix(texel.b, texel.r, strength), texel.g);
    return Material(material, shown.y, shown.x + weathered(material, weather));
}

// A palette holds half tones of turf and snow, and whole ones of the rest.
bool hasHalfTones(Material material) {
    return material.ramp == RAMP_GROUND || material.ramp == RAMP_SNOW;
}

float unlitTone(Material material, bool hasPalette, float baseTone, float localTone) {
    float steps = hasHalfTones(material) ? COLUMNS_PER_TONE : 1.0;
    float held = hasPalette ? floor(material.tone * steps + 0.4) / steps : material.tone;
    return held + (material.ramp == RAMP_GROUND ? localTone : baseTone + trunc(localTone - baseTone));
}

Material inRelief(Material material, Relief relief) {
    if (relief.isRock) return Material(MATERIAL_ROCK, RAMP_ROCK, relief.tone);
    return Material(material.index, material.ramp, material.tone + relief.tone);
}

Covering coveringAt(
    sampler2D noise, sampler2DArray paint, sampler2DArray fields, sampler2DArray coverage, sampler2DArray materials,
    Camera camera, Landscape landscape, GroundSettings settings, TerrainTexel texel
) {
    Land land = landscape.land;
    vec3 world = texel.world;
    vec4 column = hashed(noise, ivec2(texel.cell.x, 0));
    vec4 blade = hashed(noise, ivec2(texel.cell.x, (texel.cell.y + int(column.r * 4.0)) >> 2));
    bool isLevel = texel.normal.y > 0.02;
    vec2 slope = slopeAt(fields, land, world.xz);
    vec4 grain = valueNoise(noise, isLevel ? world.xz / 0.55 + 61.0 : world.xz / 1.9 + world.y * vec2(1.9, 1.3));
    vec3 normal = isLevel ? normalOfSlope(land, world.xz, slope) : texel.normal;
    if (!isLevel && land.wear > 0.0) normal = wallNormal(slope, grain.ba, land, texel);

    // A blade hides what lies behind its root, which frays the edge of every patch and shadow.
    float perMetre = texelsPerMetreAt(camera, world);
    vec3 back = vec3(camera.right.z, 0.0, -camera.right.x) * float(!camera.isFromAbove);
    vec3 fray = back * floor(blade.g * blade.g * 2.6) / (perMetre * min(camera.forward.y, -0.3));
    vec2 ground = isLevel ? world.xz + fray.xz : world.xz;

    Local local = localAt(noise, paint, landscape.local, ground, texel.threshold, 0.3);
    Weathering weather = weatheringAt(noise, paint, landscape.turf, ground, local.snow);
    Cover cover = coverAt(coverage, land, ground);
    vec3 place = texturePlaceAt(noise, settings, world.xz, weather.variety, blade.b);
    float detail = isLevel ? min(perMetre / SPRITE_TEXELS_PER_METRE, 1.0) : 0.0;
    Material first = textured(materials, settings, cover.first, place, weather, detail);
    Material second = textured(materials, settings, cover.second, place, weather, detail);
    float weight = settings.hasPalette || !isLevel ? 0.0 : cover.weight;
    if (settings.hasPalette && isLevel && cover.weight > mix(0.5, texel.threshold, 0.6 * local.dither)) first = second;

    if (!isLevel) {
        first = cliffFace(noise, camera, settings, texel, first, column.g);
    } else if (camera.isFromAbove && !land.isSmooth && fieldsAt(fields, land, world.xz).meanLevel - world.y / land.levelHeight > CLIFF_FOOT) {
        first = second = textured(materials, settings, MATERIAL_ROCK, place, weather, detail);
    }
    // Full sun would bleach a wall to the tone of the turf.
    float mostLight = !isLevel && settings.hasNaturalRock && first.ramp == RAMP_ROCK ? 0.0 : ANY_LIGHT;
    if (isLevel && !land.isSmooth && !camera.isFromAbove && settings.brinks > 0.0) {
        Relief brink = brinkAt(fields, camera, land, settings.brinks, texel, ground, slope, grain.rg);
        first = inRelief(first, brink);
        second = inRelief(second, brink);
        mostLight = hasHalfTones(first) ? brink.mostLight : ceil(brink.mostLight);
    }
    if (isLevel && land.isSmooth && settings.crags > 0.0 && cover.first != MATERIAL_DIRT) {
        Relief crag = cragAt(noise, fields, land, settings.crags, world.xz, slope);
        first = inRelief(first, crag);
        second = inRelief(second, crag);
    }
    first.tone = unlitTone(first, settings.hasPalette, landscape.local.tone.value, local.tone);
    second.tone = unlitTone(second, settings.hasPalette, landscape.local.tone.value, local.tone);

    vec3 offSurface = world + texel.normal * (isLevel && !land.isSmooth ? 0.06 : 0.14) + fray * float(isLevel && first.ramp == RAMP_GROUND);
    if (!isLevel && !land.isSmooth) offSurface += normal * 0.3 * land.wear;  // clear of its own small juts
    return Covering(first, second, weight, !isLevel, mostLight, normal, offSurface, place, weather, local);
}
