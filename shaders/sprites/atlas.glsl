uniform sampler2D atlas;
uniform bool scatter_fine_pixels;
