// For a surface that casts no shadow.
#include "lib/camera.glsl"

void main() {
    gl_Position = CULLED;
}
