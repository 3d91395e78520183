// One-texel outlines and rims, from the four side neighbours only.
#include "lib/camera.glsl"
#include "lib/frame.glsl"
#include "lib/ramps.glsl"

struct EdgeSettings {
    float highlight;  // the strength of rims
    float ink;  // how far a sprite's outline goes on, toward its ramp's first step
    float gap;  // the step in depth at which an outline starts, in metres at 16 texels a metre
    float fade;  // the further step over which it comes to full strength
    vec2 rimDirection;  // toward the light, across the view
};

// Each from 0 to 1.
struct Edges {
    float outline;
    float rim;
};

Edges edgesAt(sampler2D surfaces, sampler2D depths, Camera camera, EdgeSettings settings, ivec2 texel, Surface here) {
    if (here.kind == KIND_SKY || here.kind == KIND_COVER || here.kind == KIND_WATER || here.kind == KIND_PARTICLE) return Edges(0.0, 0.0);
    float perTexel = camera.texelsPerMetre / 16.0;
    perTexel /= pow(max(spreadAt(camera, here.depth), 0.3), 3.0);  // or far ground, seen at a graze, would be all outline
    float recession = 0.0, fold = 0.0;
    for (int side = 0; side < 4; side++) {
        ivec2 toward = side < 2 ? ivec2(side * 2 - 1, 0) : ivec2(0, side * 2 - 5);
        vec4 surface = attachmentAt(surfaces, texel + toward);
        float farther = depthAt(depths, texel + toward) - here.depth, kind = kindAndRow(surface).x;
        // In perspective, grass has its root's depth, so the turf beside it would be outlined.
        if (here.kind == KIND_SOLID && camera.convergence > 0.0 && kind == KIND_COVER && mod(here.ramp, RAMP_COUNT) == RAMP_GROUND) return Edges(0.0, 0.0);
        // The sum is signed, so that a flat slope cancels. Capped, or a tree in front would cancel a real edge.
        recession += max(farther * perTexel, -0.3);

        // A convex fold: normals spread apart across it. Taking one side only keeps it from looking like wireframe.
        vec2 change = unpackedNormal(surface).xy - here.normal.xy;
        bool bothSolid = (here.kind == KIND_SOLID || here.kind == KIND_DRAWN) && (kind == KIND_SOLID || kind == KIND_DRAWN);
        if (bothSolid && dot(change, vec2(toward)) > 0.1) fold = max(fold, -dot(change, settings.rimDirection));
    }
    float rim = step(0.3, fold);
    return Edges(smoothstep(settings.gap, settings.gap + settings.fade, recession) * (1.0 - rim), rim);
}

// Tones by which the edges move a texel along its ramp.
float edgeShift(EdgeSettings settings, Edges edges, Surface here) {
    if (here.kind == KIND_DRAWN) return 0.0;  // it has had its lines
    float outline = edges.outline * here.outline * (here.kind == KIND_BILLBOARD ? mix(1.7, max(here.tone, 1.7), settings.ink) : 2.5);
    float shift = edges.rim * settings.highlight * 1.7 - outline;
    return here.kind == KIND_BILLBOARD ? floor(shift + 0.5) : settled(shift);
}

// A model may have an outline of its own colour. Alpha is how fully it replaces this texel.
vec4 ownOutline(sampler2D depths, sampler2D outlineColours, ivec2 texel, Edges edges, Surface here) {
    float model = attachmentAt(depths, texel).y - FIRST_MODEL_OBJECT;
    vec4 ink = attachmentAt(outlineColours, ivec2(max(model, 0.0), 0));
    return vec4(ink.rgb, ink.a * step(0.0, model) * float(here.kind != KIND_DRAWN) * step(0.25, edges.outline * here.outline));
}

// `shift` is from edgeShift, and `ink` from ownOutline.
vec3 edgedColour(sampler2D ramps, Surface here, vec3 colour, float shift, vec4 ink) {
    return mix(clamp(shifted(ramps, colour, here.ramp, here.tone, shift), 0.0, 1.0), ink.rgb, ink.a);
}

// For a print, which has no ramps to move along.
float edgedGrey(EdgeSettings settings, Edges edges, Surface here, vec3 colour) {
    if (here.kind == KIND_DRAWN) return dot(colour, LUMA);
    return dot(colour, LUMA) * (1.0 - 0.6 * edges.outline * here.outline + 0.3 * edges.rim * settings.highlight);
}
