//! From the tree to the IR.
//!
//! Lowering settles the order of evaluation once, for every back end: left to right, with short
//! circuits as branches, each l-value evaluated once, and arguments copied in and out. Variables
//! become loads and stores. Only what is active is lowered: a function that cannot be reached, a
//! variable that nothing names, and a branch that a constant rules out never enter the IR.

mod assign;
mod call;
mod construct;
mod expression;
mod globals;
mod statement;

use crate::interface::{Checked, Layout};
use crate::ir::{self, Builder, Jump, Module, Op, Value};
use crate::lang::Type;
use crate::source::{Id, Map, Set};
use crate::tree::{Constant, Function, Stmt, Storage, Tree, Variable};
use crate::validate::Usage;

/// With no `layout` the module is for GL, which binds by name.
pub(crate) fn lower<'a>(shader: &'a Checked, layout: Option<&Layout>) -> Builder<'a> {
    let (tree, analysis) = (&shader.tree, &shader.analysis);
    let mut lowerer = Lowerer {
        tree,
        usage: &analysis.usage,
        unrolled: &analysis.unrolled,
        ir: Builder::new(Module::new(tree, tree.exprs.len() + 32)),
        variables: vec![None; tree.variables.len()],
        functions: vec![Id::new(0); tree.functions.len()],
        compound_constants: Map::default(),
        operands: Vec::with_capacity(32),
    };
    lowerer.ir.is_for_gl = layout.is_none();
    lowerer.declare_globals(&analysis.usage, layout);
    for &id in analysis.call_order.iter().filter(|&&id| analysis.usage.reaches(id)) {
        lowerer.function(id, id == analysis.main);
    }
    for &id in &analysis.call_order {
        if let Some(name) = analysis.kept.functions.get(&id) {
            let name = lowerer.ir.make_name(name.clone());
            lowerer.ir.functions[lowerer.functions[id.index()]].export = Some(name);
        }
    }
    lowerer.ir.entry = lowerer.functions[analysis.main.index()];
    lowerer.ir
}

struct Lowerer<'a> {
    tree: &'a Tree,
    usage: &'a Usage,
    unrolled: &'a Set<Id<Stmt>>,
    ir: Builder<'a>,
    /// Each variable's place; or its value, if it is a counted loop's index or a parameter that is
    /// only read.
    variables: Vec<Option<Value>>,
    functions: Vec<Id<ir::Function>>,
    /// So that each use of a large constant does not cost its size.
    compound_constants: Map<(Constant, Type), Value>,
    /// A stack of the argument lists that are being gathered.
    operands: Vec<Value>,
}

impl Lowerer<'_> {
    fn function(&mut self, id: Id<Function>, is_entry: bool) {
        let Function { name, result, precision, parameters, body, .. } = self.tree.functions[id];
        let (open, base) = (self.ir.open(), self.operands.len());
        for &parameter in &self.tree.variable_lists[parameters] {
            self.parameter(parameter);
        }
        if is_entry {
            self.initialize_globals();
        }
        body.into_iter().for_each(|body| self.statement(body));

        let falls_off = result != Type::VOID && !self.ir.has_ended();
        let zero = falls_off.then(|| self.ir.zero(result));
        let body = self.ir.close(open, Jump::Return, zero.as_slice());
        let function =
            self.ir.at(precision).add_function(name, result, &self.operands[base..], body);
        self.operands.truncate(base);
        self.ir.call_order.push(function);
        self.functions[id.index()] = function;
    }

    fn parameter(&mut self, id: Id<Variable>) {
        let Variable { name, ty, precision, storage, writes, .. } = self.tree.variables[id];
        let Storage::Parameter(direction) = storage else { return };
        let mut value = self.ir.add(Op::Parameter(name, direction), ty, precision, &[]);
        self.operands.push(value);
        if writes > 0 && !direction.writes_back() {
            value = self.ir.at(precision).local(name, ty, Some(value));
        }
        self.variables[id.index()] = Some(value);
    }

    #[inline]
    fn constant(&mut self, constant: Constant, ty: Type) -> Value {
        let mut make = || self.ir.constant(ty, self.tree.scalars(constant, ty));
        match ty.is_compound() {
            true => *self.compound_constants.entry((constant, ty)).or_insert_with(make),
            false => make(),
        }
    }
}
