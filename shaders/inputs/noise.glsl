uniform sampler2D noise_lattice;
