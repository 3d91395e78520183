// The maps of wakes and of glades, which lie round the camera.
uniform vec4 wake_placing;  // a scale and an offset, from metres to either texture

vec2 inWakeMap(vec2 ground) {
    return ground * wake_placing.xy + wake_placing.zw;
}
