// One-texel outlines and rims, from the four side neighbours only.
#include "lib/camera.glsl"
#include "lib/ramps.glsl"
#include "lib/surface.glsl"
uniform float look_edges_highlight;
uniform float look_edges_gap;
uniform float look_edges_fade;
uniform vec2 rim_direction;
uniform sampler2D outline_colours;

struct Edges {
    float outline;
    float rim;
};

Edges edgesAt(ivec2 texel, Surface here) {
    if (here.kind == KIND_SKY || here.kind == KIND_COVER || here.kind == KIND_WATER) return Edges(0.0, 0.0);
    float perTexel = camera_texels_per_metre / 16.0;  // the thresholds are metres at 16 texels a metre
    perTexel /= pow(max(spreadAt(here.depth), 0.3), 3.0);  // or far ground, seen at a graze, would be all outline
    float recession = 0.0, fold = 0.0;
    for (int side = 0; side < 4; side++) {
        ivec2 toward = side < 2 ? ivec2(side * 2 - 1, 0) : ivec2(0, side * 2 - 5);
        vec4 surface = attachmentAt(frame_surface, texel + toward);
        float farther = depthAt(texel + toward) - here.depth;
        if (here.kind == KIND_SOLID && camera_convergence > 0.0 && floor(surface.z * 255.0 + 0.5) == KIND_COVER && mod(here.ramp, RAMP_COUNT) == RAMP_GROUND) return Edges(0.0, 0.0);
        // The sum is signed, so that a flat slope cancels. Capped, or a tree in front would cancel a real edge.
        recession += max(farther * perTexel, -0.3);

        // A convex fold: normals spread apart across it. Taking one side only keeps it from looking like wireframe.
        vec2 change = unpackedNormal(surface).xy - here.normal.xy;
        bool bothSolid = here.kind == KIND_SOLID && floor(surface.z * 255.0 + 0.5) == KIND_SOLID;
        if (bothSolid && dot(change, vec2(toward)) > 0.1) fold = max(fold, -dot(change, rim_direction));
    }
    float rim = step(0.3, fold);
    return Edges(smoothstep(look_edges_gap, look_edges_gap + look_edges_fade, recession) * (1.0 - rim), rim);
}

// Tones by which the edges move a texel along its ramp.
float edgeShift(Edges edges, Surface here) {
    float outline = edges.outline * here.outline * (here.kind == KIND_BILLBOARD ? 1.7 : 2.5);
    float shift = edges.rim * look_edges_highlight * 1.7 - outline;
    return here.kind == KIND_BILLBOARD ? floor(shift + 0.5) : settled(shift);
}

// A model may have an outline of its own colour. Alpha is how fully it replaces this texel.
vec4 ownOutline(ivec2 texel, Edges edges, Surface here) {
    float model = attachmentAt(frame_depth, texel).y - FIRST_MODEL_OBJECT;
    vec4 ink = attachmentAt(outline_colours, ivec2(max(model, 0.0), 0));
    return vec4(ink.rgb, ink.a * step(0.0, model) * step(0.25, edges.outline * here.outline));
}
