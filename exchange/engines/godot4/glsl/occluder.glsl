// Gives the effects' camera the frame's depths. Its material also wipes out what was drawn behind them.
#include "lib/frame.glsl"
uniform sampler2D frame_depth;
uniform vec3 effects_depths;  // the camera's own depth along the view, and its near and far planes
uniform float camera_convergence;
uniform float camera_texels_per_metre;
out float engine_alpha;

void entry() {
    ivec2 texel = ivec2(gl_FragCoord.x, float(textureSize(frame_depth, 0).y) - gl_FragCoord.y);
    float near = effects_depths.y, far = effects_depths.z;
    float slack = 1.0 / camera_texels_per_metre;  // an overlay lies on its mesh, which may have been snapped to a texel
    float away = clamp(depthAt(frame_depth, texel) - effects_depths.x + slack, near, far);
    gl_FragDepth = (away - near) / (far - near) * (camera_convergence > 0.0 ? far / away : 1.0);
    engine_albedo = vec3(0.0);
    engine_alpha = 0.0;
}
