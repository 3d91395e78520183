// Smooth maps over one chunk of land, as world/fields.py packs them.
uniform sampler2DArray chunk_fields;
uniform vec2 chunk_first;

struct Fields {
    float wet;
    float openWater;
    float churn;
    float meanLevel;
};

vec4 fieldLayer(vec2 ground, float layer) {
    vec2 place = (ground / CELL - chunk_first + 0.5) / vec2(textureSize(chunk_fields, 0).xy);
    return textureLod(chunk_fields, vec3(place, layer), 0.0);
}

Fields fieldsAt(vec2 ground) {
    vec4 values = fieldLayer(ground, 0.0);
    return Fields(values.r, values.g, values.b, values.a);
}

vec2 currentAt(vec2 ground) {
    return fieldLayer(ground, 1.0).rg;
}
