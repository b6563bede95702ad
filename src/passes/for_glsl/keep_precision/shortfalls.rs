//! Finds the operations whose text would have less precision than they need.
//!
//! The printer may nest a value in its user or give it a variable, so each value is taken at the
//! lower of the two precisions that it would then have.

use crate::ir::{Block, Control, ControlKind, Jump, Module, Op, Table, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Precision, Scalar, ScalarKind, Type};
use crate::passes::least_range;
use crate::source::{Id, Map, Set};

/// Every `mediump` number, `int` or `float`, holds the whole numbers up to this one.
const EXACT_AT_MEDIUMP: u32 = 1 << 10;

/// Which argument of an instruction to widen, and to what.
#[derive(Clone, Copy)]
pub(super) struct Shortfall {
    pub position: usize,
    pub wanted: Precision,
}

#[derive(Default)]
pub(super) struct Shortfalls {
    pub by_user: Map<Value, Shortfall>,
    /// Those users that are the test or the step of a counted loop.
    pub loop_headers: Set<Value>,
    /// The bodies of the functions that have any.
    pub bodies: Vec<Id<Block>>,
}

impl Shortfalls {
    pub fn of(ir: &Module<'_>) -> Self {
        let mut finder = Finder { ir, in_text: Table::new(ir), found: Self::default() };
        for body in ir.bodies() {
            let count_before = finder.found.by_user.len();
            finder.block(body);
            if finder.found.by_user.len() > count_before {
                finder.found.bodies.push(body);
            }
        }
        finder.found
    }
}

/// What the precision of an operation's text means for its result.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Its operands do not decide it.
    Fixed,
    /// It only moves numbers, so it loses nothing that has a precision. A literal may not fit.
    Moves,
    Computes,
}

/// One argument of one instruction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    user: Value,
    position: usize,
}

/// An operand that could be widened. The greatest is the best one, by the fields in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    printed: Option<Precision>,
    /// A driver may fold a variable that holds a constant, and forget its precision.
    is_computed: bool,
    operand: Use,
}

/// The precision of a value's text.
#[derive(Clone, Copy, Default)]
enum InText {
    #[default]
    AsInIr,
    Other(Option<Precision>),
}

struct Finder<'a> {
    ir: &'a Module<'a>,
    in_text: Table<InText>,
    found: Shortfalls,
}

impl Finder<'_> {
    fn block(&mut self, block: Id<Block>) {
        let ir = self.ir;
        for &id in ir.code(block) {
            match ir[id].op {
                Op::Control(control) => self.control(id, ir.controls[control]),
                // It is printed with a variable, which has the precision that it is declared with.
                Op::Insert(_) => {}
                op if op.is_pure() && !self.first_operand_suffices(id) => self.operation(id),
                _ => {}
            }
        }
    }

    #[inline(never)]
    fn control(&mut self, id: Value, control: Control) {
        let ir = self.ir;
        for block in control.blocks() {
            self.block(block);
        }
        match (control.kind, &ir.values[control.results]) {
            (ControlKind::Switch, _) if !self.holds_labels(ir.arguments(id)[0], control) => {
                self.found.by_user.insert(id, Shortfall { position: 0, wanted: Precision::High });
            }
            (ControlKind::Loop { .. }, _) if ir.as_counted(id).is_some() => {
                // The body starts with the test, and the continuing block with the step.
                let header = control.blocks().map(|block| ir.code(block)[0]);
                let Shortfalls { by_user, loop_headers, .. } = &mut self.found;
                loop_headers.extend(header.filter(|part| by_user.contains_key(part)));
            }
            // Such an `if` may be printed as `?:`.
            (ControlKind::If, &[result]) => {
                let jumps = control.blocks().filter_map(|side| ir.code(side).last().copied());
                if jumps.clone().all(|jump| ir[jump].op == Op::Jump(Jump::Yield)) {
                    self.settle(result, Kind::Moves, jumps.map(|user| Use { user, position: 0 }));
                }
            }
            _ => {}
        }
    }

    /// A `switch` compares at its selector's precision.
    fn holds_labels(&self, selector: Value, switch: Control) -> bool {
        let ir = self.ir;
        let precision = self.printed(selector).filter(|&printed| printed < Precision::High);
        let Some(precision) = precision else { return true };
        let largest = least_range::largest_int(precision, &ir.features);
        let magnitude = |label: Bits| match ir[selector].ty {
            Type::INT => label.as_i32().unsigned_abs(),
            _ => label.as_u32(),
        };
        let mut labels = switch.blocks().filter_map(|case| ir.blocks[case].label);
        labels.all(|label| magnitude(label) <= largest)
    }

    /// This is true of most operations, and quick to find out.
    #[inline]
    fn first_operand_suffices(&self, id: Value) -> bool {
        let first = self.ir.arguments(id)[0];
        self.printed(first) >= Some(self.wanted(id))
            && self.ir[first].ty.scalar().is_some_and(|scalar| !scalar.is_bool())
    }

    #[inline(never)]
    fn operation(&mut self, id: Value) {
        let ir = self.ir;
        let (kind, deciding_operands) = match ir[id].op {
            _ if self.is_small_clamp(id) => (Kind::Moves, 1),
            // A count or a subscript has no say.
            Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
            | Op::Builtin(Builtin::BitfieldExtract)
            | Op::Extract => (self.kind(id), 1),
            Op::Builtin(Builtin::BitfieldInsert) => (self.kind(id), 2),
            _ => (self.kind(id), ir.arguments(id).len()),
        };
        if kind != Kind::Fixed {
            self.settle(
                id,
                kind,
                (0..deciding_operands).map(|position| Use { user: id, position }),
            );
        }
    }

    fn kind(&self, id: Value) -> Kind {
        use Builtin::*;
        let ir = self.ir;
        let is_bool = |value: Value| ir[value].ty.is_made_of(ScalarKind::Bool);
        let is_struct = |value: Value| ir.types.as_struct(ir[value].ty).is_some();
        let first = ir.arguments(id)[0];
        match ir[id].op {
            // A field has a precision of its own.
            Op::Extract if is_struct(first) => Kind::Fixed,
            Op::Construct if is_struct(id) => Kind::Fixed,
            Op::Builtin(
                Texture(_) | TextureSize | TextureLevels | FloatBitsToInt | FloatBitsToUint
                | IntBitsToFloat | UintBitsToFloat | PackSnorm2x16 | UnpackSnorm2x16
                | PackUnorm2x16 | UnpackUnorm2x16 | PackHalf2x16 | UnpackHalf2x16 | PackSnorm4x8
                | UnpackSnorm4x8 | PackUnorm4x8 | UnpackUnorm4x8 | Gather(_) | ImageSize | Ldexp
                | BitfieldReverse | BitCount | FindLsb | FindMsb,
            ) => Kind::Fixed,
            Op::Convert if is_bool(id) || is_bool(first) => Kind::Moves,
            Op::Extract | Op::Construct | Op::Swizzle(_) | Op::Select => Kind::Moves,
            _ => Kind::Computes,
        }
    }

    /// Whether it holds a subscript between bounds that the subscript's own precision can hold.
    fn is_small_clamp(&self, id: Value) -> bool {
        let ir = self.ir;
        let (Op::Builtin(Builtin::Clamp | Builtin::Min), [index, bounds @ ..]) =
            (ir[id].op, ir.arguments(id))
        else {
            return false;
        };
        let is_small =
            |&bound: &Value| ir.integer(bound).is_some_and(|number| number <= EXACT_AT_MEDIUMP);
        ir[id].ty.scalar().is_some_and(Scalar::is_integer)
            && self.printed(*index) >= Some(Precision::Medium)
            && bounds.iter().all(is_small)
    }

    #[inline]
    fn printed(&self, value: Value) -> Option<Precision> {
        let held = &self.ir[value];
        match self.in_text[value] {
            // It is declared, as `highp`.
            _ if held.ty.is_compound() && held.op.is_constant() => Some(Precision::High),
            InText::AsInIr => held.precision,
            InText::Other(precision) => precision,
        }
    }

    /// What has no precision in the source takes that of its surroundings, which may be gone.
    #[inline]
    fn wanted(&self, result: Value) -> Precision {
        self.ir[result].precision.unwrap_or(Precision::High)
    }

    /// Widens one of the operands that decide the precision of `result`, or notes what it has.
    fn settle(&mut self, result: Value, kind: Kind, operands: impl Iterator<Item = Use>) {
        let ir = self.ir;
        let wanted = self.wanted(result);
        let mut best = None;
        let mut has_literal = false;
        for operand in operands {
            let value = ir.arguments(operand.user)[operand.position];
            if ir.types.without_array(ir[value].ty).scalar().is_none_or(Scalar::is_bool) {
                continue;
            }
            let printed = self.printed(value);
            if printed >= Some(wanted) {
                return;
            }
            has_literal |= printed.is_none();
            let is_computed = !ir[value].op.is_constant();
            best = best.max(Some(Candidate { printed, is_computed, operand }));
        }

        let printed = best.and_then(|candidate| candidate.printed);
        let loses = kind == Kind::Computes || has_literal && printed.is_some();
        self.in_text[result] = match best {
            Some(Candidate { operand: Use { user, position }, .. }) if loses => {
                self.found.by_user.insert(user, Shortfall { position, wanted });
                InText::Other(Some(wanted))
            }
            _ => InText::Other(printed),
        };
    }
}
