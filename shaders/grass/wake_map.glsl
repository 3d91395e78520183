// The maps of wakes and of glades, which lie round the camera.
uniform sampler2D wakes;  // how hard grass is pushed toward +x, -x, +z and -z
uniform float grass_furrow;
uniform float grass_height;  // sets the level at which a furrow is drawn
uniform vec4 wake_placing;  // a scale and an offset, from metres to either texture

vec2 inWakeMap(vec2 ground) {
    return ground * wake_placing.xy + wake_placing.zw;
}
