// One of the IS_ switches says which kind. It has no attributes: a vertex's number says which particle it is.
#include "inputs/camera.glsl"
#include "inputs/clock.glsl"
#include "inputs/land.glsl"
#include "inputs/local.glsl"
#include "inputs/weather.glsl"
#include "lib/weather/particles.glsl"
uniform sampler2D emitters;
uniform ivec3 air_cells;  // the first of those in view, and how many are in a row
uniform float air_cell_size;
uniform vec3 air_paintable;
uniform float air_amount;
uniform vec2 firefly_paint;
flat out vec4 bounds;
flat out vec4 place;  // and its slant
flat out vec4 paint;  // its row, its tone, how far it has faded, and its dither

#if defined(IS_SMOKE) || defined(IS_EMBERS) || defined(IS_SPARKLES)
Particle getParticle(int index, vec2 wind, out vec3 source, out float ramp) {
    int emitter = index / int(EMITTER_SLOTS), slot = index - emitter * int(EMITTER_SLOTS);
    vec4 where = texelFetch(emitters, ivec2(0, emitter), 0), what = texelFetch(emitters, ivec2(1, emitter), 0);
    ivec2 seed = ivec2(what.w, what.w * 7.0);
    source = where.xyz;
#if defined(IS_SMOKE)
    Life life = lifeOf(noise_lattice, getClock(), seed, slot, 5.5, 8.0);
    Particle particle = puff(life, wind, where.w);
    ramp = RAMP_SNOW;
#else
#if defined(IS_EMBERS)
    Life life = lifeOf(noise_lattice, getClock(), seed, slot, 2.4, 4.0);
    Particle particle = ember(life, wind, where.w);
#else
    Life life = lifeOf(noise_lattice, getClock(), seed, slot, 2.2, 2.0);
    Particle particle = sparkle(life, where.w);
#endif
    ramp = what.y;
    particle.tone += what.z;
    what.x *= 0.6;
#endif
    if (life.rank > what.x) particle.size = vec2(0.0);
    return particle;
}
#else
Particle getParticle(int index, vec2 wind, out vec3 source, out float ramp) {
    int number = index / int(AIR_SLOTS), slot = index - number * int(AIR_SLOTS), row = number / air_cells.z;
    ivec2 cell = air_cells.xy + ivec2(number - row * air_cells.z, row);
    float most = AIR_SLOTS;
#if defined(IS_RAIN)
    Life life = lifeOf(noise_lattice, getClock(), cell, slot, 0.8, 1.0);
    Particle particle = raindrop(life, wind, dot(wind, camera_right.xz));
    ramp = RAMP_SNOW;
#elif defined(IS_SNOWFALL)
    Life life = lifeOf(noise_lattice, getClock(), cell + 50, slot, 8.0, most);
    Particle particle = snowflake(life, wind);
    ramp = RAMP_SNOW;
#elif defined(IS_LEAVES)
    Life life = lifeOf(noise_lattice, getClock(), cell + 100, slot, 7.0, most);
    Particle particle = leaf(life, wind);
    ramp = RAMP_FOLIAGE;
#else
    Life life = lifeOf(noise_lattice, getClock(), cell + 150, slot, 5.0, most);
    Particle particle = firefly(life);
    particle.tone += firefly_paint.y;
    ramp = firefly_paint.x;
#endif
    vec2 ground = (vec2(cell) + life.random.rg) * air_cell_size;
    float amount = painted(paint_maps, getPaintable(air_paintable, air_amount), ground);
#ifdef IS_FIREFLIES
    Fields here = fieldsAt(land_fields, getLand(), ground);
    float swarm = smoothstep(0.45, 0.7, valueNoise(noise_lattice, ground / 9.0 + 33.0).r);
    amount *= 0.03 + 0.2 * swarm * (1.0 - here.openWater) + 1.8 * here.openWater * (1.0 - here.openWater);
#endif
    source = vec3(ground.x, surfaceHeight(land_fields, getLand(), ground), ground.y);
    amount /= pow(max(spreadAt(getCamera(), dot(source, camera_forward)), 1.0), 2.0);  // or the distance would be a swarm
    if (life.rank >= amount) particle.size = vec2(0.0);
    return particle;
}
#endif

void main() {
    Camera camera = getCamera();
    vec3 source;
    float ramp;
    Particle particle = getParticle(gl_VertexID / 3, wind_heading * (0.3 + 2.2 * wind_strength), source, ramp);
    vec3 world = source + particle.offset;
    float depth = dot(world, camera.forward), zoom = texelsPerMetreAt(camera, world) / SPRITE_TEXELS_PER_METRE;
    if (particle.size.x == 0.0 || spreadAt(camera, depth) < 0.25) {
        gl_Position = CULLED;
        return;
    }
#ifndef IS_SMOKE
    zoom = clamp(floor(zoom), 1.0, 3.0);
#endif
    vec2 size = max(floor(particle.size * zoom + 0.5), 1.0);
    vec2 corner = 2.0 * vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2);  // one triangle round it costs half as much as two
#ifdef IS_RAIN
    size.x = 1.0;
#endif
#ifdef IS_SPARKLES
    size = (particle.size - 1.0) * zoom + 1.0;  // odd, so that its arms are one texel wide
#endif
    Local local = getLocalOfSolid(source);
    bounds = vec4(floor(toTexels(camera, world) + 0.5) - floor(size / 2.0), size);
    place = vec4(world, particle.slant);
    paint = vec4(local.firstRamp + ramp, particle.tone, particle.fading, local.dither);
    vec2 texels = bounds.xy + corner * size + vec2((2.0 * corner.x - 1.0) * ceil(abs(particle.slant) * size.y), 0.0);
    vec4 clip = toClip(camera, getWindow(), texels, depth);
    gl_Position = clip / abs(clip.w);
}
