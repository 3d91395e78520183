// Three cameras draw each surface, and each keeps 42 bits of the frame. unpack.glsl reads the first two.
ivec4 bytesOf(vec4 values) {
    return ivec4(clamp(values, 0.0, 1.0) * 255.0 + 0.5);
}

ivec3 frameCodes() {
    ivec4 colour = bytesOf(out_colour), surface = bytesOf(out_surface), strengths = bytesOf(out_strengths);
    if (engine_layers == 0) {
        int rest = ((colour.a & 127) << 11) | (strengths.w << 3) | (surface.z & 7);
        return (colour.rgb << 6) | (ivec3(rest >> 12, rest >> 6, rest) & 63);
    }
    if (engine_layers == 1) {
        int row = int(min(kindAndRow(out_surface).y, LAST_ROW));
        ivec3 coarse = ivec3(clamp(out_strengths.xyz, 0.0, 1.0) * vec3(15.0, 31.0, 127.0) + 0.5);
        int shares = has_focus ? (coarse.x << 12) | (coarse.y << 7) | coarse.z : (strengths.x << 8) | strengths.y;
        return ivec3((surface.x << 6) | (row >> 4), (surface.y << 6) | ((row & 15) << 2) | (shares >> 14), shares & 16383);
    }
    int depth = int(floor(clamp(out_depth.x / depth_reach, -0.999, 0.999) * 8388608.0 + 0.5)) + 8388608;
    float object = out_depth.y < CODES ? out_depth.y : CODES - 4096.0 + mod(out_depth.y, 4096.0);
    return ivec3(depth >> 10, ((depth & 1023) << 4) | int(fract(object) * 16.0 + 0.5), object);
}

void entry() {
    main();
    engine_albedo = albedoFor(frameCodes());
}
