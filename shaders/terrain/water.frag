#include "common/frame_output.glsl"
#include "lib/clouds.glsl"
#include "lib/grid.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/fields.glsl"
uniform float water_depth;
uniform float water_foam;
uniform float water_glints;
uniform float water_speed;
uniform float water_seconds;
flat in vec4 plane;
flat in float crest;
in vec3 surface_point;

struct Shade {
    float ramp;
    float tone;
};

// Level dashes, one to a tile of the picture. Each swells, drifts downstream and is gone before it leaves its tile.
bool dash(vec2 texels, vec2 current, vec2 tile, float share, float longest, int layer) {
    float zoom = camera_convergence > 0.0 ? 1.0 : max(floor(camera_texels_per_metre / SPRITE_TEXELS_PER_METRE), 1.0);
    vec2 place = floor(texels / zoom);
    place.x += floor(hashed(ivec2(floor(place.y / tile.y), layer)).r * tile.x);
    ivec2 name = ivec2(floor(place / tile)) + layer * 37;
    float rate = fitted(0.45 * water_speed), life = water_seconds * rate + hashed(name).g;
    float lives = time_loop > 0.0 ? max(floor(rate * time_loop + 0.5), 1.0) : NOISE_SIZE;
    vec4 luck = hashed(name + int(mod(floor(life) + 0.5, lives)) * ivec2(13, 29));
    vec2 room = tile - vec2(longest, 1.0);
    vec2 middle = tile / 2.0 + room * (0.3 * (luck.gb - 0.5) + 0.7 * current * (fract(life) - 0.5));
    vec2 offset = mod(place, tile) - floor(middle);
    float reach = 0.5 * longest * sin(3.1416 * fract(life)) * (0.5 + 0.5 * luck.a);
    return luck.r < share && offset.y == 0.0 && abs(offset.x + 0.25) < reach;
}

// As on a map: still, and the twin of render/flat/ground.py.
Shade charted(Fields land) {
    if (land.wet < 0.5 + 0.35 * water_foam) return Shade(RAMP_SNOW, 4.0);
    return Shade(RAMP_WATER, settled(3.4 - 2.2 * water_depth * smoothstep(0.5, 1.05, land.openWater)));
}

Shade river(vec3 world, vec2 texels) {
    Fields land = fieldsAt(world.xz);
    if (from_above) return charted(land);
    vec2 flow = currentAt(world.xz);
    vec2 current = acrossView(vec3(flow.x, 0.0, flow.y));
    vec2 across = vec2(dot(world, camera_right), dot(world.xz, camera_right.zx * vec2(1.0, -1.0)));
    vec4 ripple = driftingNoise(across / vec2(1.5, 0.8), vec2(0.1, -0.4) * water_speed, water_seconds);
    vec4 lace = driftingNoise(world.xz / 0.9, vec2(0.3) * water_speed, water_seconds);

    float shoreline = water_foam > 0.0 ? 0.42 + water_foam * 1.25 * (lace.r - 0.2) : -1.0;
    float froth = water_foam * land.churn * 2.0 - 1.15 * driftingNoise(across / vec2(0.7, 0.6), vec2(0.0, -1.2) * water_speed, water_seconds).g;
    if (land.wet < min(shoreline, 0.93) || froth > 0.0) return Shade(RAMP_SNOW, 4.0);
    if (froth > -0.2 && land.churn > 0.02) return Shade(RAMP_WATER, 4.0);

    float deep = smoothstep(0.5, 1.05, land.openWater + 0.2 * (ripple.r - 0.5));
    vec4 swell = roughNoise(world.xz / 19.0);
    float tone = settled(3.4 - 2.2 * water_depth * deep * (0.72 + 0.56 * swell.r + 0.1 * (ripple.g - 0.5)));
    if (dash(texels, current, vec2(17.0, 9.0), 0.55 * water_glints, 5.0, 1)) return Shade(RAMP_SNOW, 5.0);
    if (dash(texels, current, vec2(19.0, 5.0), 1.7 * swell.g - 0.4, 10.0, 2)) tone += 1.0;
    return Shade(RAMP_WATER, tone);
}

Shade waterfall(vec3 world, ivec2 cell) {
    vec4 thread = hashed(ivec2(cell.x, 7));
    float fallen = crest - world.y;
    float streak = fract(sqrt(fallen + 0.2) * (0.7 + 0.5 * thread.g) - water_seconds * fitted(1.3 * water_speed) + thread.r);
    if (streak < water_foam * (0.25 + 0.3 * fallen) * (0.4 + thread.b)) return Shade(RAMP_SNOW, 4.0);
    return Shade(RAMP_WATER, streak > 0.7 ? 3.0 : 4.0);
}

void main() {
    vec2 texels = gl_FragCoord.xy + buffer_origin;
    vec3 world = camera_convergence > 0.0 ? surface_point : onPlane(texels, plane);
    if (plane.y < 0.5 && fieldsAt(world.xz).wet < 0.52) discard;  // beside a fall, the bank shows
    ivec2 cell = gridCell(gl_FragCoord.xy);
    Local local = localSettings(world.xz, ditherThreshold(cell), 0.5);
    Shade material;  // WebGL has no ?: for structures
    if (plane.y > 0.5) material = river(world, texels);
    else material = waterfall(world, cell);

    // Water mirrors the sky, so shade takes less from it than from land; and its ripples shake a shadow's edge.
    float sway = sin(float(cell.y) * 1.7 + 6.2832 * fract(water_seconds * fitted(0.4 * water_speed))) * 0.14;
    vec3 lit = world + plane.xyz * 0.1 + camera_right * sway;
    if (from_above) lit = vec3(world.x, 0.0, world.z);
    float shift = 0.5 * lightShift(vec3(0.0, 1.0, 0.0), sunReaches(lit), cloudShadow(lit));
    float row = local.firstRamp + material.ramp, tone = clamp(material.tone + shift, LOWEST_TONE, HIGHEST_TONE);
    float albedo = material.ramp == RAMP_SNOW ? ALBEDOS_HIGH.w : mix(ALBEDO_WATER, ALBEDO_SHALLOWS, (tone - 2.0) / 1.5);
    writeFrame(is_grey ? vec3(albedo) : rampColour(row, tone), row, tone, world, plane.xyz, KIND_WATER, WATER_OBJECT, local);
}
