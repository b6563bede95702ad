//! ANGLE and glslang. Only this file knows whether they are linked in.

use std::collections::HashMap;

use crate::compilers::{Compiler, stand_in};
use crate::inputs::Input;

/// The uniforms' names, and the count of varying vectors.
pub type Facts = (HashMap<String, String>, i32);

#[derive(Clone, Copy)]
pub struct Peers {
    pub angle: Compiler,
    pub angle_check: Compiler,
    pub glslang: Compiler,
    start_angle: fn() -> Result<Vec<u32>, &'static str>,
    facts_from_angle: fn(&Input) -> Option<Facts>,
}

impl Peers {
    /// Initialises ANGLE, and Chamfer's stand-in for it.
    pub fn start(&self) -> Result<(), &'static str> {
        let agree = (self.start_angle)()? == stand_in::client::start()?;
        agree.then_some(()).ok_or("the stand-in has other constants than mozangle")
    }

    /// Prints where ANGLE and the stand-in tell their client different things.
    pub fn compare_with_stand_in(&self, inputs: &[Input]) {
        let mut agreeing = 0;
        for input in inputs {
            let theirs = (self.facts_from_angle)(input);
            let ours = stand_in::client::facts(input);
            if theirs == ours {
                agreeing += 1;
            } else {
                println!("{}: mozangle gives {theirs:?}, and the stand-in {ours:?}", input.name);
            }
        }
        println!("  name maps and varying counts agree on {agreeing} of {}", inputs.len());
    }
}

#[cfg(not(feature = "peers"))]
pub const PEERS: Option<Peers> = None;
#[cfg(feature = "peers")]
pub const PEERS: Option<Peers> = Some(linked::PEERS);

#[cfg(feature = "peers")]
#[path = "."]
mod linked {
    use chamfer::Stage;
    use glslang::{CompilerOptions, ShaderInput, ShaderSource, ShaderStage};
    use mozangle::shaders;

    use super::{Compiler, Input, Peers};

    #[allow(clippy::duplicate_mod)]
    mod client;

    pub const PEERS: Peers = Peers {
        angle: Compiler { name: "ANGLE to ESSL", run: client::translate },
        angle_check: Compiler { name: "ANGLE, check only", run: client::check },
        glslang: Compiler { name: "glslang, check only", run: check_with_glslang },
        start_angle: client::start,
        facts_from_angle: client::facts,
    };

    /// glslang makes SPIR-V only from ESSL 3.10 on, so it stops after parsing.
    fn check_with_glslang(input: &Input) -> bool {
        let stage = match input.stage {
            Stage::Vertex => ShaderStage::Vertex,
            _ => ShaderStage::Fragment,
        };
        let options = CompilerOptions { target: glslang::Target::None(None), ..Default::default() };
        let source = ShaderSource::from(input.text.as_str());
        let input = ShaderInput::new::<(&str, Option<&str>)>(&source, stage, &options, None, None);
        match (glslang::Compiler::acquire(), input) {
            (Some(compiler), Ok(input)) => glslang::Shader::new(compiler, input).parse().is_ok(),
            _ => false,
        }
    }
}
