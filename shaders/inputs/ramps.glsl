uniform sampler2D ramp_table;
