//! The sizes past which naga would fail, or take more than seconds and a gigabyte.

use super::Language;
use crate::ir::{ControlKind, Module, Op, TooLarge, Value};
use crate::lang::limits::OUTPUT_BYTES;
use crate::source::Set;

const MOST_INSTRUCTIONS: usize = 1 << 20;
/// Each function spells its constants out for itself.
const MOST_SCALARS: usize = 1 << 21;
/// Even with padding, this is within the 2 GiB that a type may have.
const LARGEST_VALUE: usize = 1 << 26;
/// The validator goes over all globals for each function and call, and for each loop the MSL writer
/// goes over the whole function.
const MOST_VISITS: usize = 1 << 28;
/// In MSL a call passes each global that the function uses.
const MOST_PASSED: usize = 1 << 23;

pub(crate) fn check_size(ir: &Module<'_>, language: Language) -> Result<(), TooLarge> {
    let (mut size, mut loops, mut calls, mut scalars) = (1, 0, 0, 0);
    let mut largest = 0;
    // The module has a copy of each name, before any is written.
    let mut bytes_of_names = 0;
    let name_length = |&id: &Value| match ir[id].op {
        Op::Local(name) | Op::Phi(name) | Op::Parameter(name, _) => ir.name(name).len(),
        _ => 0,
    };
    let scalars_of = |value| ir.scalars(value).map_or(0, <[_]>::len);
    for body in ir.bodies() {
        let mut spelled = Set::default();
        bytes_of_names += ir.parameters(body).iter().map(name_length).sum::<usize>();
        ir.walk(body, &mut |id| {
            let kind = ir.as_control(id).map(|it| it.kind);
            size += 1;
            bytes_of_names += name_length(&id);
            if let Some(control) = ir.as_control(id) {
                let phis = control.blocks().flat_map(|block| ir.parameters(block));
                let phis = phis.chain(&ir.values[control.results]);
                bytes_of_names += phis.map(name_length).sum::<usize>();
            }
            largest = largest.max(ir.types.contents(ir[id].ty).scalars as usize);
            loops += usize::from(matches!(kind, Some(ControlKind::Loop { .. })));
            calls += usize::from(matches!(ir[id].op, Op::Call(_)));
            let constants = ir.arguments(id).iter().filter(|&&it| ir[it].ty.is_compound());
            let new = constants.filter(|&&it| ir[it].op.is_constant() && spelled.insert(it));
            scalars += new.map(|&it| scalars_of(it)).sum::<usize>();
        });
    }
    scalars += ir.declared_globals().filter_map(|it| it.1.initial).map(scalars_of).sum::<usize>();
    for definition in ir.types.compounds().filter_map(|ty| ir.types.as_struct(ty)) {
        bytes_of_names += definition.fields.iter().map(|it| ir.name(it.name).len()).sum::<usize>();
    }
    let globals = ir.declared.len().max(1);
    TooLarge::check("instructions", size, MOST_INSTRUCTIONS)?;
    TooLarge::check("bytes of text", bytes_of_names, OUTPUT_BYTES)?;
    TooLarge::check("scalars in one value", largest, LARGEST_VALUE)?;
    TooLarge::check("scalars in constants", scalars, MOST_SCALARS)?;
    TooLarge::check("calls beside its globals", calls, MOST_VISITS / globals)?;
    if language == Language::Msl {
        TooLarge::check("calls beside its globals", calls, MOST_PASSED / globals)?;
        TooLarge::check("loops in MSL", loops, MOST_VISITS / size)?;
    }
    Ok(())
}
