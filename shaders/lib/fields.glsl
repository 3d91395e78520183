// Maps over the land, with a sample at each corner of a cell, as world/land/fields.py packs them.
uniform sampler2DArray land_fields;
uniform vec2 land_first;
uniform float terrain_step;
uniform bool land_is_smooth;
uniform bool from_above;
uniform float horizon_stretch;

struct Fields {
    float wet;
    float openWater;
    float churn;
    float meanLevel;
};

vec2 lastCorner() {
    return vec2(textureSize(land_fields, 0).xy - 1);
}

// From the world's first corner. Beyond its edge the land is mirrored, which is what the horizon is made of.
vec2 inCells(vec2 ground) {
    vec2 place = ground / CELL - land_first, inside = clamp(place, vec2(0.0), lastCorner());
    return inside + (inside - place) / horizon_stretch;
}

vec4 fieldLayer(vec2 ground, float layer) {
    return textureLod(land_fields, vec3((inCells(ground) + 0.5) / (lastCorner() + 1.0), layer), 0.0);
}

Fields fieldsAt(vec2 ground) {
    vec4 values = fieldLayer(ground, 0.0);
    return Fields(values.r, values.g, values.b, values.a);
}

vec2 currentAt(vec2 ground) {
    return fieldLayer(ground, 1.0).rg;
}

// Straight up on terraces, except from above, where only shading can show a cliff.
vec3 groundNormal(vec2 ground) {
    vec2 slope = fieldLayer(ground, 1.0).ba * float(land_is_smooth || from_above), place = ground / CELL - land_first;
    slope *= clamp(1.0 + min(place, lastCorner() - place) / 4.0, -1.0, 1.0);  // turns gradually where the land is mirrored
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// The ground's height in metres, and then 1 if it is dry, inside the world, and clear of any cliff's edge.
vec2 footingAt(vec2 ground) {
    vec2 place = ground / CELL - land_first, last = lastCorner();
    ivec2 cell = ivec2(clamp(place, vec2(0.0), last - 1.0));
    vec2 within = place - vec2(cell);
    vec2 a = texelFetch(land_fields, ivec3(cell, 2), 0).rg, b = texelFetch(land_fields, ivec3(cell + ivec2(1, 0), 2), 0).rg;
    vec2 c = texelFetch(land_fields, ivec3(cell + ivec2(0, 1), 2), 0).rg, d = texelFetch(land_fields, ivec3(cell + 1, 2), 0).rg;
    vec4 levels = vec4(a.r, b.r, c.r, d.r), waters = vec4(a.g, b.g, c.g, d.g);
    vec4 weights = vec4(1.0 - within.x, within.x, 1.0 - within.x, within.x) * vec4(vec2(1.0 - within.y), within.yy);

    // A chamfer never comes where the nearest corner's level has this much of the weight.
    vec2 nearest = within.y < 0.5 ? (within.x < 0.5 ? a : b) : (within.x < 0.5 ? c : d);
    bool isFirm = land_is_smooth || dot(weights, vec4(equal(levels, vec4(nearest.r)))) > 0.7;
    vec2 here = land_is_smooth ? vec2(dot(weights, levels), dot(weights, waters)) : nearest;
    bool isInside = all(greaterThan(place, vec2(0.1))) && all(lessThan(place, last - 0.1));
    return vec2(here.r * terrain_step, isFirm && isInside && here.r > here.g + 0.03);
}
