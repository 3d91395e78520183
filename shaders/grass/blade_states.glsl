// Where each blade stands and how it is painted, a texel to a blade.
uniform sampler2D blade_root;
uniform sampler2D blade_paint;
