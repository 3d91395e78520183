    // From here on rows run upward. Godot 3 stores a viewport that way, and Godot 4 the other way.
    ivec2 viewport = textureSize(TEXTURE, 0);
    bool topRowFirst = dFdx(UV.y) * dFdx(downward) + dFdy(UV.y) * dFdy(downward) > 0.0;
    ivec2 stored = clamp(ivec2(UV * vec2(viewport)), ivec2(0), viewport - ivec2(1));
    ivec2 pixel = ivec2(stored.x, topRowFirst ? viewport.y - 1 - stored.y : stored.y);
    int scale = max(texel_scale, 1);
    float alpha = textureLod(TEXTURE, (vec2(stored) + 0.5) / vec2(viewport), 0.0).a;
