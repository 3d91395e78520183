#include "lib/clock.glsl"
uniform float seconds;
uniform float time_loop;

Clock getClock() {
    return Clock(seconds, time_loop);
}
