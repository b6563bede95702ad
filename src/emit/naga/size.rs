//! The sizes past which naga would fail, or take more than seconds and a gigabyte.

use super::Language;
use crate::ir::{ControlKind, Module, Op, TooLarge, Value};
use crate::lang::limits::OUTPUT_BYTES;
use crate::source::Set;

const MOST_INSTRUCTIONS: usize = 1 << 20;
/// In all constant arrays and structs together.
const MOST_SCALARS: usize = 1 << 21;
/// In scalars. Even with padding, this is within the 2 GiB that a type may have.
const LARGEST_VALUE: usize = 1 << 26;
/// The validator goes over all globals for each function and call, and for each loop the MSL writer
/// goes over the whole function.
const MOST_VISITS: usize = 1 << 28;
/// In MSL a call passes each global that the function uses.
const MOST_PASSED: usize = 1 << 23;

#[derive(Default)]
struct Counts {
    instructions: usize,
    loops: usize,
    calls: usize,
    largest_value: usize,
    /// The arrays and structs among the constants.
    constants: Set<Value>,
    /// The lengths of the names, at each use. The text is at least so long, and the module has a
    /// copy of each name that it declares.
    bytes_of_names: usize,
}

impl Counts {
    fn add_instruction(&mut self, ir: &Module<'_>, id: Value) {
        self.instructions += 1;
        self.largest_value = self.largest_value.max(ir.types.contents(ir[id].ty).scalars as usize);
        let is_compound_constant =
            |&&value: &&Value| ir[value].ty.is_compound() && ir[value].op.is_constant();
        self.constants.extend(ir.arguments(id).iter().filter(is_compound_constant));
        match ir[id].op {
            Op::Call(callee) => {
                self.calls += 1;
                self.bytes_of_names += ir.name(ir.functions[callee].name).len();
            }
            Op::Load | Op::Store => self.add_names(ir, &[ir.root(ir.arguments(id)[0])]),
            Op::Access | Op::Extract => {
                let [whole, index] = ir.operands(id);
                let field =
                    ir.integer(index).and_then(|at| ir.types.fields(ir[whole].ty).get(at as usize));
                self.bytes_of_names += field.map_or(0, |field| ir.name(field.name).len());
            }
            Op::Control(control) => {
                let control = ir.controls[control];
                self.loops += usize::from(matches!(control.kind, ControlKind::Loop { .. }));
                self.add_names(ir, &ir.values[control.results]);
                control.blocks().for_each(|block| self.add_names(ir, ir.parameters(block)));
            }
            _ => self.add_names(ir, &[id]),
        }
    }

    fn add_names(&mut self, ir: &Module<'_>, values: &[Value]) {
        for &value in values {
            self.bytes_of_names += ir.name(ir.name_of(value)).len();
        }
    }
}

fn count(ir: &Module<'_>) -> Counts {
    let mut counts = Counts::default();
    for body in ir.bodies() {
        counts.add_names(ir, ir.parameters(body));
        ir.walk(body, &mut |id| counts.add_instruction(ir, id));
    }
    counts.constants.extend(ir.declared_globals().filter_map(|(_, global)| global.initial));
    for definition in ir.types.compounds().filter_map(|ty| ir.types.as_struct(ty)) {
        for field in &definition.fields {
            counts.bytes_of_names += ir.name(field.name).len();
        }
    }
    counts
}

pub(crate) fn check_size(ir: &Module<'_>, language: Language) -> Result<(), TooLarge> {
    let Counts { instructions, loops, calls, largest_value, constants, bytes_of_names } = count(ir);
    let scalars =
        constants.into_iter().filter_map(|constant| ir.scalars(constant)).map(<[_]>::len).sum();
    let globals = ir.declared.len().max(1);
    TooLarge::check("instructions", instructions, MOST_INSTRUCTIONS)?;
    TooLarge::check("bytes of text", bytes_of_names, OUTPUT_BYTES)?;
    TooLarge::check("scalars in one value", largest_value, LARGEST_VALUE)?;
    TooLarge::check("scalars in constants", scalars, MOST_SCALARS)?;
    TooLarge::check("calls beside its globals", calls, MOST_VISITS / globals)?;
    if language == Language::Msl {
        TooLarge::check("calls beside its globals", calls, MOST_PASSED / globals)?;
        TooLarge::check("loops in MSL", loops, MOST_VISITS / instructions.max(1))?;
    }
    Ok(())
}
