// Painted maps: four to a layer of one texture array. render/passes/paint.py fills it.
uniform sampler2DArray paint_maps;
uniform vec4 paint_placing;  // a scale and an offset, from metres to the texture

// From -1 to 1, and 0 where nothing is painted.
float paintAt(float channel, vec2 ground) {
    vec3 place = vec3(ground * paint_placing.xy + paint_placing.zw, floor(channel / 4.0));
    vec4 chosen = vec4(equal(vec4(mod(channel, 4.0)), vec4(0.0, 1.0, 2.0, 3.0)));
    return (floor(dot(textureLod(paint_maps, place, 0.0), chosen) * 255.0 + 0.5) - 128.0) / 127.0;
}

// `setting` is its PAINT_ constant: a channel, and the least and greatest values that paint moves it toward.
float painted(vec3 setting, float value, vec2 ground) {
    float amount = paintAt(setting.x, ground);
    return value + abs(amount) * ((amount > 0.0 ? setting.z : setting.y) - value);
}
