// The sun's map holds a depth.
void entry() {
    main();
    engine_albedo = albedoFor(ivec3(fractionCodes(gl_FragCoord.z), 0));
}
