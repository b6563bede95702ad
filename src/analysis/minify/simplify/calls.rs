//! Puts a function that is called once, and only returns a value, in the place of its call.
//!
//! ```text
//! vec4 at(vec2 p) { return texture2D(map, p); } ... at(uv)
//! texture2D(map, uv)
//! ```

use super::LARGEST_MOVED;
use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{Expression, Form, Function, Item, Statement, SymbolId};
use crate::source::Map;

struct Formula<'t> {
    parameters: Vec<SymbolId>,
    value: Expression<'t>,
}

/// The functions that it leaves unused are still there.
pub fn inline<'t>(items: &mut [Item<'t>], symbols: &Symbols<'t>) {
    let hiding = symbols.hiding_names();
    let mut formulas: Map<SymbolId, Formula<'t>> = Map::default();
    for item in items.iter_mut().filter(|item| !item.is_rigid) {
        item.statement.each_expression(&mut |whole| {
            // A call reads its variables when it is made. Beside a write, an operand need not.
            if whole.operands.iter().any(|operand| symbols.has_effects(operand)) {
                return;
            }
            whole.each_part(&mut |part| {
                let callee = part.word.symbol.filter(|_| part.form == Form::Call);
                let formula = callee.and_then(|callee| formulas.remove(&callee));
                if let Some(value) =
                    formula.and_then(|formula| formula.applied(&part.operands, symbols))
                {
                    *part = value;
                }
            });
        });
        if let Statement::Function(function) = &item.statement
            && let Some(formula) = Formula::of(function, symbols)
            && !formula.value.has(&|part| hiding.contains(part.word.text))
        {
            formulas.extend(function.name.symbol.map(|id| (id, formula)));
        }
    }
}

impl<'t> Formula<'t> {
    fn of(function: &Function<'t>, symbols: &Symbols) -> Option<Self> {
        let [Statement::Jump("return", value)] = &function.body.as_ref()?[..] else { return None };
        let id = function.name.symbol?;
        let symbol = &symbols[id];
        let parameters =
            function.parameters.iter().map(|parameter| parameter.declarators.first()?.name.symbol);
        let fits = symbol.uses == 1
            && symbol.declarations == 1
            && !symbol.is_kept
            && !symbol.writes_arguments
            && value.size() <= LARGEST_MOVED
            && symbols.can_stand_for(value, id);
        fits.then_some(Self {
            parameters: parameters.collect::<Option<_>>()?,
            value: value.clone(),
        })
    }

    fn applied(
        mut self,
        arguments: &[Expression<'t>],
        symbols: &Symbols,
    ) -> Option<Expression<'t>> {
        let pairs = || self.parameters.iter().copied().zip(arguments);
        let has_branches = self.value.has(&Expression::is_branch);
        let fits = |(parameter, argument): (SymbolId, &Expression)| {
            let mut uses = 0;
            self.value.each_word(&mut |word| uses += usize::from(word.symbol == Some(parameter)));
            // Else it would be worked out twice, or its derivatives in a branch.
            let can_move = uses <= 1 && !has_branches && argument.size() <= LARGEST_MOVED;
            (can_move || argument.form == Form::Name) && symbols.can_stand_for(argument, parameter)
        };
        if !pairs().all(fits) {
            return None;
        }
        let by_parameter: Map<_, _> = pairs().collect();
        self.value.each_part(&mut |part| {
            if let Some(&argument) = part.variable().and_then(|id| by_parameter.get(&id)) {
                *part = argument.clone();
            }
        });
        Some(self.value)
    }
}
