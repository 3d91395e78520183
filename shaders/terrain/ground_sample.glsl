// All about a texel of ground that time does not change.
#include "terrain/ground_struct.glsl"
#include "lib/albedo.glsl"
#include "lib/camera.glsl"
#include "lib/clouds.glsl"
#include "lib/grid.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/turf.glsl"
uniform float ground_strata;
uniform float ground_lip;
uniform float ground_texture;
uniform bool ground_anti_repetition;
uniform bool look_print_facets;
flat in vec4 plane;
flat in float crest;
in vec3 surface_point;

const float STRATUM = 0.62;  // metres

// Rock in uneven courses: a broken dark seam under each, and joints that don't line up.
Material cliff(vec3 world, float wander) {
    float along = dot(world, camera_right), texel = texelHeight(world);
    float height = world.y / STRATUM + 1.1 * wander;
    int course = int(floor(height));
    vec4 layer = hashed(ivec2(course, 3));
    float blockLength = 0.9 + 1.1 * layer.g;
    float run = along / blockLength + 7.0 * layer.b;
    vec4 block = hashed(ivec2(floor(run), course));

    float tone = 3.0 - step(0.45 * layer.r + 0.55 * block.r, 0.52 * ground_strata);
    bool seam = fract(height) * STRATUM < texel && block.g < 1.05 * ground_strata;
    bool joint = fract(run) * blockLength * texelsPerMetre(world) < 1.0 && block.b < 0.7 * ground_strata;
    bool ledge = (1.0 - fract(height)) * STRATUM < texel && block.a < 0.4 * ground_strata;
    if (texelsPerMetre(world) > 4.5) tone = seam || joint ? min(tone - 1.0, 2.0) : tone + float(ledge);
    return Material(MATERIAL_ROCK, RAMP_ROCK, tone - step(height, -2.0));
}

// Noise-shaped patches, each with its own variant, offset and mirroring. Their seams are ragged, so they blend.
vec3 patternPlace(vec2 ground, Weathering weather, float luck) {
    vec2 texel = floor(ground * SPRITE_TEXELS_PER_METRE + 0.01);
    if (!ground_anti_repetition) return vec3(texel, 0.0);
    vec4 own = hashed(ivec2(weather.variety * 7.0 + 0.12 * luck, 19) + ivec2(ground / 41.0 + weather.variety) * ivec2(8, 3));
    return vec3(texel * vec2(sign(own.b - 0.5), 1.0) + floor(own.rg * TEXTURE_SIDE), floor(own.a * VARIANTS * 0.999));
}

Material textured(float material, vec3 place, Weathering weather, float sharpness) {
    material = underSnow(material, weather);
    vec4 texel = materialTexel(material, place.z, ivec2(place.xy));
    float strength = sharpness * (material == MATERIAL_GRASS ? ground_texture : 1.0);
    vec2 shown = strength < 0.6 && texel.g != texel.a ? texel.ba : vec2(mix(texel.b, texel.r, strength), texel.g);
    return Material(material, shown.y, shown.x + weathered(material, weather));
}

// A palette holds half tones of turf and snow, and whole ones of the rest.
float unlitTone(Material material, Local local) {
    float steps = material.ramp == RAMP_GROUND || material.ramp == RAMP_SNOW ? COLUMNS_PER_TONE : 1.0;
    float held = has_palette ? floor(material.tone * steps + 0.4) / steps : material.tone;
    return held + (material.ramp == RAMP_GROUND ? local.tone : ground_tone + trunc(local.tone - ground_tone));
}

#ifdef PRINTED
float printedGround(vec3 world, vec3 lit, float first, float second, float share, vec3 place, Weathering weather) {
    float lattice = FORM_LATTICE / camera_texels_per_metre;
    vec3 normal = look_print_facets ? plane.xyz : groundNormal(camera_convergence > 0.0 ? world.xz : (floor(world.xz / lattice) + 0.5) * lattice);
    vec3 at = from_above ? vec3(world.x, 0.0, world.z) : lit, blur = vec3(1.0, 0.0, 0.0) / camera_texels_per_metre;
    float sunlit = (sunReaches(at + blur) + sunReaches(at - blur) + sunReaches(at + blur.zyx) + sunReaches(at - blur.zyx)) / 4.0;
    float light = mix(1.0, mix(SHADOW_TONE, 1.0, sunlit), light_shadows * sun_presence);
    return mix(printedMaterial(first, place, weather), printedMaterial(second, place, weather), share) * formOf(normal) * light;
}
#endif

Ground surveyed() {
    vec3 world = camera_convergence > 0.0 ? surface_point : onPlane(gl_FragCoord.xy + buffer_origin, plane);
    ivec2 cell = gridCell(gl_FragCoord.xy);
    vec4 column = hashed(ivec2(cell.x, 0));
    vec4 blade = hashed(ivec2(cell.x, (cell.y + int(column.r * 4.0)) >> 2));
    bool isLevel = plane.y > 0.02;
    vec3 normal = isLevel ? groundNormal(world.xz) : plane.xyz;

    // A blade hides what lies behind its root, which frays the edge of every patch and shadow.
    vec3 back = vec3(camera_right.z, 0.0, -camera_right.x) * float(!from_above);
    vec3 fray = back * floor(blade.g * blade.g * 2.6) / (texelsPerMetre(world) * min(camera_forward.y, -0.3));
    vec3 overhead = isLevel ? world + fray : vec3(world.x, crest, world.z);
    Local local = localSettings(overhead.xz, ditherThreshold(cell), 0.3);
    Weathering weather = weatheringAt(overhead.xz, local.snow);
    Cover cover = coverAt(overhead.xz);
    vec3 place = patternPlace(world.xz, weather, blade.b);
    float sharpness = isLevel ? min(texelsPerMetre(world) / SPRITE_TEXELS_PER_METRE, 1.0) : 0.0;
    Material material = textured(cover.first, place, weather, sharpness), other = textured(cover.second, place, weather, sharpness);
    float share = has_palette || !isLevel ? 0.0 : cover.share;
    if (has_palette && isLevel && cover.share > mix(0.5, ditherThreshold(cell), 0.6 * local.dither)) material = other;

    if (!isLevel) {
        vec4 wander = valueNoise(world.xz / 3.1 + vec2(0.0, world.y * 0.4));
        float lip = ground_lip * (0.55 + 0.55 * wander.g + 0.6 * column.g * column.g), below = crest - world.y;
        if (below < lip) {
            material.tone = floor(material.tone) - 0.5 * float(material.ramp == RAMP_GROUND);
        } else {
            material = cliff(world, wander.r);
            if (ground_lip > 0.0 && below < lip + texelHeight(world)) material.tone = min(material.tone, 2.0) - 1.0;
        }
    } else if (from_above && !land_is_smooth && fieldsAt(world.xz).meanLevel - world.y / terrain_step > CLIFF_FOOT) {
        material = other = textured(MATERIAL_ROCK, place, weather, sharpness);
    }

    vec3 lit = world + plane.xyz * (isLevel && !land_is_smooth ? 0.06 : 0.14) + fray * float(isLevel && material.ramp == RAMP_GROUND);
    float shift = lightShift(normal, sunReaches(from_above ? vec3(world.x, 0.0, world.z) : lit), 0.0);
#ifdef PRINTED
    share = (1.0 + 0.2 * local.tone) * (isLevel ? printedGround(world, lit, material.index, other.index, share, place, weather) : -1.0);
#endif
    vec2 tones = vec2(unlitTone(material, local), unlitTone(other, local));
    return Ground(world, normal, towardClouds(lit), local.firstRamp + vec2(material.ramp, other.ramp), tones, share, shift, local.dither, local.outline);
}
