//! Shorter ways to write statements.
//!
//! ```text
//! if (a) { return b; } else { f(); }    if (a) return b; return c;    if (true) f(); else g();
//! if (a) return b; f();                 return a ? b : c;             f();
//! ```

use super::each_list;
use super::fold::truth;
use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{
    Body, Compound, Construct, Expression, Form, Statement, type_named,
};
use crate::lang::Precision;

/// A choice is made of no higher operands, since browsers limit an expression's complexity.
const HIGHEST: usize = 32;

pub fn shorten(item: &mut Statement, symbols: &Symbols) {
    let Statement::Function(function) = item else { return };
    // WebGL has no `?:` of structs or arrays.
    let has_plain_result = function.result.ty.symbol.is_none()
        && function.result.sizes.is_empty()
        && type_named(function.result.ty.text).is_some();
    let last = function.body.iter().flatten().last();
    let can_lose_returns =
        function.result.ty.text == "void" || matches!(last, Some(Statement::Jump("return", _)));
    let rewriter = Rewriter { symbols, has_plain_result, can_lose_returns };
    each_list(item, &mut |list| {
        for statement in std::mem::take(list) {
            rewriter.append(statement, list);
        }
    });
    item.each_part(&mut |part| end_switch(part, symbols));
    if let Statement::Function(function) = item
        && let Some(body) = &mut function.body
    {
        body.pop_if(
            |last| matches!(last, Statement::Jump("return", value) if value.form == Form::Nothing),
        );
    }
}

/// The last label needs a statement, and an `if` whose condition has become a constant may not count.
fn end_switch(statement: &mut Statement, symbols: &Symbols) {
    let is_variable =
        |part: &Expression| part.variable().is_some_and(|id| !symbols[id].is_constant);
    if let Statement::Compound(switch) = statement
        && switch.construct == Construct::Switch
        && let statements = &mut switch.bodies[0].statements
        && let Some(Statement::Compound(last)) = statements.last()
        && last.construct == Construct::If
        && !last.header[0].has(&is_variable)
    {
        statements.push(Statement::Jump("break", Expression::default()));
    }
}

struct Rewriter<'a, 't> {
    symbols: &'a Symbols<'t>,
    has_plain_result: bool,
    /// A function with a result must have a `return`, even if none is ever reached.
    can_lose_returns: bool,
}

impl Rewriter<'_, '_> {
    fn append<'t>(&self, statement: Statement<'t>, list: &mut Vec<Statement<'t>>) {
        match statement {
            Statement::Expression(Expression { form: Form::Nothing, .. }) => {}
            Statement::Compound(compound) => self.append_compound(compound, list),
            Statement::Jump("return", value) => self.append_return(value, list),
            other => list.push(other),
        }
    }

    fn append_compound<'t>(&self, mut compound: Box<Compound<'t>>, list: &mut Vec<Statement<'t>>) {
        if compound.construct == Construct::Switch {
            return list.push(Statement::Compound(compound));
        }
        compound.bodies.iter_mut().for_each(|body| body.has_braces = false);
        if compound.construct == Construct::If
            && let Some(is_taken) = truth(&compound.header[0])
            && (self.can_lose_returns || !drops_all_returns(&mut compound.bodies, is_taken))
        {
            let taken = compound.bodies.drain(..).nth(usize::from(!is_taken));
            let Some(taken) = taken else { return };
            *compound = Compound {
                construct: Construct::Block,
                start: Vec::new(),
                header: Vec::new(),
                bodies: vec![taken],
            };
        }
        let mut after = Vec::new();
        match (compound.construct, &compound.bodies[..]) {
            (Construct::Block, [body]) if needs_no_scope(body) => {
                return list.append(&mut compound.bodies[0].statements);
            }
            (Construct::If, [then, otherwise])
                if otherwise.statements.is_empty()
                    || ends_with_jump(then) && needs_no_scope(otherwise) =>
            {
                after = compound.bodies.remove(1).statements;
            }
            _ => {}
        }
        list.push(Statement::Compound(compound));
        for statement in after {
            match statement {
                Statement::Jump("return", value) => self.append_return(value, list),
                other => list.push(other),
            }
        }
    }

    /// Joins it with each `if` before it that only returns.
    fn append_return<'t>(&self, mut value: Expression<'t>, list: &mut Vec<Statement<'t>>) {
        while self.has_plain_result
            && let Some(Statement::Compound(last)) = list.last()
            && let (Construct::If, [then]) = (last.construct, &last.bodies[..])
            && let [Statement::Jump("return", early)] = &then.statements[..]
            && let Some(choice) = self.choice([&last.header[0], early, &value])
        {
            value = choice;
            list.pop();
        }
        list.push(Statement::Jump("return", value));
    }

    fn choice<'t>(&self, operands: [&Expression<'t>; 3]) -> Option<Expression<'t>> {
        let fits =
            |operand: &&Expression| operand.form != Form::Nothing && operand.height() <= HIGHEST;
        if !operands.iter().all(fits) {
            return None;
        }
        // A value with no precision of its own would take the other's, in place of its target's.
        let [one, other] =
            [operands[1], operands[2]].map(|value| self.symbols.least_precision(value));
        let names_something =
            |part: &Expression| part.word.symbol.is_some() || part.form == Form::Name;
        let are_literal = !operands[1..].iter().any(|value| value.has(&names_something));
        let keeps_precision = one.and(other).is_some() || one.max(other) == Some(Precision::High);
        (keeps_precision || are_literal)
            .then(|| Expression::new(Form::Conditional, "", operands.map(Expression::clone).into()))
    }
}

/// Whether the branch of an `if` that is not taken has a `return`, and the other has none.
fn drops_all_returns(bodies: &mut [Body], is_taken: bool) -> bool {
    let mut has_return = [false; 2];
    for (body, found) in bodies.iter_mut().zip(&mut has_return) {
        for statement in &mut body.statements {
            statement.each_part(&mut |part| *found |= matches!(part, Statement::Jump("return", _)));
        }
    }
    has_return == [!is_taken, is_taken]
}

fn ends_with_jump(body: &Body) -> bool {
    matches!(body.statements.last(), Some(Statement::Jump(..)))
}

fn needs_no_scope(body: &Body) -> bool {
    !body.statements.iter().any(|statement| matches!(statement, Statement::Declaration(_)))
}
