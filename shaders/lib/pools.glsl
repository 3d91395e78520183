// Lamps as the flat discs of a print, and their pools of focus. The twin of world/scene/pools.py.

// What lamps bring to a place, each from 0 to 1.
struct Glow {
    float light;
    float focus;  // how sharply a print shows it
};

// Where pools overlap, the strongest counts. `lamp` is a place in plan, the radius of its light, and that of its focus.
Glow withLamp(Glow glow, vec4 lamp, vec2 ground) {
    float away = distance(ground, lamp.xy);
    return Glow(max(glow.light, 1.0 - away / max(lamp.z, 1e-3)), max(glow.focus, 1.0 - smoothstep(0.3 * lamp.w, lamp.w, away)));
}

// What lamplight adds to a print's exposure. `day` is 0 at night and 1 by day.
float poolExposure(float grey, float lamplight, float day) {
    return (1.0 - day) * lamplight * POOL_GAIN / (1.0 + POOL_SHOULDER * grey);
}
