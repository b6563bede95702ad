//! The module that only checks shaders, and writes ESSL and GLSL.

use chamfer::Stage;
use chamfer::command::answer_line_for_gl;
use wasm_bindgen::prelude::wasm_bindgen;

/// The answer to a request of `batch` whose texts are given apart, unless it takes the full module.
#[wasm_bindgen]
pub fn answer(request: &[u8], vertex: &[u8], fragment: &[u8]) -> Option<String> {
    let vertex = (Stage::Vertex, str::from_utf8(vertex).ok()?);
    let fragment = (Stage::Fragment, str::from_utf8(fragment).ok()?);
    answer_line_for_gl(request, &[vertex, fragment])
}
