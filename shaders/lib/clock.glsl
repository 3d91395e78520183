// Time as every motion sees it. The twin of world/clock.py.
uniform float seconds;
uniform float time_loop;

// The nearest rate, in cycles a second, that repeats with the loop.
float fitted(float rate) {
    return time_loop > 0.0 && rate > 0.0 ? max(floor(rate * time_loop + 0.5), 1.0) / time_loop : rate;
}

// The time of the latest pose, at `rate` poses a second; 0 is smooth. Things of one phase all step together.
float stepped(float rate, float phase) {
    float steps = fitted(rate), time = steps > 0.0 ? (floor(seconds * steps + phase) - phase) / steps : seconds;
    return time < 0.0 ? time + time_loop : time;
}
