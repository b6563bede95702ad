// For a verdict, any body will do.
#ifndef CHAMFER_OUTPUT_TRANSFER
vec4 linearToOutputTexel(vec4 value) { return value; }
#endif
#if defined TONE_MAPPING && !defined CHAMFER_TONE_MAPPING
vec3 toneMapping(vec3 color) { return color; }
#endif
