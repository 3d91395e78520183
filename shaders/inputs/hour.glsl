#include "lib/hour.glsl"
uniform vec4 hour_dark;  // a tint, and the saturation
uniform vec3 hour_light;

HourGrade getHourGrade() {
    return HourGrade(hour_dark.rgb, hour_light, hour_dark.w);
}
