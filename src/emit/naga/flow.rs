//! Functions and control flow.

use naga::{
    AddressSpace, Expression, FunctionArgument, FunctionResult, Span, Statement, SwitchCase,
    SwitchValue, TypeInner,
};

use super::{Emitter, Expr, Language, Translated};
use crate::ir::{Block, Control, ControlKind, Function, Instruction, Jump, Op, Value};
use crate::lang::Type;
use crate::source::{Id, List};

/// What the jumps in a block do.
#[derive(Clone, Copy)]
struct Exits {
    /// The phis that each kind of jump fills.
    on_yield: List<Value>,
    on_break: List<Value>,
    on_continue: List<Value>,
    /// The jump that the end of the block makes by itself.
    implied: Jump,
    /// What the function returns.
    result: Type,
}

impl Exits {
    fn of_function(result: Type) -> Self {
        let none = List::EMPTY;
        Self { on_yield: none, on_break: none, on_continue: none, implied: Jump::Yield, result }
    }

    fn phis_of(self, jump: Jump) -> List<Value> {
        match jump {
            Jump::Yield => self.on_yield,
            Jump::Break => self.on_break,
            Jump::Continue => self.on_continue,
            Jump::Return | Jump::Discard => List::EMPTY,
        }
    }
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

impl Emitter<'_> {
    pub(super) fn define_function(&mut self, id: Id<Function>) {
        let Function { name, result, body, .. } = self.ir.functions[id];
        self.function.name =
            if id == self.ir.entry { Some("body".into()) } else { self.name(name) };
        self.function.result =
            (result != Type::VOID).then(|| FunctionResult { ty: self.ty(result), binding: None });
        for &parameter in self.ir.parameters(body) {
            self.parameter(parameter);
        }
        self.statements(body, Exits::of_function(result));
        let function = self.finish_function();
        self.functions[id.index()] = Some(self.module.functions.append(function, Span::UNDEFINED));
    }

    fn parameter(&mut self, parameter: Value) {
        let Instruction { op, ty, .. } = self.ir[parameter];
        let name = self.name(self.ir.name_of(parameter));
        let mut passed = self.ty(ty);
        if op.is_place() {
            passed =
                self.unnamed(TypeInner::Pointer { base: passed, space: AddressSpace::Function });
        }
        // A combined sampler is two parameters.
        let sampler = self.sampler_type(ty).map(|ty| FunctionArgument {
            name: name.clone(),
            ty,
            binding: None,
        });
        let expression =
            Some(self.add_argument(FunctionArgument { name, ty: passed, binding: None }));
        let companion = sampler.map(|sampler| self.add_argument(sampler));
        self.values[parameter] = Translated { expression, companion, ..Translated::default() };
    }

    pub(super) fn add_argument(&mut self, argument: FunctionArgument) -> Expr {
        let position = self.function.arguments.len() as u32;
        self.function.arguments.push(argument);
        self.add(Expression::FunctionArgument(position))
    }

    fn statements(&mut self, block: Id<Block>, exits: Exits) {
        for &id in self.ir.code(block) {
            match self.ir[id].op {
                Op::Jump(jump) => self.jump(id, jump, exits),
                Op::Control(control) => self.control(id, self.ir.controls[control], exits),
                _ => self.instruction(id),
            }
            // A browser warns of unreachable code. The other compilers want their `return`.
            if self.setup.language == Language::Wgsl && has_ended(&self.block) {
                break;
            }
        }
    }

    fn jump(&mut self, id: Value, jump: Jump, exits: Exits) {
        let arguments = self.ir.arguments(id);
        self.fill_phis(exits.phis_of(jump), arguments);
        let statement = match jump {
            _ if jump == exits.implied => return,
            Jump::Yield => return,
            Jump::Break => Statement::Break,
            Jump::Continue => Statement::Continue,
            Jump::Return => Statement::Return {
                value: arguments.first().map(|&result| self.expression(result)),
            },
            // WGSL goes on after a `discard`, so the function returns, with zero if it must.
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

    fn fill_phis(&mut self, phis: List<Value>, arguments: &[Value]) {
        for (&phi, &argument) in self.ir.values[phis].iter().zip(arguments) {
            let value = self.expression(argument);
            if let Some(variable) = self.values[phi].companion {
                self.store(variable, value);
            }
        }
    }

    fn read_phis(&mut self, phis: List<Value>) {
        for &phi in &self.ir.values[phis] {
            self.values[phi].expression =
                self.values[phi].companion.map(|variable| self.load(variable));
        }
    }

    fn control(&mut self, id: Value, control: Control, outer: Exits) {
        self.declare_phis(control.results);
        let statement = match control.kind {
            ControlKind::If => self.branch(id, control, outer),
            ControlKind::Switch => self.switch(id, control, outer),
            ControlKind::Loop { .. } => self.repeat(id, control, outer),
        };
        self.push(statement);
        self.read_phis(control.results);
    }

    /// The code of a block, which first reads these phis.
    fn nested(&mut self, block: Id<Block>, phis: &[List<Value>], exits: Exits) -> naga::Block {
        let outer = std::mem::take(&mut self.block);
        for &list in phis {
            self.read_phis(list);
        }
        self.statements(block, exits);
        std::mem::replace(&mut self.block, outer)
    }

    fn branch(&mut self, id: Value, control: Control, outer: Exits) -> Statement {
        let exits = Exits { on_yield: control.results, implied: Jump::Yield, ..outer };
        let accept = self.nested(control.block(0), &[], exits);
        let reject = self.nested(control.block(1), &[], exits);
        Statement::If { condition: self.expression(self.ir.arguments(id)[0]), accept, reject }
    }

    fn repeat(&mut self, id: Value, control: Control, outer: Exits) -> Statement {
        let body_phis = self.ir.blocks[control.block(0)].parameters;
        let continuing_phis = self.ir.blocks[control.block(1)].parameters;
        self.declare_phis(body_phis);
        self.declare_phis(continuing_phis);
        self.fill_phis(body_phis, self.ir.arguments(id));
        let exits = Exits {
            on_yield: body_phis,
            on_break: control.results,
            on_continue: continuing_phis,
            implied: Jump::Continue,
            ..outer
        };
        let body = self.nested(control.block(0), &[body_phis], exits);
        // The body's phis are visible here too.
        let continuing = self.nested(control.block(1), &[body_phis, continuing_phis], exits);
        // WGSL refuses a loop with no way out, so such a loop gets a `break if false`.
        let needs_exit = !self.setup.bounds_loops && !has_exit(&body);
        let break_if = needs_exit.then(|| self.spell(Type::BOOL, &[]));
        Statement::Loop { body, continuing, break_if }
    }

    fn switch(&mut self, id: Value, control: Control, outer: Exits) -> Statement {
        let [selector] = self.ir.operands(id);
        let exits = Exits {
            on_yield: List::EMPTY,
            on_break: control.results,
            implied: Jump::Break,
            ..outer
        };
        let mut cases = Vec::with_capacity(control.blocks().len());
        for block in control.blocks() {
            let value = match self.ir.blocks[block].label {
                Some(bits) if self.ir[selector].ty == Type::INT => SwitchValue::I32(bits.as_i32()),
                Some(bits) => SwitchValue::U32(bits.as_u32()),
                None => SwitchValue::Default,
            };
            // After `remove-fall-through`, only a case with no code runs on into the next.
            let fall_through = matches!(self.ir.only_jump(block), Some((Jump::Yield, _)));
            cases.push(SwitchCase { value, fall_through, body: self.nested(block, &[], exits) });
        }
        Statement::Switch { selector: self.expression(selector), cases }
    }
}
