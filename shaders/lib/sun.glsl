uniform vec3 sun_direction;
uniform vec3 band_direction;  // the same, but never so low that level ground falls into shade
