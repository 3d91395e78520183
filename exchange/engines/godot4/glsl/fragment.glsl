// What Godot gives a surface's texel, and takes from it.
in vec4 gl_FragCoord;
in int engine_layers;
out float gl_FragDepth;
out bool is_discarded;
out vec3 engine_albedo;
