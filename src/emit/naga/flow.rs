//! Functions and control flow.

use naga::{
    AddressSpace, Expression, FunctionArgument, FunctionResult, Span, Statement, SwitchCase,
    SwitchValue, TypeInner,
};

use super::{Builder, Known, Language};
use crate::ir::{Block, Control, ControlKind, Function, Jump, Op, Value};
use crate::lang::Type;
use crate::source::{Id, List};

#[derive(Clone, Copy)]
struct Exits {
    /// The phis that a `Yield`, a `Break` and a `Continue` fill.
    phis: [List<Value>; 3],
    /// The jump that the end of the block makes by itself.
    implied: Jump,
    result: Type,
}

/// Whether a loop's body plainly has a way out, in its first branch.
fn has_exit(body: &naga::Block) -> bool {
    let leaves = |block: &naga::Block| {
        let is_plain = !block.iter().any(is_control);
        is_plain && matches!(block.last(), Some(Statement::Break | Statement::Return { .. }))
    };
    match body.iter().find(|statement| is_control(statement)) {
        Some(Statement::If { accept, reject, .. }) => leaves(accept) || leaves(reject),
        _ => leaves(body),
    }
}

/// Whether nothing gets past the end of the block.
fn has_ended(block: &naga::Block) -> bool {
    match block.last() {
        Some(Statement::If { accept, reject, .. }) => has_ended(accept) && has_ended(reject),
        last => {
            matches!(last, Some(Statement::Return { .. } | Statement::Break | Statement::Continue))
        }
    }
}

fn is_control(statement: &Statement) -> bool {
    matches!(statement, Statement::If { .. } | Statement::Loop { .. } | Statement::Switch { .. })
}

impl Builder<'_> {
    pub(super) fn define_function(&mut self, id: Id<Function>) {
        let Function { name, result, body, .. } = self.ir.functions[id];
        self.function.name =
            if id == self.ir.entry { Some("body".into()) } else { self.name(name) };
        self.function.result =
            (result != Type::VOID).then(|| FunctionResult { ty: self.ty(result), binding: None });
        self.ir.parameters(body).iter().for_each(|&it| self.parameter(it));
        self.statements(body, Exits { phis: [List::EMPTY; 3], implied: Jump::Yield, result });
        let function = self.finish_function();
        self.functions[id.index()] = Some(self.module.functions.append(function, Span::UNDEFINED));
    }

    fn parameter(&mut self, parameter: Value) {
        let own = self.ir[parameter];
        let (mut ty, name) = (self.ty(own.ty), self.ir.name_of(parameter));
        if own.op.is_place() {
            ty = self.unnamed(TypeInner::Pointer { base: ty, space: AddressSpace::Function });
        }
        let [expression, companion] = [Some(ty), self.sampler_type(own.ty)].map(|ty| {
            let argument = FunctionArgument { name: self.name(name), ty: ty?, binding: None };
            self.function.arguments.push(argument);
            Some(self.add(Expression::FunctionArgument(self.function.arguments.len() as u32 - 1)))
        });
        self.values[parameter] = Known { expression, companion, ..Known::default() };
    }

    fn statements(&mut self, block: Id<Block>, exits: Exits) {
        for &id in self.ir.code(block) {
            match self.ir[id].op {
                Op::Jump(jump) => self.jump(id, jump, exits),
                Op::Control(control) => self.control(id, self.ir.controls[control], exits),
                _ => self.instruction(id),
            }
            // A browser warns of code that cannot be reached. The other compilers want their `return`.
            if self.setup.language == Language::Wgsl && has_ended(&self.block) {
                break;
            }
        }
    }

    fn jump(&mut self, id: Value, jump: Jump, exits: Exits) {
        let arguments = self.ir.arguments(id);
        exits.phis.get(jump as usize).into_iter().for_each(|&phis| self.fill(phis, arguments));
        let statement = match jump {
            _ if jump == exits.implied => return,
            Jump::Yield => return,
            Jump::Break => Statement::Break,
            Jump::Continue => Statement::Continue,
            Jump::Return => Statement::Return { value: arguments.first().map(|&it| self.get(it)) },
            // WGSL goes on after a `discard`.
            Jump::Discard => {
                self.push(Statement::Kill);
                Statement::Return {
                    value: (exits.result != Type::VOID).then(|| self.spell(exits.result, &[])),
                }
            }
        };
        self.push(statement);
    }

    fn declare_phis(&mut self, phis: List<Value>) {
        for &phi in &self.ir.values[phis] {
            let name = self.ir.name_of(phi);
            self.values[phi].companion = Some(self.variable(name, self.ir[phi].ty));
        }
    }

    fn fill(&mut self, phis: List<Value>, arguments: &[Value]) {
        for (&phi, &argument) in self.ir.values[phis].iter().zip(arguments) {
            let value = self.get(argument);
            self.values[phi].companion.into_iter().for_each(|variable| self.store(variable, value));
        }
    }

    fn read_phis(&mut self, phis: List<Value>) {
        for &phi in &self.ir.values[phis] {
            self.values[phi].expression =
                self.values[phi].companion.map(|variable| self.load(variable));
        }
    }

    fn control(&mut self, id: Value, control: Control, outer: Exits) {
        let ([_, breaks, continues], results) = (outer.phis, control.results);
        let exits = |phis, implied| Exits { phis, implied, ..outer };
        self.declare_phis(results);
        let statement = match control.kind {
            ControlKind::If => {
                let exits = exits([results, breaks, continues], Jump::Yield);
                let [accept, reject] =
                    [0, 1].map(|at| self.nested(|it| it.statements(control.block(at), exits)));
                Statement::If { condition: self.get(self.ir.arguments(id)[0]), accept, reject }
            }
            ControlKind::Switch => {
                self.switch(id, control, exits([List::EMPTY, results, continues], Jump::Break))
            }
            ControlKind::Loop { .. } => {
                let [carried, next] = [0, 1].map(|at| self.ir.blocks[control.block(at)].parameters);
                self.declare_phis(carried);
                self.declare_phis(next);
                self.fill(carried, self.ir.arguments(id));
                let exits = exits([carried, results, next], Jump::Continue);
                let [body, continuing] = [0, 1].map(|at| {
                    self.nested(|it| {
                        [carried, next][..=at].iter().for_each(|&phis| it.read_phis(phis));
                        it.statements(control.block(at), exits);
                    })
                });
                // WGSL refuses a loop with no way out, however unlikely.
                let needs_exit = !self.setup.bounds_loops && !has_exit(&body);
                let break_if = needs_exit.then(|| self.spell(Type::BOOL, &[]));
                Statement::Loop { body, continuing, break_if }
            }
        };
        self.push(statement);
        self.read_phis(results);
    }

    fn switch(&mut self, id: Value, control: Control, exits: Exits) -> Statement {
        let [selector] = self.ir.operands(id);
        let case = |block| SwitchCase {
            value: match self.ir.blocks[block].label {
                Some(bits) if self.ir[selector].ty == Type::INT => SwitchValue::I32(bits.as_i32()),
                Some(bits) => SwitchValue::U32(bits.as_u32()),
                None => SwitchValue::Default,
            },
            fall_through: matches!(self.ir.only_jump(block), Some((Jump::Yield, _))),
            body: self.nested(|it| it.statements(block, exits)),
        };
        Statement::Switch {
            cases: control.blocks().map(case).collect(),
            selector: self.get(selector),
        }
    }
}
