// One blade of grass at one moment, packed as its three state textures hold it.
struct Blade {
    vec4 root;  // its position, and its height or 0 for no blade
    vec4 pose;  // lean to the right, shear, width, and its drawing: a column of the atlas plus 16 times a row
    vec4 shading;  // tone, sheen, the first row of its ramps (plus a half if its flower is white), and dither plus twice its half tones of shade
};
