#include "common/frame_output.glsl"
#include "lib/fields.glsl"
#include "lib/light.glsl"
#include "lib/shadow.glsl"
uniform sampler2D atlas;
flat in vec4 card;
flat in vec4 rectangle;
flat in vec4 root;
flat in vec4 traits;
flat in vec4 lighting;
flat in vec4 strengths;

void main() {
    vec2 texels = gl_FragCoord.xy + buffer_origin, within = (floor(texels - card.xy) + 0.5) / card.zw;
    vec2 source = floor(clamp(vec2(traits.w > 0.5 ? 1.0 - within.x : within.x, within.y), 0.0, 0.999) * rectangle.zw + 1e-3);
    vec4 pixel = texelFetch(atlas, ivec2(rectangle.xy + vec2(source.x, rectangle.w - 1.0 - source.y)), 0);
    bool isShadow = rectangle.z == 0.0;
    if (isShadow ? length(within - 0.5) > 0.5 : pixel.a < 0.5) discard;

    float height = within.y * card.w / texelsPerMetre(root.xyz);
    float depth = dot(root.xyz, camera_forward) - height * root.w;
    float ramp = pixel.g > 0.5 ? traits.y : traits.x;
    float tone = floor(pixel.r * (SPRITE_TONES - 1.0) + 0.5) + FIRST_SPRITE_TONE;
    Local local = Local(0.0, strengths.x, strengths.y, lighting.w, strengths.z);

    if (traits.z == STYLE_COVER) {
        // A tuft's third tone is the turf's own, so it shows mostly where it breaks the edge of a shadow.
        if (ramp == RAMP_GROUND) tone = lighting.y + 0.5 * (tone - 3.0);
        float shift = ramp == RAMP_GROUND ? lighting.x : floor(0.5 * lighting.x + 0.5);
        if (isShadow) tone = lighting.y + lighting.x - shift;
        // It lies in the ground's plane for the look, so that nothing behind it gains an outline.
        vec3 ground = camera_convergence > 0.0 ? root.xyz : onPlane(texels, vec4(0.0, 1.0, 0.0, root.y));
        writeTone(ramp, tone + shift, ground, vec3(0.0, 1.0, 0.0), KIND_COVER, strengths.w, local);
        return;
    }

    vec3 world = fromTexels(texels, depth);
    if (traits.z == STYLE_PROP && pixel.b > 0.5 && local.snow > 0.3) {
        ramp = RAMP_SNOW;
        tone = tone > 2.5 ? 4.0 : 3.0;
    }
    // Sampled on the sun's side of its own card, so that only other things shade it.
    vec3 probe = vec3(root.x, max(world.y, root.y + 0.3), root.z) + camera_right * dot(world - root.xyz, camera_right) * 0.5;
    float clearance = 0.3 + 0.3 * card.z / texelsPerMetre(root.xyz);
    float sunlit = mix(1.0, sunReaches(probe + sun_direction * clearance * 1.5), light_shadows * sun_presence);
    float shade = from_above ? 0.0 : max(1.0 - sunlit, lighting.z);
    tone += floor(lighting.x + 0.5) - step(0.5, shade);
    writeTone(ramp, tone, fromTexels(texels, depth - 0.1), -camera_forward, KIND_BILLBOARD, strengths.w, local);
    // A fire is paper within a rim of ink, at any hour. Greys this small would be lost among the dots.
    if (is_grey && strengths.w == FIRE_OBJECT) out_colour.rgb = vec3(pixel.r > (pixel.g > 0.5 ? 0.6 : 0.3));
    if (is_grey && lighting.y < 0.0) out_colour.rgb = vec3(0.0);
}
