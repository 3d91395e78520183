    ivec2 start = texel * scale, end = min(start + ivec2(scale), viewport);
    vec3 total = vec3(0.0);
    for (int y = start.y; y < end.y; y++) {
        for (int x = start.x; x < end.x; x++) {
            // Not texelFetch: in Godot 3 it turns an imported picture into linear light.
            vec2 middle = (vec2(ivec2(x, topRowFirst ? viewport.y - 1 - y : y)) + 0.5) / vec2(viewport);
            total += round(clamp(textureLod(TEXTURE, middle, 0.0).rgb, 0.0, 1.0) * 255.0);
        }
    }
    vec3 colour = averaged(total, (end.x - start.x) * (end.y - start.y));
