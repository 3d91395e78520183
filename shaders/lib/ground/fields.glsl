// Maps over the land, with a sample at each corner of a cell, as world/land/fields.py packs them.
struct Land {
    vec2 firstCorner;  // in cells from the world's origin
    vec2 lastCorner;  // in cells from the first
    float levelHeight;  // metres
    float horizonStretch;  // how much wider than the land its mirrored copies are
    float wear;  // of the edges of terraces
    bool isSmooth;  // or else terraced
    bool shadesSlopes;  // terraces don't, except from above, where only shading can show a cliff
};

struct Fields {
    float wet;
    float openWater;
    float churn;
    float meanLevel;
};

struct Footing {
    float height;  // metres
    bool isFirm;  // dry, inside the world, and clear of any cliff's edge
};

// From the first corner. Beyond its edge the land is mirrored, which is what the horizon is made of.
vec2 inCells(Land land, vec2 ground) {
    vec2 place = ground / CELL - land.firstCorner, inside = clamp(place, vec2(0.0), land.lastCorner);
    return inside + (inside - place) / land.horizonStretch;
}

vec4 fieldLayer(sampler2DArray fields, Land land, vec2 ground, float layer) {
    return textureLod(fields, vec3((inCells(land, ground) + 0.5) / (land.lastCorner + 1.0), layer), 0.0);
}

Fields fieldsAt(sampler2DArray fields, Land land, vec2 ground) {
    vec4 values = fieldLayer(fields, land, ground, 0.0);
    return Fields(values.r, values.g, values.b, values.a);
}

// It slopes from one corner to the next, even across a cliff.
float levelAround(sampler2DArray fields, Land land, vec2 ground) {
    return fieldLayer(fields, land, ground, 2.0).r;
}

// Rise over run. On terraces it is that of the land smoothed.
vec2 slopeAt(sampler2DArray fields, Land land, vec2 ground) {
    return fieldLayer(fields, land, ground, 1.0).ba;
}

vec2 currentAt(sampler2DArray fields, Land land, vec2 ground) {
    return fieldLayer(fields, land, ground, 1.0).rg;
}

vec3 normalOfSlope(Land land, vec2 ground, vec2 rise) {
    vec2 slope = rise * float(land.shadesSlopes), place = ground / CELL - land.firstCorner;
    slope *= clamp(1.0 + min(place, land.lastCorner - place) / 4.0, -1.0, 1.0);  // turns gradually where the land is mirrored
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

vec3 groundNormal(sampler2DArray fields, Land land, vec2 ground) {
    return normalOfSlope(land, ground, slopeAt(fields, land, ground));
}

Footing footingAt(sampler2DArray fields, Land land, vec2 ground) {
    vec2 place = ground / CELL - land.firstCorner;
    ivec2 cell = ivec2(clamp(place, vec2(0.0), land.lastCorner - 1.0));
    vec2 within = place - vec2(cell);
    vec2 a = texelFetch(fields, ivec3(cell, 2), 0).rg, b = texelFetch(fields, ivec3(cell + ivec2(1, 0), 2), 0).rg;
    vec2 c = texelFetch(fields, ivec3(cell + ivec2(0, 1), 2), 0).rg, d = texelFetch(fields, ivec3(cell + 1, 2), 0).rg;
    vec4 levels = vec4(a.r, b.r, c.r, d.r), waters = vec4(a.g, b.g, c.g, d.g);
    vec4 weights = vec4(1.0 - within.x, within.x, 1.0 - within.x, within.x) * vec4(vec2(1.0 - within.y), within.yy);

    // A chamfer never comes where the nearest corner's level has this much of the weight.
    vec2 nearest = within.y < 0.5 ? (within.x < 0.5 ? a : b) : (within.x < 0.5 ? c : d);
    bool isClear = land.isSmooth || dot(weights, vec4(equal(levels, vec4(nearest.r)))) > 0.7 + 0.14 * land.wear;
    vec2 here = land.isSmooth ? vec2(dot(weights, levels), dot(weights, waters)) : nearest;
    bool isInside = all(greaterThan(place, vec2(0.1))) && all(lessThan(place, land.lastCorner - 0.1));
    return Footing(here.r * land.levelHeight, isClear && isInside && here.r > here.g + 0.03);
}

// Of the ground or the water, at the nearest corner of a cell.
float surfaceHeight(sampler2DArray fields, Land land, vec2 ground) {
    vec2 levels = texelFetch(fields, ivec3(clamp(inCells(land, ground) + 0.5, vec2(0.0), land.lastCorner), 2), 0).rg;
    return max(levels.r, levels.g) * land.levelHeight;
}
