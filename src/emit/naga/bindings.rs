//! What a module's first entry point binds, for reflection.

use naga::valid::ValidationFlags;
use naga::{AddressSpace, Module};

use super::Language;
use crate::emit::Refusal;
use crate::interface::{Binding, Parameter};
use crate::ir::{self, Class};
use crate::source::Set;

pub(crate) struct Bound {
    pub bindings: Set<Binding>,
    pub parameters: Vec<Parameter>,
}

/// What naga counts as used is what WebGPU does, since every load in the module is in the text.
pub(crate) fn bound(
    ir: &ir::Module<'_>,
    module: &Module,
    language: Language,
) -> Result<Bound, Refusal> {
    let info = super::writers::analyze(module, language, ValidationFlags::empty())?;
    let mut bound = Bound { bindings: Set::default(), parameters: Vec::new() };
    let mut has_parameters = false;
    for (handle, global) in module.global_variables.iter() {
        let uses = info.get_entry_point(0)[handle];
        // MSL's list of sizes has a place for each such buffer, used or not.
        let is_measured = module.types[global.ty].inner.is_dynamically_sized(&module.types);
        if uses.is_empty() && !(is_measured && language == Language::Msl) {
            continue;
        }
        let binding =
            global.binding.map(|place| Binding { set: place.group, number: place.binding });
        let is_immediate = global.space == AddressSpace::Immediate;
        has_parameters |= is_immediate || binding == Some(Binding::PARAMETERS);
        bound.bindings.extend(binding);
        // In Metal and Direct3D, immediates take the slot that the buffer would.
        if is_immediate && language != Language::Wgsl {
            bound.bindings.insert(Binding::PARAMETERS);
        }
    }
    if has_parameters {
        for (_, global) in ir.declared_globals() {
            if let Class::PushConstant(parameter) = global.class {
                bound.parameters.push(parameter);
            }
        }
    }
    Ok(bound)
}
