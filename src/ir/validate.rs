//! Checks the invariants of the IR. Debug builds run it after each pass.

use super::{Block, Class, Control, ControlKind, Function, Jump, Module, Op, Value};
use crate::lang::{BinaryOp, Type};
use crate::source::{Id, List};

type Checked = Result<(), String>;

impl Module<'_> {
    /// Says what is wrong with the first instruction that breaks a rule.
    pub fn validate(&self) -> Checked {
        let mut validator = Validator {
            module: self,
            states: vec![State::Unseen; self.instructions.len()],
            callable: vec![false; self.functions.len()],
            result: Type::VOID,
        };
        for (_, global) in self.declared_globals() {
            validator.define(global.place)?;
            let ty = self[global.place].ty;
            let fits = |id: Value| self[id].op.is_constant() && self[id].ty == ty;
            require(global.initial.is_none_or(fits), global.place, "has a bad initial value")?;
        }
        for &id in &self.call_order {
            let Function { result, body, .. } = self.functions[id];
            validator.result = result;
            validator.block(body, Targets::default())?;
            validator.hide(self.blocks[body].parameters);
            validator.callable[id.index()] = true;
        }
        validator.callable[self.entry.index()].then_some(()).ok_or("the entry point is gone".into())
    }
}

fn require(holds: bool, id: Value, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("%{} {fault}", id.index())) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    Visible,
    Past,
}

/// The phis that each jump would fill, where it is allowed.
#[derive(Clone, Copy, Default)]
struct Targets {
    yields: Option<List<Value>>,
    breaks: Option<List<Value>>,
    continues: Option<List<Value>>,
    in_continuing: bool,
}

struct Validator<'a> {
    module: &'a Module<'a>,
    states: Vec<State>,
    callable: Vec<bool>,
    result: Type,
}

impl Validator<'_> {
    fn define(&mut self, id: Value) -> Checked {
        let before = std::mem::replace(&mut self.states[id.index()], State::Visible);
        require(before == State::Unseen, id, "is defined twice")
    }

    fn hide(&mut self, values: List<Value>) {
        self.module.values[values].iter().for_each(|id| self.states[id.index()] = State::Past);
    }

    /// Leaves the block's parameters visible.
    fn block(&mut self, block: Id<Block>, targets: Targets) -> Checked {
        let module = self.module;
        module.parameters(block).iter().try_for_each(|&id| self.define(id))?;
        let code = module.code(block);
        let &last = code.last().ok_or("a block is empty")?;
        for &id in code {
            let is_visible = |it: &Value| {
                module[*it].op.is_constant() || self.states[it.index()] == State::Visible
            };
            require(module.arguments(id).iter().all(is_visible), id, "uses a value out of scope")?;
            require(matches!(module[id].op, Op::Jump(_)) == (id == last), id, "misplaces a jump")?;
            require(self.has_places_right(id), id, "mixes up places and values")?;
            match module[id].op {
                Op::Control(control) => self.control(id, module.controls[control], targets)?,
                Op::Jump(jump) => require(self.jump_fits(id, jump, targets), id, "is a bad jump")?,
                _ => require(self.is_well_typed(id), id, "is ill-typed")?,
            }
            self.define(id)?;
        }
        code.iter().filter_map(|&id| module.as_control(id)).for_each(|it| self.hide(it.results));
        self.hide(module.blocks[block].code);
        Ok(())
    }

    fn control(&mut self, id: Value, control: Control, outer: Targets) -> Checked {
        let module = self.module;
        let parameters = |at| module.blocks[control.block(at)].parameters;
        let (results, count) = (Some(control.results), control.blocks().len());
        let selector = module.arguments(id).first().map(|&it| module[it].ty);
        let fits = match control.kind {
            ControlKind::If => count == 2 && selector == Some(Type::BOOL),
            ControlKind::Loop { .. } => count == 2 && self.fills(id, parameters(0)),
            ControlKind::Switch => {
                matches!(selector, Some(Type::INT | Type::UINT))
                    && control.blocks().filter(|&it| module.blocks[it].label.is_none()).count() == 1
            }
        };
        require(fits, id, "has the wrong blocks or arguments")?;
        for (at, block) in control.blocks().enumerate() {
            let targets = match control.kind {
                ControlKind::If => Targets { yields: results, ..outer },
                ControlKind::Loop { .. } if at == 0 => {
                    let continues = Some(parameters(1));
                    Targets { yields: None, breaks: results, continues, ..outer }
                }
                ControlKind::Loop { .. } => Targets {
                    yields: Some(parameters(0)),
                    in_continuing: true,
                    ..Targets::default()
                },
                ControlKind::Switch => {
                    let yields = (at + 1 < count).then_some(List::EMPTY);
                    Targets { yields, breaks: results, ..outer }
                }
            };
            self.block(block, targets)?;
        }
        (0..count).for_each(|at| self.hide(parameters(at)));
        module.values[control.results].iter().try_for_each(|&result| self.define(result))
    }

    /// Whether the arguments of `id` have the types of `receivers`.
    fn fills(&self, id: Value, receivers: List<Value>) -> bool {
        let ty = |&it: &Value| self.module[it].ty;
        self.module.arguments(id).iter().map(ty).eq(self.module.values[receivers].iter().map(ty))
    }

    fn jump_fits(&self, id: Value, jump: Jump, targets: Targets) -> bool {
        let phis = match jump {
            Jump::Yield => targets.yields,
            Jump::Break => targets.breaks,
            Jump::Continue => targets.continues,
            _ if targets.in_continuing => None,
            Jump::Discard => Some(List::EMPTY),
            Jump::Return => {
                let value = self.module.arguments(id).first();
                return value.map_or(Type::VOID, |&it| self.module[it].ty) == self.result;
            }
        };
        phis.is_some_and(|phis| self.fills(id, phis))
    }

    fn has_places_right(&self, id: Value) -> bool {
        let module = self.module;
        let wants_place = |at: usize| match module[id].op {
            Op::Access | Op::Load | Op::Store => at == 0,
            Op::Builtin(function) => at == 0 && function.interpolates(),
            Op::Call(callee) => {
                let parameter = module.parameters(module.functions[callee].body).get(at);
                parameter.is_some_and(|&it| module[it].op.is_place())
            }
            _ => false,
        };
        module.arguments(id).iter().map(|&it| module[it]).enumerate().all(|(at, argument)| {
            argument.ty.is_sampler() || argument.op.is_place() == wants_place(at)
        })
    }

    fn is_well_typed(&self, id: Value) -> bool {
        let (module, ty) = (self.module, self.module[id].ty);
        let types: Vec<_> = module.arguments(id).iter().map(|&it| module[it].ty).collect();
        match (module[id].op, &types[..]) {
            (Op::Local(_), []) => true,
            (Op::Local(_) | Op::Load, &[held]) => held == ty,
            (Op::Store, &[held, value]) => {
                let root = module.root_global(module.arguments(id)[0]);
                held == value
                    && root.is_none_or(|it| matches!(it.class, Class::Private | Class::Output(_)))
            }
            (Op::Access | Op::Extract, &[whole, Type::INT | Type::UINT]) => {
                let at = module.integer(module.arguments(id)[1]);
                at.map_or(module.types.subscripted(whole).is_some(), |at| {
                    at < module.types.part_count(whole)
                }) && module.types.part(whole, at.unwrap_or(0)) == ty
            }
            (Op::Unary(op), &[operand]) => operand == ty && op.applies_to(ty),
            (Op::Binary(BinaryOp::Equal | BinaryOp::NotEqual), &[left, right]) => {
                left == right && ty == Type::BOOL
            }
            (Op::Binary(op), &[left, right]) => op.result(left, right) == Some(ty),
            (Op::Builtin(_), [_, ..]) => true,
            (Op::Convert, &[from]) => from.rows() == ty.rows() && !from.is_matrix(),
            (Op::Construct, parts) if ty.is_vector() => {
                let rows: u8 = parts.iter().map(|part| part.rows()).sum();
                parts.iter().all(|part| part.scalar() == ty.scalar())
                    && [1, ty.rows()].contains(&rows)
            }
            (Op::Construct, parts) => {
                let wanted = (0..module.types.part_count(ty)).map(|at| module.types.part(ty, at));
                wanted.eq(parts.iter().copied())
            }
            (Op::Swizzle(swizzle), &[vector]) => vector.is_vector() && swizzle.fits(vector, ty),
            (Op::Insert(swizzle), &[vector, new]) => vector == ty && swizzle.fits(vector, new),
            (Op::Select, &[condition, then, otherwise]) => {
                [1, ty.rows()].contains(&condition.rows()) && then == ty && otherwise == ty
            }
            (Op::Call(callee), _) => {
                let Function { result, body, .. } = module.functions[callee];
                self.callable[callee.index()]
                    && result == ty
                    && self.fills(id, module.blocks[body].parameters)
            }
            _ => false,
        }
    }
}
