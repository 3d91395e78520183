// A face of a lamp's cube holds the distance to the nearest caster, and whether that is a card.
flat in float lamp_housing;

void entry() {
    main();
    float away = min(out_distances.x, out_distances.y);
    if (away == NO_CASTER) discard;
    engine_albedo = albedoFor(ivec3(fractionCodes(away / NO_CASTER), out_distances.y < out_distances.x));
}
