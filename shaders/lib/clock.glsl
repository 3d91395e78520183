// Time as every motion sees it. The twin of world/clock.py.
struct Clock {
    float seconds;
    float loop;  // seconds after which everything repeats, or 0 for never
};

// The nearest rate, in cycles a second, that repeats with the loop.
float fitted(Clock clock, float rate) {
    return clock.loop > 0.0 && rate > 0.0 ? max(floor(rate * clock.loop + 0.5), 1.0) / clock.loop : rate;
}

// The clock at the latest pose, at `rate` poses a second; 0 is smooth. Things of one phase all step together.
Clock stepped(Clock clock, float rate, float phase) {
    float steps = fitted(clock, rate), time = steps > 0.0 ? (floor(clock.seconds * steps + phase) - phase) / steps : clock.seconds;
    return Clock(time < 0.0 ? time + clock.loop : time, clock.loop);
}

// A sine wave that repeats with the loop. `phase` is in cycles.
float oscillation(Clock clock, float rate, float phase) {
    return sin(6.2832 * fract(clock.seconds * fitted(clock, rate) + phase));
}
