uniform sampler2D atlas;
