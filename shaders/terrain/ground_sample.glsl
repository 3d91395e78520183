// Gathers all about a texel of ground that time does not change.
#include "inputs/landscape.glsl"
#include "inputs/sunlight.glsl"
#include "inputs/weather.glsl"
#include "lib/ground/albedo.glsl"
#include "lib/ground/sunlit.glsl"
#include "terrain/terrain_texel.glsl"
uniform float ground_strata;
uniform bool ground_natural_rock;
uniform float ground_brinks;
uniform float ground_crags;
uniform float ground_lip;
uniform float ground_texture;
uniform bool ground_anti_repetition;
uniform bool look_print_facets;

// The switches only leave out code that would not run.
GroundSettings getGroundSettings() {
    GroundSettings settings = GroundSettings(
        ground_strata, ground_natural_rock, ground_brinks, ground_crags, ground_lip, ground_texture, ground_anti_repetition, has_palette
    );
#ifdef ONLY_SLABS
    settings.hasNaturalRock = true;
#endif
#ifdef ONLY_BLOCKS
    settings.hasNaturalRock = false;
#endif
#ifdef NO_BRINKS
    settings.brinks = 0.0;
#endif
#ifdef NO_CRAGS
    settings.crags = 0.0;
#endif
    return settings;
}

GroundSample getGroundSample() {
    Camera camera = getCamera();
    Sunlight sun = getSunlight();
    Landscape landscape = getLandscape();
    GroundSettings settings = getGroundSettings();
    TerrainTexel texel = getTerrainTexel();
    Covering covering = coveringAt(noise_lattice, paint_maps, land_fields, ground_coverage, material_textures, camera, landscape, settings, texel);
#ifdef PRINTED
    float grey = groundGrey(land_fields, material_textures, shadow_map, camera, sun, landscape.land, look_print_facets, texel, covering);
#else
    float grey = 0.0;
#endif
    return sampleGround(shadow_map, camera, sun, getClouds(), texel.world, covering, grey);
}
