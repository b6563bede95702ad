//! Checks the invariants of the IR. Debug builds run it after each pass.

use super::{Access, Block, Control, ControlKind, Function, Jump, Module, Op, Value};
use crate::lang::{BinaryOp, Effects, Type};
use crate::source::{Id, List, Span};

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
        if !validator.callable[self.entry.index()] {
            return Err("the entry point is gone".into());
        }
        Ok(())
    }
}

fn require(holds: bool, id: Value, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("%{} {fault}", id.index())) }
}

/// Where the walk is, with respect to the scope of a value.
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
    /// By value.
    states: Vec<State>,
    /// By function: whether it has come in the call order yet.
    callable: Vec<bool>,
    /// What the current function returns.
    result: Type,
}

impl Validator<'_> {
    fn define(&mut self, id: Value) -> Checked {
        let before = std::mem::replace(&mut self.states[id.index()], State::Visible);
        require(before == State::Unseen, id, "is defined twice")
    }

    fn define_all(&mut self, values: List<Value>) -> Checked {
        self.module.values[values].iter().try_for_each(|&id| self.define(id))
    }

    /// Ends the scope of some values.
    fn hide(&mut self, values: List<Value>) {
        for id in &self.module.values[values] {
            self.states[id.index()] = State::Past;
        }
    }

    /// Leaves the block's parameters visible, since a loop's continuing block sees its body's.
    fn block(&mut self, block: Id<Block>, targets: Targets) -> Checked {
        let module = self.module;
        self.define_all(module.blocks[block].parameters)?;
        let code = module.code(block);
        let &last = code.last().ok_or("a block is empty")?;
        for &id in code {
            self.check_form(id, id == last)?;
            match module[id].op {
                Op::Control(control) => self.control(id, module.controls[control], targets)?,
                Op::Jump(jump) => require(self.jump_fits(id, jump, targets), id, "is a bad jump")?,
                _ => require(self.is_well_typed(id), id, "is ill-typed")?,
            }
            self.define(id)?;
        }
        for control in code.iter().filter_map(|&id| module.as_control(id)) {
            self.hide(control.results);
        }
        self.hide(module.blocks[block].code);
        Ok(())
    }

    /// The rules that are the same for every operation.
    fn check_form(&self, id: Value, is_last: bool) -> Checked {
        let module = self.module;
        let op = module[id].op;
        let arguments = module.arguments(id);
        let is_visible = |&argument: &Value| {
            module[argument].op.is_constant() || self.states[argument.index()] == State::Visible
        };
        require(arguments.iter().all(is_visible), id, "uses a value out of scope")?;
        require(matches!(op, Op::Jump(_)) == is_last, id, "misplaces a jump")?;
        require(self.has_places_right(id), id, "mixes up places and values")?;
        require(module[id].span != Span::default(), id, "has no span")?;

        let landmarks = module.landmarks_of(op, module[id].ty, arguments);
        require(module.landmarks.contains(landmarks), id, "is a landmark that was not noted")?;

        // A call's parameters say what it writes.
        let writes = op.effects().contains(Effects::WRITES_PLACES) && !matches!(op, Op::Call(_));
        let may_write = !writes || module.access_of_arguments(id).contains(Access::WRITABLE);
        require(may_write, id, "writes what is only to be read")
    }

    fn control(&mut self, id: Value, control: Control, outer: Targets) -> Checked {
        let module = self.module;
        let parameters = |at| module.blocks[control.block(at)].parameters;
        let results = Some(control.results);
        let block_count = control.blocks().len();
        let selector = module.arguments(id).first().map(|&selector| module[selector].ty);
        let fits = match control.kind {
            ControlKind::If => block_count == 2 && selector == Some(Type::BOOL),
            ControlKind::Loop { .. } => block_count == 2 && self.fills(id, parameters(0)),
            ControlKind::Switch => {
                let defaults = control.blocks().filter(|&case| module.blocks[case].label.is_none());
                matches!(selector, Some(Type::INT | Type::UINT)) && defaults.count() == 1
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
                    // The last case has none to run on into.
                    let yields = (at + 1 < block_count).then_some(List::EMPTY);
                    Targets { yields, breaks: results, ..outer }
                }
            };
            self.block(block, targets)?;
        }
        for at in 0..block_count {
            self.hide(parameters(at));
        }
        self.define_all(control.results)
    }

    /// Whether the arguments of `id` have the types of `receivers`.
    fn fills(&self, id: Value, receivers: List<Value>) -> bool {
        let type_of = |&value: &Value| self.module[value].ty;
        let given = self.module.arguments(id).iter().map(type_of);
        given.eq(self.module.values[receivers].iter().map(type_of))
    }

    fn jump_fits(&self, id: Value, jump: Jump, targets: Targets) -> bool {
        let phis = match jump {
            Jump::Yield => targets.yields,
            Jump::Break => targets.breaks,
            Jump::Continue => targets.continues,
            Jump::Discard | Jump::Return if targets.in_continuing => None,
            Jump::Discard => Some(List::EMPTY),
            Jump::Return => {
                let returned = self.module.arguments(id).first();
                return returned.map_or(Type::VOID, |&value| self.module[value].ty) == self.result;
            }
        };
        phis.is_some_and(|phis| self.fills(id, phis))
    }

    fn has_places_right(&self, id: Value) -> bool {
        let module = self.module;
        let wants_place = |at: usize| match module[id].op {
            Op::Access | Op::Load | Op::Store => at == 0,
            Op::Builtin(function) => function.place_arguments().contains(&at),
            Op::Call(callee) => {
                let parameter = module.parameters(module.functions[callee].body).get(at);
                parameter.is_some_and(|&parameter| module[parameter].op.is_place())
            }
            _ => false,
        };
        module.arguments(id).iter().enumerate().all(|(at, &argument)| {
            module[argument].ty.is_opaque() || module[argument].op.is_place() == wants_place(at)
        })
    }

    fn is_well_typed(&self, id: Value) -> bool {
        let module = self.module;
        let ty = module[id].ty;
        let arguments = module.arguments(id);
        let types: Vec<_> = arguments.iter().map(|&argument| module[argument].ty).collect();
        match (module[id].op, &types[..]) {
            (Op::Local(_), []) => true,
            (Op::Local(_) | Op::Load, &[held]) => held == ty,
            (Op::Store, &[held, value]) => held == value,
            (Op::Access | Op::Extract, &[whole, Type::INT | Type::UINT]) => {
                let known = module.integer(arguments[1]);
                let has_such_a_part = match known {
                    Some(at) => at < module.types.part_count(whole),
                    None => module.types.subscripted(whole).is_some(),
                };
                has_such_a_part && module.types.part(whole, known.unwrap_or(0)) == ty
            }
            (Op::Unary(op), &[operand]) => operand == ty && op.applies_to(ty),
            (Op::Binary(BinaryOp::Equal | BinaryOp::NotEqual), &[left, right]) => {
                left == right && ty == Type::BOOL
            }
            (Op::Binary(op), &[left, right]) => op.result(left, right) == Some(ty),
            (Op::Builtin(_), _) => true,
            (Op::Convert, &[from]) => from.rows() == ty.rows() && !from.is_matrix(),
            (Op::Construct, parts) if ty.is_vector() => {
                // One scalar alone stands for every component.
                let rows: u8 = parts.iter().map(|part| part.rows()).sum();
                parts.iter().all(|part| part.scalar() == ty.scalar())
                    && [1, ty.rows()].contains(&rows)
            }
            (Op::Construct, parts @ [Type::FLOAT, ..]) if ty.is_matrix() => {
                let scalars = module.types.contents(ty).scalars;
                parts.len() == scalars as usize && parts.iter().all(|&part| part == Type::FLOAT)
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
