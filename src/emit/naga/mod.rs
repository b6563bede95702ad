//! The IR as a `naga::Module`, and naga's writers for WGSL, MSL and HLSL.
//!
//! Inputs and outputs become private variables, which an entry point of our making fills and
//! reads. Phis become local variables. A combined sampler becomes a texture and a sampler.

mod arithmetic;
mod bound;
mod constants;
mod entry;
mod flow;
mod globals;
mod operations;
mod points;
mod size;
mod support;
mod texture;
mod types;
mod wgsl_limits;
mod writers;

use naga::{Expression, Handle, Span, Statement};

pub(crate) use self::bound::{Bound, bound};
pub(crate) use self::size::check_size;
pub(crate) use self::support::{inexact_read, unsupported};
pub(crate) use self::wgsl_limits::check_module as check_wgsl_limits;
pub(crate) use self::writers::{Language, write};
use crate::ir::{Module, Op, Table, Value};
use crate::lang::Type;
use crate::source::{Map, Name};

type Expr = Handle<Expression>;

/// An expression taller than this is given a name, so that the writers do not recurse without end.
const TALLEST: u8 = 16;

/// What the IR does not say about a translation.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub language: Language,
    /// Whether what Vulkan has as push constants is not a uniform buffer.
    pub has_immediates: bool,
    pub flip_y: bool,
    /// Whether every loop has been given a way out.
    pub bounds_loops: bool,
    /// Whether this is the vertex stage of a program that draws points.
    pub has_points: bool,
}

pub(crate) fn module(ir: &Module<'_>, setup: Setup) -> naga::Module {
    let mut is_used = Table::new(ir);
    ir.walk_all(|id| ir.arguments(id).iter().for_each(|&argument| is_used[argument] = true));
    let mut builder = Builder {
        ir,
        setup,
        is_used,
        module: naga::Module::default(),
        types: types::Known::new(ir),
        globals: Table::new(ir),
        functions: vec![None; ir.functions.len()],
        tables: Map::default(),
        function: naga::Function::default(),
        prologue: naga::Block::new(),
        block: naga::Block::new(),
        values: Table::new(ir),
        shared: Map::default(),
    };
    builder.declare_globals();
    constants::tables(ir).into_iter().for_each(|table| builder.define_table(table));
    ir.call_order.iter().for_each(|&id| builder.define_function(id));
    builder.define_entry_points();
    builder.module
}

/// What stands for a value in the current function.
#[derive(Clone, Copy, Default)]
struct Known {
    expression: Option<Expr>,
    /// For a combined sampler, its second half. For a phi, its variable.
    companion: Option<Expr>,
    height: u8,
    /// Whether WGSL would evaluate it while compiling.
    is_constant: bool,
}

struct Builder<'a> {
    ir: &'a Module<'a>,
    setup: Setup,
    is_used: Table<bool>,
    module: naga::Module,
    types: types::Known,
    /// For a combined sampler there are two.
    globals: Table<[Option<Handle<naga::GlobalVariable>>; 2]>,
    functions: Vec<Option<Handle<naga::Function>>>,
    /// The functions that give large constants.
    tables: Map<Value, Handle<naga::Function>>,

    function: naga::Function,
    /// Where constants are evaluated, so that the whole function sees them.
    prologue: naga::Block,
    block: naga::Block,
    values: Table<Known>,
    /// The constants and globals that the current function has used.
    shared: Map<Value, Known>,
}

impl Builder<'_> {
    fn name(&self, name: Name) -> Option<String> {
        // A sampler that was part of something is named by its path there.
        let plain = || self.ir.name(name).replace(['.', '['], "_").replace(']', "");
        (name != Name::EMPTY).then(plain)
    }

    /// Adds an expression, and evaluates it here if it is of a kind that has a time.
    fn add(&mut self, expression: Expression) -> Expr {
        let is_timed =
            !expression.needs_pre_emit() && !matches!(expression, Expression::CallResult(_));
        let handle = self.function.expressions.append(expression, Span::UNDEFINED);
        if is_timed {
            self.push(Statement::Emit(naga::Range::new_from_bounds(handle, handle)));
        }
        handle
    }

    fn push(&mut self, statement: Statement) {
        self.block.push(statement, Span::UNDEFINED);
    }

    /// The statements that `build` adds, as a block of their own.
    fn nested(&mut self, build: impl FnOnce(&mut Self)) -> naga::Block {
        let outer = std::mem::take(&mut self.block);
        build(self);
        std::mem::replace(&mut self.block, outer)
    }

    fn known(&mut self, value: Value) -> Known {
        let op = self.ir[value].op;
        if !op.is_constant() && !matches!(op, Op::Global(_)) {
            return self.values[value];
        }
        if let Some(&known) = self.shared.get(&value) {
            return known;
        }
        std::mem::swap(&mut self.block, &mut self.prologue);
        let known = if op.is_constant() { self.constant(value) } else { self.global(value) };
        std::mem::swap(&mut self.block, &mut self.prologue);
        self.shared.insert(value, known);
        known
    }

    fn get(&mut self, value: Value) -> Expr {
        self.known(value).expression.expect("a value is defined before its use")
    }

    fn variable(&mut self, name: Name, ty: Type) -> Expr {
        let variable = naga::LocalVariable { name: self.name(name), ty: self.ty(ty), init: None };
        let variable = self.function.local_variables.append(variable, Span::UNDEFINED);
        self.add(Expression::LocalVariable(variable))
    }

    fn load(&mut self, pointer: Expr) -> Expr {
        self.add(Expression::Load { pointer })
    }

    fn store(&mut self, pointer: Expr, value: Expr) {
        self.push(Statement::Store { pointer, value });
    }

    fn part(&mut self, base: Expr, index: u32) -> Expr {
        self.add(Expression::AccessIndex { base, index })
    }

    /// Takes the finished function, with `block` as its body.
    fn finish_function(&mut self) -> naga::Function {
        self.prologue.append(&mut self.block);
        self.shared.clear();
        naga::Function {
            body: std::mem::take(&mut self.prologue),
            ..std::mem::take(&mut self.function)
        }
    }
}
