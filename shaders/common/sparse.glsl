// For `Gpu.fill_sparsely`. Whether a texel goes on to the costly part.
bool goesOn(bool isNeeded) {
#ifdef IS_MASK
    gl_FragDepth = isNeeded ? 0.75 : 0.25;
    return false;
#else
    return isNeeded;
#endif
}
