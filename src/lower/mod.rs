//! From the tree to the IR. Nothing after this reads the tree.
//!
//! Lowering settles the order of evaluation once, for every back end: left to right, with short
//! circuits as branches, each l-value evaluated once, and arguments copied in and out. Variables
//! become loads and stores. Only what is active is lowered: a function that cannot be reached, a
//! variable that nothing names, and a branch that a constant rules out never enter the IR.
//!
//! An instruction gets the span of the innermost operation or statement that it is lowered for. So
//! the load of a variable has that of whatever uses the variable.

mod assign;
mod call;
mod construct;
mod expression;
mod globals;
mod loops;
mod native_calls;
mod statement;

use crate::interface::{Checked, Layout};
use crate::ir::{self, Builder, Capacity, Jump, Module, Op, TargetTraits, Value};
use crate::lang::Type;
use crate::source::{Id, Map};
use crate::tree::{Constant, Function, Storage, Tree, Variable};
use crate::validate::Analysis;

/// Room for what the passes usually add.
const SPARE_INSTRUCTIONS: usize = 32;
const SPARE_GLOBALS: usize = 4;

/// What a module is lowered for.
#[derive(Clone, Copy)]
pub(crate) enum Destination<'a> {
    /// ESSL or desktop GLSL, where the driver gives out the locations and bindings.
    Gl,
    /// A target that has them in its code, as this layout gives them.
    Pipeline(&'a Layout),
}

pub(crate) fn lower<'a>(shader: &'a Checked, destination: Destination<'_>) -> Builder<'a> {
    let Checked { tree, analysis, .. } = shader;
    let mut lowerer = Lowerer {
        tree,
        analysis,
        ir: Builder::new(empty_module(tree, destination)),
        variables: vec![None; tree.variables.len()],
        functions: vec![Id::new(0); tree.functions.len()],
        compound_constants: Map::default(),
        operands: Vec::new(),
        has_idle_colors: tree.spec.is_native() && shader.writes_builtin_color(),
    };
    lowerer.declare_globals(destination);
    for &function in &analysis.call_order {
        if analysis.usage.reaches(function) {
            lowerer.function(function);
        }
    }
    lowerer.ir.entry = lowerer.functions[analysis.main.index()];
    lowerer.ir
}

/// A module with the facts about the shader as a whole.
fn empty_module<'a>(tree: &'a Tree, destination: Destination<'_>) -> Module<'a> {
    let target = match destination {
        Destination::Gl => TargetTraits::GL,
        Destination::Pipeline(_) => TargetTraits::PIPELINE,
    };
    let capacity = Capacity {
        instructions: tree.exprs.len() + SPARE_INSTRUCTIONS,
        globals: tree.globals.len() + tree.builtins.len() + SPARE_GLOBALS,
        functions: tree.functions.len(),
    };
    let mut module =
        Module::new(tree.stage, tree.features, target, &tree.names, &tree.types, capacity);
    module.extensions = tree.extensions;
    module.view_count = tree.view_count;
    module.depth_layout = tree.depth_layout;
    module.modes = tree.modes;
    module.decorations = tree.decorations.clone();
    module.port_blocks = tree.port_blocks.clone();
    if let Destination::Pipeline(layout) = destination {
        module.feeds_rasterizer = layout.feeds_rasterizer;
    }
    module
}

struct Lowerer<'a> {
    tree: &'a Tree,
    analysis: &'a Analysis,
    ir: Builder<'a>,
    /// Each variable's place; or its value, if it is a counted loop's index or a parameter that is
    /// only read.
    variables: Vec<Option<Value>>,
    /// By the tree's function: what it has become, once it has been lowered.
    functions: Vec<Id<ir::Function>>,
    /// So that each use of a large constant does not cost its size.
    compound_constants: Map<(Constant, Type), Value>,
    /// A stack of the argument lists that are being gathered.
    operands: Vec<Value>,
    /// The colours that the shader declares go nowhere, since it writes a built-in one.
    has_idle_colors: bool,
}

impl Lowerer<'_> {
    fn function(&mut self, id: Id<Function>) {
        let Function { name, span, result, precision, parameters, body } = self.tree.functions[id];
        let open = self.ir.open();
        let first_parameter = self.operands.len();
        for &parameter in &self.tree.variable_lists[parameters] {
            self.parameter(parameter);
        }
        self.ir.span = span;
        if id == self.analysis.main {
            self.initialize_globals();
        }
        if let Some(body) = body {
            self.statement(body);
        }

        // A function may reach its end without a `return`, and must not give what was in memory.
        let lacks_result = result != Type::VOID && !self.ir.has_ended();
        let zero = lacks_result.then(|| self.ir.zero(result));
        let body = self.ir.close(open, Jump::Return, zero.as_slice());

        let parameters = &self.operands[first_parameter..];
        let function = self.ir.at(precision).add_function(name, result, parameters, body);
        self.operands.truncate(first_parameter);
        if let Some(export) = self.analysis.kept.functions.get(&id) {
            self.ir.functions[function].export = Some(self.ir.make_name(export.clone()));
        }
        self.ir.call_order.push(function);
        self.functions[id.index()] = function;
    }

    /// Pushes a parameter on the operands.
    fn parameter(&mut self, id: Id<Variable>) {
        let Variable { name, span, ty, precision, storage, writes, .. } = self.tree.variables[id];
        let Storage::Parameter(direction) = storage else { return };
        self.ir.span = span;
        let parameter = self.ir.add(Op::Parameter(name, direction), ty, precision, &[]);
        self.operands.push(parameter);
        // An `in` parameter is a value, so one that is written needs a variable.
        let needs_copy = writes > 0 && !direction.writes_back();
        self.variables[id.index()] = Some(if needs_copy {
            self.ir.at(precision).local(name, ty, Some(parameter))
        } else {
            parameter
        });
    }

    fn constant(&mut self, constant: Constant, ty: Type) -> Value {
        let mut make = || self.ir.constant(ty, self.tree.scalars(constant, ty));
        if !ty.is_compound() {
            return make();
        }
        *self.compound_constants.entry((constant, ty)).or_insert_with(make)
    }
}
