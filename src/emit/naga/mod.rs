//! The IR as a `naga::Module`, and naga's writers for WGSL, MSL and HLSL.
//!
//! Inputs and outputs become private variables, which an entry point of our making fills and
//! reads. Phis become local variables. A combined sampler becomes a texture and a sampler.

mod atomics;
mod barriers;
mod bindings;
mod builtins;
mod constants;
mod entry;
mod flow;
mod globals;
mod hiding;
mod images;
mod operations;
mod points;
mod shorthands;
mod size;
mod support;
mod texture;
mod types;
mod wgsl_limits;
mod writers;

use naga::{Expression, Handle, Span, Statement};

pub(crate) use self::bindings::{Bound, bound};
pub(crate) use self::size::check_size;
pub(crate) use self::support::{inexact_read, unsupported};
pub(crate) use self::wgsl_limits::check_module as check_wgsl_limits;
pub(crate) use self::writers::{Language, write};
use crate::ir::{Module, Op, Table, Value};
use crate::lang::Type;
use crate::source::{Map, Name};

type Expr = Handle<Expression>;

/// What the IR does not say about a translation.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub language: Language,
    /// Whether what Vulkan has as push constants is immediate data, and else a uniform buffer.
    pub has_immediates: bool,
    pub flip_y: bool,
    /// Whether every loop has been given a way out.
    pub bounds_loops: bool,
    /// Whether this is the vertex stage of a program that draws points.
    pub has_points: bool,
}

pub(crate) fn module(ir: &Module<'_>, setup: Setup) -> naga::Module {
    let mut emitter = Emitter {
        ir,
        setup,
        is_used: used_values(ir),
        atomics: atomics::Atomics::of(ir),
        image_accesses: images::accesses(ir),
        outer_memory: barriers::outer_memory(ir),
        module: naga::Module::default(),
        types: types::TypeHandles::new(ir),
        globals: Table::new(ir),
        functions: vec![None; ir.functions.len()],
        tables: Map::default(),
        function: naga::Function::default(),
        prologue: naga::Block::new(),
        block: naga::Block::new(),
        values: Table::new(ir),
        in_prologue: Map::default(),
    };
    emitter.declare_globals();
    for table in constants::tables(ir) {
        emitter.define_table(table);
    }
    for &function in &ir.call_order {
        emitter.define_function(function);
    }
    emitter.define_entry_points();
    emitter.module
}

fn used_values(ir: &Module<'_>) -> Table<bool> {
    let mut is_used = Table::new(ir);
    ir.walk_all(|id| {
        for &argument in ir.arguments(id) {
            is_used[argument] = true;
        }
    });
    is_used
}

/// Whether it gets its value at an `Emit`, where a name for it can be declared.
fn is_evaluated(expression: &Expression) -> bool {
    let is_result =
        matches!(expression, Expression::CallResult(_) | Expression::AtomicResult { .. });
    !expression.needs_pre_emit() && !is_result
}

/// What stands for a value in the current function.
#[derive(Clone, Copy, Default)]
struct Translated {
    expression: Option<Expr>,
    /// For a combined sampler, its second half. For a phi, its variable.
    companion: Option<Expr>,
    /// How deep its operands nest, down to those that have a name.
    height: u8,
    /// Whether WGSL would evaluate it while compiling.
    is_constant: bool,
}

struct Emitter<'a> {
    ir: &'a Module<'a>,
    setup: Setup,
    is_used: Table<bool>,
    atomics: atomics::Atomics,
    image_accesses: Map<Value, naga::StorageAccess>,
    outer_memory: naga::Barrier,
    module: naga::Module,
    types: types::TypeHandles,
    globals: Table<globals::Variables>,
    /// By the IR's function, once it has been defined.
    functions: Vec<Option<Handle<naga::Function>>>,
    /// The functions that give large constants.
    tables: Map<Value, Handle<naga::Function>>,

    /// The function that is being built.
    function: naga::Function,
    /// Where constants are evaluated, so that the whole function sees them.
    prologue: naga::Block,
    /// The innermost open block.
    block: naga::Block,
    values: Table<Translated>,
    /// The constants and globals that the current function has used.
    in_prologue: Map<Value, Translated>,
}

impl Emitter<'_> {
    fn name(&self, name: Name) -> Option<String> {
        // A sampler that was part of something is named by its path there.
        let plain = || self.ir.name(name).replace(['.', '['], "_").replace(']', "");
        (name != Name::EMPTY).then(plain)
    }

    /// Adds an expression, and evaluates it here. naga takes no `Emit` for one that is valid
    /// throughout its function, such as a literal, nor for the result of a statement.
    fn add(&mut self, expression: Expression) -> Expr {
        let needs_emit = is_evaluated(&expression);
        let handle = self.function.expressions.append(expression, Span::UNDEFINED);
        if needs_emit {
            self.push(Statement::Emit(naga::Range::new_from_bounds(handle, handle)));
        }
        handle
    }

    fn push(&mut self, statement: Statement) {
        self.block.push(statement, Span::UNDEFINED);
    }

    /// A constant or a global is translated at its first use in each function.
    fn translated(&mut self, value: Value) -> Translated {
        let op = self.ir[value].op;
        if !op.is_constant() && !matches!(op, Op::Global(_)) {
            return self.values[value];
        }
        if let Some(&translated) = self.in_prologue.get(&value) {
            return translated;
        }
        std::mem::swap(&mut self.block, &mut self.prologue);
        let translated = if op.is_constant() { self.constant(value) } else { self.global(value) };
        std::mem::swap(&mut self.block, &mut self.prologue);
        self.in_prologue.insert(value, translated);
        translated
    }

    fn expression(&mut self, value: Value) -> Expr {
        self.translated(value).expression.expect("a value is defined before its use")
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
        self.in_prologue.clear();
        naga::Function {
            body: std::mem::take(&mut self.prologue),
            ..std::mem::take(&mut self.function)
        }
    }
}
