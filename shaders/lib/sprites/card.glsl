// The card on which a sprite is drawn: flat on the screen, and whole texels in size and place.
struct SpriteCard {
    vec2 corner;  // its lower left on the camera's grid
    vec2 size;  // in texels
    vec4 rectangle;  // its art's corner and size in the atlas; all 0 for a blob of shadow
    vec3 root;
    float lean;  // how much nearer it is with each metre up the picture
    bool isMirrored;
    float sway;  // texels by which its top leans to the right; it is that much wider on each side
    bool isInk;  // whether a print shows it as a black silhouette
};

struct SpriteShading {
    vec2 ramps;  // its art picks one of the two for each texel
    float style;  // a STYLE_ constant
    float object;  // its id
    float shift;  // tones that paint adds, and for ground cover, light too
    float turfTone;  // of what it stands on
    float cloud;
    float snow;
    float dither;
    float outline;
    float firstRamp;
};
