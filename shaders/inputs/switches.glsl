uniform bool from_above;
uniform bool has_palette;
uniform bool sky_shown;
