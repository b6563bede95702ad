//! What the words of some GLSL show, with no macro expanded and every `#if` group read.
