//! Puts the value of a constant where it is used, if it is used once or is a short number.
//!
//! ```text
//! const float gain = 2.; ... gain * x
//! 2. * x
//! ```
//!
//! A variable has a precision and a literal has none, so the value goes only where another operand
//! has that precision too, or where nothing is computed from it at run time.

use super::LARGEST_MOVED;
use crate::analysis::minify::numbers;
use crate::analysis::minify::symbols::{Symbols, is_highest_of_operands};
use crate::analysis::minify::syntax::{
    Declaration, Declarator, Expression, Form, Item, Statement, SymbolId, type_named,
};
use crate::lang::{BinaryOp, Precision, ScalarKind};
use crate::source::{Map, Set};

/// A literal of up to so many characters is cheaper to repeat than to name.
const LONGEST_REPEATED: usize = 8;
/// The floor where a value is only stored, or is folded with other literals.
const ANY: Option<Precision> = Some(Precision::High);

struct Constant<'t> {
    value: Expression<'t>,
    precision: Option<Precision>,
}

pub fn inline<'t>(items: &mut [Item<'t>], symbols: &mut Symbols<'t>) {
    let mut inliner =
        Inliner { hiding: symbols.hiding_names(), symbols, constants: Map::default() };
    for item in items.iter_mut().filter(|item| !item.is_rigid) {
        item.statement.each_part(&mut |statement| match statement {
            Statement::Declaration(declaration) => inliner.declaration(declaration),
            Statement::Expression(only) | Statement::Jump(_, only) => inliner.fill(only, ANY),
            Statement::Compound(compound) => {
                compound.header.iter_mut().for_each(|condition| inliner.fill(condition, ANY));
            }
            _ => {}
        });
    }
    for (id, constant) in inliner.constants {
        symbols[id].precision = constant.precision;
    }
}

struct Inliner<'a, 't> {
    /// The constants have no precision here, so that none is counted on for another's.
    symbols: &'a mut Symbols<'t>,
    constants: Map<SymbolId, Constant<'t>>,
    hiding: Set<&'t str>,
}

impl<'t> Inliner<'_, 't> {
    fn declaration(&mut self, declaration: &mut Declaration<'t>) {
        for Declarator { name, sizes, value } in &mut declaration.declarators {
            sizes.iter_mut().chain(&mut *value).for_each(|expression| self.fill(expression, ANY));
            if let (Some(id), Some(value)) = (name.symbol, value)
                && self.is_worth_inlining(id, value)
            {
                let precision = self.symbols[id].precision.take();
                self.constants.insert(id, Constant { value: value.clone(), precision });
            }
        }
    }

    fn is_worth_inlining(&self, id: SymbolId, value: &Expression) -> bool {
        let symbol = &self.symbols[id];
        let Some(ty) = symbol.ty.filter(|_| !symbol.is_kept && !symbol.is_written) else {
            return false;
        };
        // An index that became a constant might be out of range, which is an error. And Chromium loses
        // its context over a constant matrix among the arguments of an `ivec2`.
        let may_be_constant =
            !ty.is_matrix() && ty.scalar().is_some_and(|scalar| !scalar.is_integer());
        let is_short = match value.form {
            Form::Float => numbers::shortest(value.word.text).len() <= LONGEST_REPEATED,
            Form::Integer | Form::Name => value.word.text.len() <= LONGEST_REPEATED,
            _ => false,
        };
        (symbol.is_constant || may_be_constant)
            && (symbol.precision.is_some() || ty.is_made_of(ScalarKind::Bool))
            && (symbol.uses == 1 || is_short)
            && value.size() <= LARGEST_MOVED
            && self.is_literal(value, false)
            && !value.has(&|part| self.hiding.contains(part.word.text))
    }

    /// Whether it is made of nothing but literals, and perhaps of constants that may become those.
    fn is_literal(&self, expression: &Expression, with_constants: bool) -> bool {
        !expression.has(&|part| match (part.form, part.word.symbol) {
            (Form::Name, Some(id)) => !with_constants || !self.constants.contains_key(&id),
            (Form::Name, None) => !matches!(part.word.text, "true" | "false"),
            (Form::Call, callee) => callee.is_some() || !is_highest_of_operands(part),
            (form, _) => form == Form::Sequence || part.is_write(),
        })
    }

    /// Whether only variables that may be inlined keep the compiler from working it out.
    fn would_become_constant(&self, expression: &Expression) -> bool {
        let has_variable = |is_inlined: bool| {
            expression.has(&|part| {
                let variable = part.variable().filter(|&id| !self.symbols[id].is_constant);
                variable.is_some_and(|id| self.constants.contains_key(&id) == is_inlined)
            })
        };
        has_variable(true) && !has_variable(false)
    }

    /// What uses the expression is computed at `floor` or above, even if this has no precision.
    fn fill(&self, expression: &mut Expression<'t>, floor: Option<Precision>) {
        if let Some(constant) = expression.variable().and_then(|id| self.constants.get(&id)) {
            if constant.precision <= floor {
                *expression = constant.value.clone();
            }
            return;
        }
        if may_be_undefined(expression) && self.would_become_constant(expression) {
            return;
        }
        let only_stores = match expression.form {
            Form::Assign(op) => op.is_none(),
            Form::Call => {
                expression.word.symbol.is_some_and(|callee| !self.symbols[callee].is_overload)
            }
            _ => false,
        };
        let floor = if only_stores {
            ANY
        } else if self.is_literal(expression, true) {
            floor
        } else if is_highest_of_operands(expression) {
            let operands = expression.operands.iter();
            operands.filter_map(|operand| self.symbols.least_precision(operand)).max()
        } else {
            None
        };
        let is_index = expression.form == Form::Index;
        for (place, operand) in expression.operands.iter_mut().enumerate() {
            self.fill(operand, if is_index && place > 0 { ANY } else { floor });
        }
    }
}

/// Whether some operands give it no defined value, as in `smoothstep(1., 0., x)`, or make it an index
/// that is out of range. Shaders count on what a device then does, and a compiler does otherwise.
fn may_be_undefined(expression: &Expression) -> bool {
    match expression.form {
        Form::Call if expression.word.symbol.is_none() => type_named(expression.word.text)
            .is_none_or(|ty| ty.scalar().is_some_and(|scalar| scalar.is_integer())),
        Form::Binary(BinaryOp::Divide) | Form::Conditional => true,
        _ => false,
    }
}
