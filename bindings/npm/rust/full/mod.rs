//! The module that has all of Chamfer. Each export takes the [`System`] that it is to run on.

mod host;
mod system;
mod walk;

use std::sync::Arc;

use chamfer::command;
use chamfer::host::Host;
use wasm_bindgen::prelude::wasm_bindgen;

use self::host::ScriptHost;
use self::system::System;

/// The answer to a request of `batch`.
#[wasm_bindgen]
pub fn answer(system: System, request: &[u8]) -> String {
    command::answer_line(&host(system), request)
}

/// Runs a command line that starts with the program's name, and gives its exit status.
#[wasm_bindgen]
pub fn run(system: System, words: Vec<String>) -> u8 {
    command::run(host(system), words)
}

#[wasm_bindgen]
pub struct Bundler(command::Bundler);

#[wasm_bindgen]
impl Bundler {
    #[wasm_bindgen(constructor)]
    pub fn new(system: System) -> Self {
        Self(command::Bundler::new(&host(system)))
    }

    pub fn answer(&mut self, request: &str) -> String {
        self.0.answer(request)
    }
}

fn host(system: System) -> Arc<dyn Host> {
    Arc::new(ScriptHost(Arc::new(system)))
}
