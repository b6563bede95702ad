//! Runs a module's entry point, and logs what the world outside the invocation would see.
//!
//! It goes by each operation and class itself, and never asks the tables that are under test.

use std::ops::Range;

use crate::ir::{
    Block, Class, Control, ControlKind, Jump, Module, Op, Port, Value, Wire, evaluate,
};
use crate::lang::fold::Operand;
use crate::lang::{BinaryOp, Bits, Builtin, Type};
use crate::passes::for_glsl::{Form, Schedule};
use crate::source::{Id, Map, Stage};

#[derive(Debug, PartialEq)]
pub(super) enum Event {
    /// With its operand.
    Atomic(u32),
    Barrier,
    Fence,
    /// With what the output at location 0 held.
    EmitVertex(u32),
    EndPrimitive,
    /// These two are of memory or an image that others see.
    Load,
    Store(u32),
    Discard,
}

/// Every scalar of every uniform holds `uniform`. With a `schedule`, what it nests runs at each use.
pub(super) fn run(ir: &Module<'_>, schedule: Option<&Schedule>, uniform: u32) -> Vec<Event> {
    let mut machine = Machine {
        ir,
        schedule,
        values: Map::default(),
        memory: Vec::new(),
        shared: Vec::new(),
        turns: 0,
        has_begun: false,
        log: Vec::new(),
    };
    for (_, global) in ir.declared_globals() {
        let count = machine.scalar_count(ir[global.place].ty);
        let scalars = match global.initial {
            Some(initial) => machine.scalars(initial),
            None if global.class.is_uniform_buffer() => vec![Bits::from_u32(uniform); count],
            None => vec![Bits::ZERO; count],
        };
        let addresses = machine.allocate(&scalars);
        let is_of_patch =
            matches!(global.class, Class::Output(_)) && ir.stage == Stage::TessControl;
        if is_of_patch || matches!(global.class, Class::Shared | Class::Buffer { .. }) {
            machine.shared.extend(addresses.clone());
        }
        machine.values.insert(global.place, Held::Place(addresses));
    }
    if let (Jump::Discard, _) = machine.block(ir.functions[ir.entry].body, Vec::new()) {
        machine.log.push(Event::Discard);
    }
    machine.log
}

#[derive(Clone)]
enum Held {
    Scalars(Vec<Bits>),
    /// Addresses in the machine's memory.
    Place(Range<usize>),
}

/// How a block has ended: a jump with its arguments.
type Exit = (Jump, Vec<Held>);

struct Machine<'a> {
    ir: &'a Module<'a>,
    schedule: Option<&'a Schedule>,
    values: Map<Value, Held>,
    memory: Vec<Bits>,
    /// The addresses that other invocations write.
    shared: Vec<usize>,
    /// How often they have.
    turns: u32,
    has_begun: bool,
    log: Vec<Event>,
}

impl Machine<'_> {
    fn scalar_count(&self, ty: Type) -> usize {
        self.ir.types.contents(ty).scalars as usize
    }

    fn allocate(&mut self, scalars: &[Bits]) -> Range<usize> {
        let start = self.memory.len();
        self.memory.extend(scalars);
        start..self.memory.len()
    }

    fn held(&self, value: Value) -> Held {
        match self.ir[value].op {
            Op::Zero => Held::Scalars(vec![Bits::ZERO; self.scalar_count(self.ir[value].ty)]),
            Op::Constant(_) => Held::Scalars(self.ir.scalars(value).unwrap().to_vec()),
            _ => self.values[&value].clone(),
        }
    }

    /// Those of a value, or those that a place holds.
    fn scalars(&self, value: Value) -> Vec<Bits> {
        match self.held(value) {
            Held::Scalars(scalars) => scalars,
            Held::Place(addresses) => self.memory[addresses].to_vec(),
        }
    }

    fn number(&self, value: Value) -> u32 {
        self.scalars(value)[0].as_u32()
    }

    fn addresses(&self, place: Value) -> Range<usize> {
        let Held::Place(addresses) = self.held(place) else { panic!("{place:?} is no place") };
        addresses
    }

    fn is_shared(&self, place: Value) -> bool {
        let addresses = self.addresses(place);
        !addresses.is_empty() && self.shared.contains(&addresses.start)
    }

    fn arguments(&self, id: Value) -> Vec<Held> {
        self.ir.arguments(id).iter().map(|&argument| self.held(argument)).collect()
    }

    fn block(&mut self, block: Id<Block>, arguments: Vec<Held>) -> Exit {
        let ir = self.ir;
        self.values.extend(ir.parameters(block).iter().copied().zip(arguments));
        for &id in ir.code(block) {
            let is_nested = self.schedule.is_some_and(|schedule| schedule.is_silent(ir, id));
            if !is_nested && let Err(exit) = self.instruction(id) {
                return exit;
            }
        }
        unreachable!("a block ends in a jump")
    }

    /// The error is the jump that has left its block.
    fn instruction(&mut self, id: Value) -> Result<(), Exit> {
        let ir = self.ir;
        self.nested_arguments(id)?;
        let result = match ir[id].op {
            Op::Jump(jump) => return Err((jump, self.arguments(id))),
            Op::Control(control) => {
                let control = ir.controls[control];
                let results = self.control(id, control)?;
                self.values.extend(ir.values[control.results].iter().copied().zip(results));
                None
            }
            Op::Call(callee) => match self.block(ir.functions[callee].body, self.arguments(id)) {
                (Jump::Return, mut result) => result.pop(),
                discard => return Err(discard),
            },
            _ => Some(self.operation(id)),
        };
        self.values.extend(result.map(|result| (id, result)));
        Ok(())
    }

    /// Runs what the schedule prints inside an instruction.
    fn nested_arguments(&mut self, user: Value) -> Result<(), Exit> {
        let Some(schedule) = self.schedule else { return Ok(()) };
        for &argument in self.ir.arguments(user) {
            if schedule.form(argument) != Form::Statement {
                self.instruction(schedule.conditional_of(argument).unwrap_or(argument))?;
            }
        }
        Ok(())
    }

    /// Its results, or else the jump that has gone past its end.
    fn control(&mut self, id: Value, control: Control) -> Result<Vec<Held>, Exit> {
        let ir = self.ir;
        match control.kind {
            ControlKind::If => {
                let side = if self.number(ir.arguments(id)[0]) != 0 { 0 } else { 1 };
                match self.block(control.block(side), Vec::new()) {
                    (Jump::Yield, results) => Ok(results),
                    exit => Err(exit),
                }
            }
            ControlKind::Loop { .. } => {
                let mut carried = self.arguments(id);
                loop {
                    carried = match self.block(control.block(0), carried) {
                        (Jump::Continue, handed) => self.block(control.block(1), handed).1,
                        (Jump::Break, results) => return Ok(results),
                        exit => return Err(exit),
                    };
                }
            }
            ControlKind::Switch => {
                let selector = self.scalars(ir.arguments(id)[0])[0];
                let find = |label| control.blocks().position(|case| ir.blocks[case].label == label);
                for case in control.blocks().skip(find(Some(selector)).or(find(None)).unwrap()) {
                    match self.block(case, Vec::new()) {
                        (Jump::Yield, _) => {}
                        (Jump::Break, results) => return Ok(results),
                        exit => return Err(exit),
                    }
                }
                unreachable!("the last case does not yield")
            }
        }
    }

    fn operation(&mut self, id: Value) -> Held {
        let ir = self.ir;
        let zeros = vec![Bits::ZERO; self.scalar_count(ir[id].ty)];
        Held::Scalars(match (ir[id].op, ir.arguments(id)) {
            (Op::Local(_), &[]) => return Held::Place(self.allocate(&zeros)),
            (Op::Local(_), &[initial]) => {
                return Held::Place(self.allocate(&self.scalars(initial)));
            }
            (Op::Access, &[whole, index]) => {
                let start = self.addresses(whole).start + self.first_scalar(whole, index);
                return Held::Place(start..start + zeros.len());
            }
            (Op::Extract, &[whole, index]) => {
                self.scalars(whole)[self.first_scalar(whole, index)..][..zeros.len()].to_vec()
            }
            (Op::Load, &[place]) => {
                if self.is_shared(place) {
                    self.log.push(Event::Load);
                }
                self.scalars(place)
            }
            (Op::Store, &[place, value]) => {
                let addresses = self.addresses(place);
                if self.is_shared(place) {
                    self.log.push(Event::Store(self.number(value)));
                }
                let scalars = self.scalars(value);
                self.memory[addresses].copy_from_slice(&scalars);
                zeros
            }
            (Op::Select, &[condition, then, otherwise]) => {
                self.scalars(if self.number(condition) != 0 { then } else { otherwise })
            }
            (Op::Construct, parts) if ir[id].ty.is_compound() => {
                parts.iter().flat_map(|&part| self.scalars(part)).collect()
            }
            (Op::Binary(BinaryOp::Equal), &[left, right]) => {
                vec![Bits::from_bool(self.scalars(left) == self.scalars(right))]
            }
            (Op::Builtin(function), arguments) => match self.builtin(function, arguments) {
                Some(scalar) => vec![scalar; zeros.len()],
                None => self.arithmetic(id),
            },
            _ => self.arithmetic(id),
        })
    }

    /// An index that is out of range picks the last part, as it does once it is clamped.
    fn first_scalar(&self, whole: Value, index: Value) -> usize {
        let ty = self.ir[whole].ty;
        let count =
            self.ir.types.as_array(ty).map_or(self.ir.types.part_count(ty), |(_, count)| count);
        let at = self.number(index).min(count - 1);
        self.ir.types.first_scalar(ty, at) as usize
    }

    fn arithmetic(&self, id: Value) -> Vec<Bits> {
        let ir = self.ir;
        let arguments = ir.arguments(id);
        let scalars: Vec<_> = arguments.iter().map(|&argument| self.scalars(argument)).collect();
        let mut operands = Vec::new();
        for (&argument, bits) in arguments.iter().zip(&scalars) {
            operands.push(Operand { shape: ir[argument].ty.shape().unwrap(), bits });
        }
        let result = evaluate(ir[id].op, ir[id].ty, &operands);
        result.unwrap_or_else(|| panic!("cannot run {:?}", ir[id].op)).bits().to_vec()
    }

    /// `None` for one that only computes.
    fn builtin(&mut self, function: Builtin, arguments: &[Value]) -> Option<Bits> {
        /// Of the one image, and of an array with no fixed length.
        const SIZE: u32 = 1;
        let event = match function {
            Builtin::Atomic(_) => Event::Atomic(self.number(arguments[1])),
            Builtin::CounterIncrement => Event::Atomic(1),
            Builtin::ControlBarrier => Event::Barrier,
            Builtin::MemoryBarrier(_) => Event::Fence,
            Builtin::EmitVertex => Event::EmitVertex(self.first_output()),
            Builtin::EndPrimitive => Event::EndPrimitive,
            Builtin::ImageStore => Event::Store(self.number(arguments[2])),
            Builtin::ImageLoad => Event::Load,
            Builtin::ImageSize | Builtin::ArrayLength => return Some(Bits::from_u32(SIZE)),
            // A texture is black.
            Builtin::Texture(_) => return Some(Bits::ZERO),
            Builtin::AddCarry => {
                let (sum, carry) =
                    self.number(arguments[0]).overflowing_add(self.number(arguments[1]));
                let address = self.addresses(arguments[2]).start;
                self.memory[address] = Bits::from_u32(carry.into());
                return Some(Bits::from_u32(sum));
            }
            _ => return None,
        };
        // Before the first atomic function, safety may add stores and a barrier of its own.
        if matches!(event, Event::Atomic(_)) && !std::mem::replace(&mut self.has_begun, true) {
            self.log.clear();
            self.turns = 0;
        }
        self.log.push(event);
        Some(self.let_others_run())
    }

    /// They write one number everywhere that they can, and this gives it. Neighbouring numbers differ.
    /// All are small and none is zero, so that they can be divisors and shifts.
    fn let_others_run(&mut self) -> Bits {
        const NUMBERS: u32 = 7;
        self.turns += 1;
        let fresh = Bits::from_u32(self.turns % NUMBERS + 1);
        for &address in &self.shared {
            self.memory[address] = fresh;
        }
        fresh
    }

    fn first_output(&self) -> u32 {
        let is_first = |class| {
            matches!(class, Class::Output(Port { wire: Wire::Location { location: 0, .. }, .. }))
        };
        let mut globals = self.ir.declared_globals();
        let (_, output) = globals.find(|(_, global)| is_first(global.class)).unwrap();
        self.number(output.place)
    }
}
