// Point lights, and their pools of focus. The twin of world/scene/lamps.py.
uniform vec4 lamps[int(MAX_LAMPS)];
uniform int lamp_count;

// Light and focus, each from 0 to 1.
vec2 glowAt(vec2 ground) {
    vec2 glow = vec2(0.0);
    for (int index = 0; index < lamp_count; index++) {
        vec4 lamp = lamps[index];
        float away = distance(ground, lamp.xy);
        glow = max(glow, vec2(1.0 - away / max(lamp.z, 1e-3), 1.0 - smoothstep(0.3 * lamp.w, lamp.w, away)));
    }
    return glow;
}

float poolExposure(float grey, float light, float day) {
    return (1.0 - day) * light * POOL_GAIN / (1.0 + POOL_SHOULDER * grey);
}
