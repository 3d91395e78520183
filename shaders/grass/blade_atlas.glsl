uniform sampler2D blade_atlas;
