struct Blade {
    vec4 root;  // and its height, or 0 for none
    vec4 pose;  // lean to the right, shear, width, and its card in the atlas
    vec4 paint;  // tone, sheen, the first row of its ramps, and dither
};
