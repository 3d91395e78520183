// Gathers a spot from its attributes, and the sprite that stands on it.
#include "inputs/land.glsl"
#include "inputs/local.glsl"
#include "lib/sprites/spot.glsl"
uniform sampler2D species_table;
uniform sampler2D sprite_table;
uniform sampler2D erase_channels;
uniform float scatter_density;
uniform float scatter_rocks;
uniform float scatter_animals;
in vec3 position;
in float kind;
in float pick;
in float rank;
in float random;
in float size;

Spot getSpot() {
    return Spot(position, kind, pick, rank, random, size);
}

Sprite getSprite(Spot spot) {
    Scatter scatter = Scatter(getPaintable(PAINT_SCATTER_DENSITY, scatter_density), scatter_rocks, scatter_animals, paint_placing);
    return spriteAt(noise_lattice, paint_maps, ground_coverage, species_table, sprite_table, erase_channels, getLand(), getLocalSettings(), scatter, spot);
}
