//! SPIR-V 1.0 for Vulkan 1.0, written word by word into the module's sections.
//!
//! Types and constants are declared when they are first asked for, so a module holds only those
//! that it uses.

mod assembly;
mod buffers;
mod builtins;
mod constants;
mod flow;
mod functions;
mod globals;
mod header;
mod images;
mod memory;
mod modes;
mod operators;
mod places;
mod ports;
mod section;
mod streams;
mod texture;
mod types;

use rspirv::spirv::{Capability, Decoration, Op as Opcode};

pub(crate) use self::assembly::disassemble;
use self::section::Section;
use super::{Refusal, budget};
use crate::ir::{Module, Op, TooLarge, Value};
use crate::lang::{Precision, ScalarKind, Type};
use crate::source::Name;

/// A result id, or a literal among ids.
type Word = u32;

/// Ids start at 1, so this marks what has none yet.
const NO_ID: Word = 0;

/// The id of the GLSL.std.450 instruction set.
const GLSL_STD_450: Word = 1;

pub(crate) fn emit(ir: &Module<'_>) -> Result<Vec<u32>, Refusal> {
    let mut emitter = Emitter::new(ir);
    emitter.declare_globals();
    for &function in &ir.call_order {
        emitter.function(function);
    }
    emitter.finish()
}

/// One of the specification's universal limits (section 2.17).
#[derive(Clone, Copy)]
struct Limit {
    what: &'static str,
    most: usize,
}

impl Limit {
    const IDS: Self = Self { what: "ids", most: 4_194_303 };
    const GLOBALS: Self = Self { what: "global variables", most: 65_535 };
    const LOCALS: Self = Self { what: "variables in a function", most: 524_287 };
    const UNIFORMS: Self = Self { what: "active uniforms", most: 16_383 };
    const CASES: Self = Self { what: "cases in a `switch`", most: 16_383 };
    const WORDS: Self = Self { what: "words in an instruction", most: 65_535 };
}

struct Emitter<'a> {
    ir: &'a Module<'a>,
    /// In the end this is the bound that the header states.
    next_id: Word,
    /// The id of each value that has one yet.
    ids: Vec<Word>,
    function_ids: Vec<Word>,
    /// The first reason to refuse the module. Writing goes on, and the words are thrown away.
    refusal: Option<Refusal>,
    /// Whether a geometry shader has more than one vertex stream.
    has_streams: bool,

    capabilities: Vec<Capability>,
    names: Section,
    decorations: Section,
    /// Types, constants and global variables.
    declarations: Section,
    functions: Section,
    /// The current function's variables, which go before its `code`.
    locals: Section,
    code: Section,

    types: types::TypeIds,
    constants: constants::ConstantIds,
    globals: globals::Globals,
    flow: flow::State,
    /// A stack of operand lists under construction.
    operands: Vec<Word>,
}

impl<'a> Emitter<'a> {
    fn new(ir: &'a Module<'a>) -> Self {
        let size = ir.instructions.len();
        Self {
            ir,
            next_id: GLSL_STD_450 + 1,
            ids: vec![NO_ID; size],
            function_ids: vec![NO_ID; ir.functions.len()],
            refusal: None,
            has_streams: streams::has_several(ir),
            capabilities: vec![Capability::Shader],
            // The sizes are guesses, in words for each instruction of the IR.
            names: Section::with_capacity(size),
            decorations: Section::with_capacity(size),
            declarations: Section::with_capacity(size),
            functions: Section::with_capacity(size * 5),
            locals: Section::default(),
            code: Section::with_capacity(size * 2),
            types: types::TypeIds::new(&ir.types),
            constants: constants::ConstantIds::default(),
            globals: globals::Globals::new(ir),
            flow: flow::State::default(),
            operands: Vec::new(),
        }
    }

    #[inline]
    fn fresh_id(&mut self) -> Word {
        self.next_id += 1;
        self.next_id - 1
    }

    /// Whether `count` is within a limit. If it is not, the module is refused.
    fn check_limit(&mut self, Limit { what, most }: Limit, count: usize) -> bool {
        let Err(limit) = TooLarge::check(what, count, most) else { return true };
        self.refusal.get_or_insert(limit.into());
        false
    }

    /// Refuses the module for an instruction that Vulkan lacks.
    fn refuse(&mut self, instruction: Value, message: &str) {
        let span = Some(self.ir[instruction].span);
        self.refusal.get_or_insert_with(|| Refusal::Unsupported { message: message.into(), span });
    }

    fn require(&mut self, capability: Capability) {
        if !self.capabilities.contains(&capability) {
            self.capabilities.push(capability);
        }
    }

    fn name(&mut self, id: Word, name: Name) {
        self.debug_name(Opcode::Name, &[id], name);
    }

    /// Macros can repeat a long name without end, so names stop once the module must be refused.
    fn debug_name(&mut self, opcode: Opcode, target: &[Word], name: Name) {
        if name != Name::EMPTY && budget::check(size_of_val(&self.names.words[..])).is_ok() {
            self.names.write_text(opcode, target, self.ir.name(name), &[]);
        }
    }

    fn decorate(&mut self, id: Word, decoration: Decoration, literals: &[u32]) {
        self.decorations.write_all(Opcode::Decorate, &[id, decoration as u32], literals);
    }

    /// Whether it gets `RelaxedPrecision`. A struct has that on its members instead.
    fn is_relaxed(&self, ty: Type, precision: Option<Precision>) -> bool {
        if !matches!(precision, Some(Precision::Low | Precision::Medium)) {
            return false;
        }
        let element = self.ir.types.without_array(ty);
        !element.is_compound() && !element.is_made_of(ScalarKind::Bool)
    }

    /// Gives a value its id, and the id its precision.
    #[inline]
    fn define(&mut self, value: Value, id: Word) {
        self.ids[value.index()] = id;
        if self.is_relaxed(self.ir[value].ty, self.ir[value].precision) {
            self.decorate(id, Decoration::RelaxedPrecision, &[]);
        }
    }

    /// The id of a value that is defined already, or of a constant.
    #[inline]
    fn id(&mut self, value: Value) -> Word {
        match self.ids[value.index()] {
            NO_ID => self.declare_constant(value),
            known => known,
        }
    }

    /// Writes an instruction with a result into the current block.
    #[inline]
    fn op(&mut self, opcode: Opcode, ty: Type, operands: &[Word]) -> Word {
        let ty = self.type_id(ty);
        self.op_typed(opcode, ty, operands)
    }

    /// The same, given the id of the type.
    #[inline]
    fn op_typed(&mut self, opcode: Opcode, ty: Word, operands: &[Word]) -> Word {
        let id = self.fresh_id();
        self.code.write_all(opcode, &[ty, id], operands);
        id
    }

    /// The same, taking the operands that have been stacked since `start`.
    fn op_stacked(&mut self, opcode: Opcode, ty: Word, start: usize) -> Word {
        let id = self.fresh_id();
        self.code.write_all(opcode, &[ty, id], &self.operands[start..]);
        self.operands.truncate(start);
        id
    }

    /// The same, with the ids of `values` after the words `first`.
    fn op_on_values(&mut self, opcode: Opcode, ty: Type, first: &[Word], values: &[Value]) -> Word {
        let ty = self.type_id(ty);
        let start = self.operands.len();
        self.operands.extend_from_slice(first);
        for &value in values {
            let id = self.id(value);
            self.operands.push(id);
        }
        self.op_stacked(opcode, ty, start)
    }

    /// Writes any instruction that does not end a block.
    fn instruction(&mut self, value: Value) {
        let ty = self.ir[value].ty;
        let arguments = self.ir.arguments(value);
        let id = match self.ir[value].op {
            Op::Local(name) => return self.local(value, name),
            Op::Store => return self.store(arguments[0], arguments[1]),
            // Each load or store takes the whole chain of accesses at once.
            Op::Access => return,
            Op::Load => self.load(arguments[0]),
            Op::Extract => self.extract(ty, arguments[0], arguments[1]),
            Op::Unary(op) => self.unary(op, ty, arguments[0]),
            Op::Binary(op) => self.binary(op, ty, arguments[0], arguments[1]),
            // `RelaxedPrecision` would let a device cut the operand too (SPIR-V, section 2.14).
            Op::Builtin(builtin) if builtin.narrows_its_operand() => {
                self.ids[value.index()] = self.builtin(value, builtin);
                return;
            }
            Op::Builtin(builtin) => self.builtin(value, builtin),
            Op::Convert => {
                let operand = self.id(arguments[0]);
                self.convert(operand, self.ir[arguments[0]].ty, ty)
            }
            Op::Construct => self.construct(ty, arguments),
            Op::Swizzle(swizzle) => self.swizzle(ty, arguments[0], swizzle),
            Op::Insert(swizzle) => self.insert(ty, arguments[0], swizzle, arguments[1]),
            Op::Select => self.select(ty, self.ir.operands(value)),
            Op::Call(callee) => {
                let callee = self.function_ids[callee.index()];
                self.op_on_values(Opcode::FunctionCall, ty, &[callee], arguments)
            }
            op => unreachable!("{op:?} is not written on its own"),
        };
        self.define(value, id);
    }
}
