//! `glue MODULE FOLDER NAME` has wasm-bindgen write `NAME.js`, its types, and `NAME_bg.wasm`.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: glue MODULE FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .generate(folder)?;
    Ok(())
}
