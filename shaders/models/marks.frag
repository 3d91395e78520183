// Finds the lines of drawn models, and the shade round them.
#include "inputs/grid.glsl"
#include "models/line_inputs.glsl"
out vec4 out_marks;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    Surface here = getSurface(texel);
    Camera camera = getCamera();
    float zoom = camera.texelsPerMetre / max(spreadAt(camera, here.depth), 1e-3);
    Marks marks = marksAt(frame_surface, frame_depth, frame_strengths, getLineSettings(), texel, here, zoom, getThreshold(gl_FragCoord.xy));
    out_marks = packedMarks(marks, here);
}
