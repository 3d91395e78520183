// Gathers all that a blade depends on.
#include "grass/wake_map.glsl"
#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/landscape.glsl"
#include "inputs/sunlight.glsl"
#include "inputs/weather.glsl"
#include "lib/grass/pose.glsl"
uniform sampler2D glades;  // how much of its height is cut
uniform vec3 camera_eye;
uniform float grass_radius;
uniform float grass_width;
uniform float grass_density;
uniform vec2 theme_grasses;
uniform float grass_flowers;
uniform float grass_seed_heads;
uniform float wind_sway;
uniform float grass_flower_rate;
uniform float grass_foreshortening;
uniform float grass_sheen;

Grass getGrass() {
    return Grass(
        grass_radius, getPaintable(PAINT_GRASS_HEIGHT, grass_height), grass_width,
        getPaintable(PAINT_GRASS_DENSITY, grass_density), theme_grasses,
        getPaintable(PAINT_GRASS_FLOWERS, grass_flowers), grass_seed_heads
    );
}

// `wake` is how hard movers push it.
Blade getBlade(vec2 ground, vec2 wake) {
    Camera camera = getCamera();
    Landscape landscape = getLandscape();
    float cut = textureLod(glades, inWakeMap(ground), 0.0).r;
    Growth growth = growthAt(noise_lattice, paint_maps, land_fields, ground_coverage, material_textures, landscape, getGrass(), ground, cut);
    float shift = bladeShift(noise_lattice, land_fields, shadow_map, getClock(), getSunlight(), getClouds(), landscape.land, growth.root);
    GrassMotion motion = GrassMotion(wind_sway, grass_flower_rate, grass_foreshortening, grass_sheen, grass_furrow);
    vec2 push = pushAt(camera, camera_eye, growth.root, wake);
    return posedBlade(noise_lattice, paint_maps, camera, getClock(), getWind(), motion, growth, push, wake != vec2(0.0), shift);
}
