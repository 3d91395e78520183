// Painted maps: four channels to a layer of one texture array.

// A setting that a brush can change from place to place.
struct Paintable {
    float value;  // where nothing is painted
    float least;
    float greatest;
    float channel;
    vec4 placing;  // a scale and an offset, from metres to the texture; all 0 if nothing is painted
};

// From -1 to 1, and 0 where nothing is painted.
float paintAt(sampler2DArray paint, vec4 placing, float channel, vec2 ground) {
    if (placing.x == 0.0) return 0.0;
    vec3 place = vec3(ground * placing.xy + placing.zw, floor(channel / 4.0));
    vec4 chosen = vec4(equal(vec4(mod(channel, 4.0)), vec4(0.0, 1.0, 2.0, 3.0)));
    return (floor(dot(textureLod(paint, place, 0.0), chosen) * 255.0 + 0.5) - 128.0) / 127.0;
}

// Paint above 0 moves a setting toward its greatest value, and paint below toward its least.
float painted(sampler2DArray paint, Paintable setting, vec2 ground) {
    float amount = paintAt(paint, setting.placing, setting.channel, ground);
    return setting.value + abs(amount) * ((amount > 0.0 ? setting.greatest : setting.least) - setting.value);
}
