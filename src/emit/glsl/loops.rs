//! Loops. A counted one keeps the form that Appendix A asks for.

use super::Printer;
use super::expressions::ANY;
use super::statements::Exits;
use crate::ir::{Control, ControlKind, Counted, Jump, Op, Value};
use crate::lang::Type;
use crate::source::{List, Map, Name, Set};

/// What `continue` assigns.
#[derive(Clone, Copy)]
pub(super) struct NextTrip {
    /// The continuing block's phis.
    pub phis: List<Value>,
    /// If that block only hands values on: the body's phis, and what it hands them. Then its own
    /// phis have no variables.
    pub back_edge: Option<(List<Value>, List<Value>)>,
}

impl Printer<'_> {
    pub(super) fn repeat(&mut self, id: Value, control: Control) {
        let (ir, counted) = (self.ir, self.ir.as_counted(id));
        let (body, continuing) = (ir.blocks[control.block(0)], ir.blocks[control.block(1)]);
        let (code, step) = (&ir.values[body.code], &ir.values[continuing.code]);
        // A counted loop's index is in its header.
        let skipped = usize::from(counted.is_some());
        let rest = |list: List<Value>| list.slice(skipped, list.len() - skipped);
        let (carried, back) = (rest(body.parameters), ir[step[step.len() - 1]].arguments);
        for (&phi, &initial) in ir.values[carried].iter().zip(&ir.arguments(id)[skipped..]) {
            self.define(phi, Some(initial));
        }
        let back_edge = (step.len() == 1 + skipped).then(|| (carried, rest(back)));
        let next_trip = NextTrip { phis: continuing.parameters, back_edge };
        let exits =
            Exits { yields: carried, breaks: control.results, next_trip, implied: Jump::Continue };
        match counted {
            Some(counted) => self.counted_loop(&counted, code, exits),
            None => self.general_loop(code, step, exits),
        }
        self.put("\n");
    }

    fn counted_loop(&mut self, counted: &Counted, code: &[Value], exits: Exits) {
        // The header cannot assign the results. Each shares the variable that it would take its
        // value from, or has that value from the start.
        let ir = self.ir;
        let exit = ir.as_control(code[1]).map_or(code[1], |it| ir.code(it.block(1))[0]);
        let carried: Set<_> = ir.values[exits.yields].iter().collect();
        for (&result, value) in ir.values[exits.breaks].iter().zip(ir.arguments(exit)) {
            let can_share = carried.contains(value) && ir[*value].precision == ir[result].precision;
            match self.names.of(*value).filter(|_| can_share) {
                Some(symbol) => self.names.bind(result, symbol),
                None => self.define(result, Some(*value)),
            }
        }
        self.line("for (");
        self.declaration(counted.index);
        self.put(" = ");
        self.operand(counted.start, ANY);
        self.put("; ");
        self.expression(code[0], ANY);
        self.put("; ");
        self.operand(counted.index, ANY);
        self.out.extend([" ", counted.step_op.symbol(), "= "]);
        self.operand(counted.step, ANY);
        self.put(") ");
        self.braced(&code[Counted::HEADER..], exits);
    }

    fn general_loop(&mut self, code: &[Value], step: &[Value], exits: Exits) {
        let ir = self.ir;
        let own_phis =
            if exits.next_trip.back_edge.is_none() { exits.next_trip.phis } else { List::EMPTY };
        ir.values[exits.breaks]
            .iter()
            .chain(&ir.values[own_phis])
            .for_each(|&it| self.define(it, None));
        let mut effects = step[..step.len() - 1].iter().copied().filter(|&id| !self.is_silent(id));
        let is_effect = |id: Value| ir[id].ty == Type::VOID && ir.as_control(id).is_none();
        let fits_header = exits.next_trip.back_edge.is_some()
            || exits.yields.is_empty()
                && effects.all(|id| is_effect(id) && !self.copies_in_parts(id));
        if !fits_header {
            return self.loop_with_flag(code, step, exits);
        }
        let effects: Vec<_> =
            step[..step.len() - 1].iter().filter(|&&id| !self.is_silent(id)).collect();
        let test = self.leading_test(code);
        self.line(if effects.is_empty() { "while (" } else { "for (; " });
        match test {
            Some((condition, _)) => self.operand(condition, ANY),
            None => self.put("true"),
        }
        self.put(if effects.is_empty() { "" } else { "; " });
        self.separated(effects, |printer, &id| printer.effect(id));
        self.put(") ");
        self.braced(&code[test.map_or(0, |(_, at)| at + 1)..], exits);
    }

    fn copies_in_parts(&self, id: Value) -> bool {
        self.ir[id].op == Op::Store && self.is_copied_in_parts(self.ir.arguments(id)[1])
    }

    /// The condition and position of an `if` that starts a body, and only leaves when it fails.
    fn leading_test(&self, code: &[Value]) -> Option<(Value, usize)> {
        let (ir, at) = (self.ir, code.iter().position(|&id| !self.is_silent(id))?);
        let control = ir.as_control(code[at]).filter(|it| it.kind == ControlKind::If)?;
        let jumps = [0, 1].map(|side| {
            ir.only_jump(control.block(side))
                .filter(|it| ir[it.1].arguments.is_empty())
                .map(|it| it.0)
        });
        (jumps == [Some(Jump::Yield), Some(Jump::Break)]).then(|| (ir.arguments(code[at])[0], at))
    }

    /// A continuing block with statements of its own runs at the top of each trip but the first.
    fn loop_with_flag(&mut self, code: &[Value], step: &[Value], exits: Exits) {
        let symbol = self.names.local(Name::EMPTY);
        let flag = self.aside(|printer| printer.names.write(&mut printer.out, symbol));
        self.line(&format!("for (bool {flag} = false; true; {flag} = true) {{\n"));
        self.depth += 1;
        self.line(&format!("if ({flag}) "));
        self.braced(step, Exits { implied: Jump::Yield, ..exits });
        self.put("\n");
        self.statements(code, exits);
        self.depth -= 1;
        self.line("}");
    }

    pub(super) fn start_next_trip(&mut self, next: NextTrip, arguments: &[Value]) {
        let Some((carried, handed)) = next.back_edge else {
            return self.fill(next.phis, arguments);
        };
        if carried.is_empty() {
            return;
        }
        let ir = self.ir;
        let brought: Map<_, _> = ir.values[next.phis].iter().zip(arguments).collect();
        let values = ir.values[handed].iter().map(|it| *brought.get(it).map_or(it, |it| *it));
        self.assign_at_once(ir.values[carried].iter().copied().zip(values));
    }
}
