#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/landscape.glsl"
#include "inputs/sunlight.glsl"
#include "inputs/weather.glsl"
#include "lib/sprites/placing.glsl"
#include "sprites/atlas.glsl"
#include "sprites/sprite_instance.glsl"
uniform float wind_trees;
// A SpriteCard and a SpriteShading, packed for sprite.frag.
flat out vec4 bounds;
flat out vec4 rectangle;
flat out vec4 root;
flat out vec4 traits;
flat out vec4 lighting;
flat out vec4 strengths;

void main() {
    Camera camera = getCamera();
    Spot spot = getSpot();
    Sprite sprite = getSprite(spot);
    if (!isShown(camera, spot, sprite)) {
        gl_Position = CULLED;
        return;
    }
    Landscape landscape = getLandscape();
    Material under = turfAt(noise_lattice, paint_maps, ground_coverage, material_textures, landscape, position.xz, sprite.local.snow);
    float cloud = cloudShadow(noise_lattice, getClock(), getClouds(), position);
    SpriteShading shading = spriteShading(land_fields, shadow_map, getSunlight(), landscape.land, spot, sprite, under, cloud);
    shading.outline *= texelFetch(sprite_table, ivec2(FIRST_FRAME_COLUMN, sprite.index), 0).z;
    SpriteCard card = spriteCard(sprite_table, camera, getClock(), sun_direction, scatter_fine_pixels, spot, sprite);
#ifdef SWAYS
    float sways = texelFetch(sprite_table, ivec2(FIRST_FRAME_COLUMN, sprite.index), 0).w * step(0.0, spot.size);
    card.sway = spriteSway(noise_lattice, paint_maps, camera, getClock(), getWind(), wind_trees * sways, spot, card);
#endif

    bounds = vec4(card.corner, card.size);
    rectangle = card.rectangle;
    root = vec4(card.root, card.lean);
    traits = vec4(shading.ramps, shading.style, float(card.isMirrored) + 2.0 * float(card.isInk) + 16.0 * (card.sway + 8.0));
    lighting = vec4(shading.shift, shading.turfTone, shading.cloud, shading.snow);
    strengths = vec4(shading.dither, shading.outline, shading.firstRamp, shading.object);
    gl_Position = spriteToClip(camera, getWindow(), spot, card, cardCorner(gl_VertexID % 6));
}
