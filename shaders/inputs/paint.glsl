#include "lib/paint.glsl"
uniform sampler2DArray paint_maps;
uniform vec4 paint_placing;

// `setting` is its PAINT_ constant: a channel, and its least and greatest values.
Paintable getPaintable(vec3 setting, float value) {
    return Paintable(value, setting.y, setting.z, setting.x, paint_placing);
}
