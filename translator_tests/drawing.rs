//! Draws with a depth buffer, several colour targets and points.
