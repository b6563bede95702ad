//! Finds the operations whose text would have less precision than they need.
//!
//! The printer may nest a value in its user or give it a variable, so each value is taken at the
//! lower of the two precisions that it would then have.

use crate::ir::{Control, ControlKind, Jump, Module, Op, Table, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Precision, Scalar, ScalarKind, Type};
use crate::passes::least_range;
use crate::source::Map;

/// Every `mediump` number, `int` or `float`, holds the whole numbers up to this one.
const EXACT_AT_MEDIUMP: u32 = 1 << 10;

/// Which argument of an instruction to widen, and to what.
#[derive(Clone, Copy)]
pub(super) struct Shortfall {
    pub at: usize,
    pub wanted: Precision,
}

pub(super) fn find(ir: &Module<'_>) -> Map<Value, Shortfall> {
    let mut finder = Finder { ir, lowered: Table::new(ir), shortfalls: Map::default() };
    ir.bodies().for_each(|body| finder.visit(ir.code(body)));
    finder.shortfalls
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

/// An instruction, and the position of one of its arguments.
type Use = (Value, usize);

/// An operand that could be widened. The greatest is the best one, by the fields in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    printed: Option<Precision>,
    /// A driver may fold a variable that holds a constant, and forget its precision.
    is_computed: bool,
    place: Use,
}

struct Finder<'a> {
    ir: &'a Module<'a>,
    /// The precision of a value's text, where that is not the one in the IR.
    lowered: Table<Option<Option<Precision>>>,
    shortfalls: Map<Value, Shortfall>,
}

impl Finder<'_> {
    fn visit(&mut self, code: &[Value]) {
        let ir = self.ir;
        for &id in code {
            match ir[id].op {
                Op::Control(control) => self.control(id, ir.controls[control]),
                op if op.is_pure() => self.operation(id),
                _ => {}
            }
        }
    }

    fn control(&mut self, id: Value, control: Control) {
        let ir = self.ir;
        control.blocks().for_each(|block| self.visit(ir.code(block)));
        if control.kind == ControlKind::Switch && !self.holds_labels(ir.arguments(id)[0], control) {
            self.shortfalls.insert(id, Shortfall { at: 0, wanted: Precision::High });
        }
        // Such an `if` may be printed as `?:`.
        if let (ControlKind::If, &[result]) = (control.kind, &ir.values[control.results]) {
            let jumps = control.blocks().filter_map(|block| ir.code(block).last().copied());
            if jumps.clone().all(|jump| ir[jump].op == Op::Jump(Jump::Yield)) {
                self.settle(result, Kind::Moves, jumps.map(|jump| (jump, 0)));
            }
        }
    }

    /// A `switch` compares at its selector's precision.
    fn holds_labels(&self, selector: Value, switch: Control) -> bool {
        let ir = self.ir;
        let precision = self.printed(selector).filter(|&it| it < Precision::High);
        let Some(precision) = precision else { return true };
        let largest = least_range::largest_int(precision, &ir.features);
        let magnitude = |bits: Bits| match ir[selector].ty {
            Type::INT => bits.as_i32().unsigned_abs(),
            _ => bits.as_u32(),
        };
        let mut labels = switch.blocks().filter_map(|block| ir.blocks[block].label);
        labels.all(|label| magnitude(label) <= largest)
    }

    fn operation(&mut self, id: Value) {
        let ir = self.ir;
        let deciding = match ir[id].op {
            Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) | Op::Extract => 1,
            _ if self.is_small_clamp(id) => 1,
            _ => ir.arguments(id).len(),
        };
        match self.kind(id) {
            Kind::Fixed => {}
            kind => self.settle(id, kind, (0..deciding).map(|at| (id, at))),
        }
    }

    fn kind(&self, id: Value) -> Kind {
        use Builtin::*;
        let ir = self.ir;
        let is_bool = |value: Value| ir[value].ty.is_made_of(ScalarKind::Bool);
        let first = ir.arguments(id)[0];
        match ir[id].op {
            // A field has a precision of its own, and an insertion is printed with a variable.
            Op::Extract if ir.types.as_struct(ir[first].ty).is_some() => Kind::Fixed,
            Op::Construct if ir.types.as_struct(ir[id].ty).is_some() => Kind::Fixed,
            Op::Insert(_) => Kind::Fixed,
            Op::Builtin(
                Texture(_) | TextureSize | TextureLevels | FloatBitsToInt | FloatBitsToUint
                | IntBitsToFloat | UintBitsToFloat | PackSnorm2x16 | UnpackSnorm2x16
                | PackUnorm2x16 | UnpackUnorm2x16 | PackHalf2x16 | UnpackHalf2x16,
            ) => Kind::Fixed,
            Op::Builtin(function) if function.interpolates() => Kind::Fixed,
            Op::Convert if is_bool(id) || is_bool(first) => Kind::Moves,
            Op::Extract | Op::Construct | Op::Swizzle(_) | Op::Select => Kind::Moves,
            _ if self.is_small_clamp(id) => Kind::Moves,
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
        let is_small = |&bound: &Value| ir.integer(bound).is_some_and(|it| it <= EXACT_AT_MEDIUMP);
        ir[id].ty.scalar().is_some_and(Scalar::is_integer)
            && self.printed(*index) >= Some(Precision::Medium)
            && bounds.iter().all(is_small)
    }

    fn printed(&self, value: Value) -> Option<Precision> {
        match self.ir[value] {
            // It is declared, as `highp`.
            held if held.op.is_constant() && held.ty.is_compound() => Some(Precision::High),
            held => self.lowered[value].unwrap_or(held.precision),
        }
    }

    /// Widens one of the operands that decide the precision of `result`, or notes what it has.
    fn settle(&mut self, result: Value, kind: Kind, operands: impl Iterator<Item = Use>) {
        let ir = self.ir;
        let mut best = None;
        let mut has_literal = false;
        for (user, at) in operands {
            let operand = ir.arguments(user)[at];
            if ir.types.without_array(ir[operand].ty).scalar().is_some_and(|it| !it.is_bool()) {
                let printed = self.printed(operand);
                has_literal |= printed.is_none();
                let is_computed = !ir[operand].op.is_constant();
                best = best.max(Some(Candidate { printed, is_computed, place: (user, at) }));
            }
        }
        // What has no precision in the source takes that of its surroundings, which may be gone.
        let wanted = ir[result].precision.unwrap_or(Precision::High);
        let printed = best.and_then(|candidate| candidate.printed);
        if printed >= Some(wanted) {
            return;
        }
        let loses = kind == Kind::Computes || has_literal && printed.is_some();
        match best {
            Some(Candidate { place: (user, at), .. }) if loses => {
                self.shortfalls.insert(user, Shortfall { at, wanted });
                self.lowered[result] = Some(Some(wanted));
            }
            _ => self.lowered[result] = Some(printed),
        }
    }
}
