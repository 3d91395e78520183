uniform sampler2D outline_colours;
