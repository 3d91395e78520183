#include "frame_output.glsl"
#include "lib/clouds.glsl"
#include "lib/grid.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
#include "lib/turf.glsl"
uniform float ground_strata;
uniform float ground_lip;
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
    return Material(RAMP_ROCK, tone - step(height, -2.0));
}

void main() {
    vec3 world = camera_convergence > 0.0 ? surface_point : onPlane(gl_FragCoord.xy + buffer_origin, plane);
    ivec2 cell = gridCell(gl_FragCoord.xy);
    vec4 column = hashed(ivec2(cell.x, 0));
    vec4 blade = hashed(ivec2(cell.x, (cell.y + int(column.r * 4.0)) >> 2));
    bool isLevel = plane.y > 0.02;
    vec3 normal = isLevel ? groundNormal(world.xz) : plane.xyz;

    // A blade hides what lies behind its root, which frays the edge of every patch and shadow.
    vec3 back = vec3(camera_right.z, 0.0, -camera_right.x);
    vec3 fray = back * floor(blade.g * blade.g * 2.6) / (texelsPerMetre(world) * min(camera_forward.y, -0.3));
    vec3 overhead = isLevel ? world + fray : vec3(world.x, crest, world.z);
    Local local = localSettings(overhead.xz, ditherThreshold(cell), 0.3);
    Material material = turf(overhead, local);
    vec3 lit = world + plane.xyz * (isLevel && !land_is_smooth ? 0.06 : 0.14) + fray * float(isLevel && material.ramp == RAMP_GROUND);

    if (!isLevel) {
        vec4 wander = valueNoise(world.xz / 3.1 + vec2(0.0, world.y * 0.4));
        float lip = ground_lip * (0.55 + 0.55 * wander.g + 0.6 * column.g * column.g), below = crest - world.y;
        if (below < lip) {
            material.tone = floor(material.tone) - 0.5 * float(material.ramp == RAMP_GROUND);
        } else {
            material = cliff(world, wander.r);
            if (ground_lip > 0.0 && below < lip + texelHeight(world)) material.tone = min(material.tone, 2.0) - 1.0;
        }
    }

    float shift = lightShift(normal, sunReaches(lit), cloudShadow(lit));
    float brushed = local.tone - ground_tone;  // only turf has half tones
    shift += material.ramp == RAMP_GROUND ? local.tone : ground_tone + trunc(brushed);
    writeTone(material.ramp, material.tone + shift, world, normal, KIND_SOLID, GROUND_OBJECT, local);
}
