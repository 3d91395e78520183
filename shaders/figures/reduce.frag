// Picks one surface for a texel from its fine samples. Colours are never mixed across materials.
// The commonest wins, unless something thinner than a texel crosses its middle: a blade, or a dark mark such as an eye.
uniform sampler2D fine_surface;
uniform sampler2D fine_light;
uniform sampler2D fine_albedo;
uniform sampler2D fine_emission;
uniform sampler2D ground_shadow;
uniform int frame_bottom;
uniform float figure_reach;
layout(location = 0) out vec4 out_material;  // its ramp in two bytes, its tone, and its flags
layout(location = 1) out vec4 out_shape;  // its normal's x and y, and its nearness in two bytes
layout(location = 2) out vec4 out_albedo;  // and its part
layout(location = 3) out vec4 out_emission;  // and its share of lines
layout(location = 4) out vec4 out_steps;  // up to the texel on its right, and to the one above

const int SIDE = int(FIGURE_SAMPLES);
const float APART = 1.5;  // texels of depth between two surfaces

vec4 sampleAt(ivec2 place) {
    return texelFetch(fine_surface, clamp(place, ivec2(0), textureSize(fine_surface, 0) - 1), 0);
}

bool isAlike(vec4 one, vec4 other) {
    return other.w > 0.0 && one.x == other.x && abs(one.y - other.y) < 2.0 * APART && abs(one.z - other.z) < 1.0;
}

// Along one line of samples: 2 if the sample is the middle of something thin, 1 if of a dark mark, and otherwise 0.
float thinness(ivec2 place, ivec2 along, vec4 own, int reach) {
    ivec2 body = ivec2(99), mark = ivec2(99);  // samples to each side
    bvec2 inBody = bvec2(true), inMark = bvec2(true);
    bool isLevel = false;  // with one side at least, as an eye under a brim is, and a gap between limbs is not
    for (int step = 1; step <= reach; step++) {
        for (int side = 0; side < 2; side++) {
            vec4 other = sampleAt(place + along * step * (2 * side - 1));
            bool isBehind = other.w == 0.0 || other.y < own.y - APART - 0.4 * float(step);
            bool isPale = other.w > 0.0 && fract(other.w) > 1.6 * fract(own.w) + 0.15 && other.y > own.y - APART;
            if (inBody[side] && isBehind) body[side] = step;
            if (inMark[side] && isPale) mark[side] = step;
            isLevel = isLevel || (inMark[side] && isPale && other.y < own.y + APART);
            inBody[side] = inBody[side] && !isBehind && other.y < own.y + APART;
            inMark[side] = inMark[side] && !isPale && !isBehind;
        }
    }
    if (body.y < 99 && (body.y == body.x || body.y == body.x + 1)) return 2.0;
    return float(isLevel && mark.y < 99 && mark.x + mark.y > 2 && (mark.y == mark.x || mark.y == mark.x + 1));
}

// How much nearer the next texel's middle is than the slopes before and after it would make it. A curve gives 0.
float stepUp(ivec2 middle, ivec2 along) {
    ivec2 next = middle + SIDE * along;
    vec4 before = sampleAt(middle - 2 * along), from = sampleAt(middle), to = sampleAt(next), after = sampleAt(next + 2 * along);
    float rise = (to.y - from.y) / FIGURE_SAMPLES;
    float first = sampleAt(middle - along).y - before.y, last = after.y - sampleAt(next + along).y;
    if (before.w == 0.0) first = 99.0;  // at the figure's edge, a surface may be as steep as it likes
    if (after.w == 0.0) last = -99.0;
    return from.w > 0.0 && to.w > 0.0 ? FIGURE_SAMPLES * (rise - clamp(rise, min(first, last), max(first, last))) : 0.0;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) - ivec2(0, frame_bottom), corner = texel * SIDE;
    mat4 middles;
    for (int index = 0; index < 4; index++) middles[index] = sampleAt(corner + SIDE / 2 - 1 + ivec2(index & 1, index >> 1));
    vec4 votes = vec4(0.0);
    float covered = 0.0;
    for (int index = 0; index < SIDE * SIDE; index++) {
        vec4 other = sampleAt(corner + ivec2(index % SIDE, index / SIDE));
        covered += float(other.w > 0.0);
        votes += vec4(isAlike(middles[0], other), isAlike(middles[1], other), isAlike(middles[2], other), isAlike(middles[3], other));
    }
    vec4 winner = vec4(0.0);
    float best = -1.0;
    for (int index = 0; index < 4; index++) {
        float score = votes[index] + 0.001 * middles[index].y - 0.1 * fract(middles[index].w);  // a tie goes to the darker
        if (middles[index].w > 0.0 && score > best && 2.0 * covered >= FIGURE_SAMPLES * FIGURE_SAMPLES) {
            best = score;
            winner = middles[index];
        }
    }
    // The loops' lengths vary so that software GL skips them for empty texels.
    float thin = 0.0;
    for (int index = 0; index < (covered > 0.0 && best < 13.0 ? 2 * SIDE : 0); index++) {
        ivec2 along = index < SIDE ? ivec2(1, 0) : ivec2(0, 1);
        ivec2 place = corner + along * (index % SIDE) + along.yx * (SIDE / 2);
        vec4 own = sampleAt(place);
        float found = thinness(place, along, own, own.w > 0.0 ? 3 : 0);
        if (found > thin) {
            thin = found;
            winner = own;
        }
    }
    vec4 light = vec4(0.0), albedo = light, emission = light;
    vec3 sums = vec3(0.0);
    float rigid = 0.0;
    for (int index = 0; index < (winner.w > 0.0 ? SIDE * SIDE : 0); index++) {
        ivec2 place = corner + ivec2(index % SIDE, index / SIDE);
        vec4 other = sampleAt(place);
        float share = float(isAlike(winner, other));
        sums += share * vec3(other.yz, 1.0);
        light += share * texelFetch(fine_light, place, 0);
        albedo += share * texelFetch(fine_albedo, place, 0);
        vec4 glow = texelFetch(fine_emission, place, 0);
        emission += share * vec4(glow.rgb, step(0.5, glow.a));
        rigid += share * mod(round(3.0 * glow.a), 2.0);
    }
    float count = max(sums.z, 1.0), ramp = min(winner.x, NO_RAMP);
    float nearness = floor(clamp(0.5 + 0.5 * sums.x / count / figure_reach, 0.0, 1.0) * 65535.0);
    float flags = FIGURE_SOLID * float(winner.w > 0.0) + FIGURE_THIN * float(thin == 2.0) + FIGURE_MARK * float(thin == 1.0)
        + FIGURE_SUNLIT * float(light.w >= 0.5 * count) + FIGURE_GLOWS * float(emission.w >= 0.5 * count)
        + FIGURE_RIGID * float(rigid >= 0.5 * count) + FIGURE_SHADOW * float(texelFetch(ground_shadow, texel, 0).r < 1.0);
    vec3 normal = normalize(2.0 * light.xyz / count - 1.0 + vec3(0.0, 0.0, 1e-3));
    out_material = vec4(mod(ramp, 256.0), floor(ramp / 256.0), 16.0 * (sums.y / count + 4.0), flags) / 255.0;
    out_shape = vec4(floor(normal.xy * 127.0 + 128.5), mod(nearness, 256.0), floor(nearness / 256.0)) / 255.0;
    out_albedo = vec4(albedo.rgb / count, floor(winner.w) / 255.0);
    out_emission = vec4(emission.rgb, albedo.w) / count;
    vec2 steps = vec2(0.0);
    for (int axis = 0; axis < (winner.w > 0.0 ? 2 : 0); axis++) steps = vec2(steps.y, stepUp(corner + SIDE / 2, ivec2(1 - axis, axis)));
    out_steps = vec4(floor(steps * 16.0 + 128.5) / 255.0, 0.0, 0.0);
}
