//! Takes out the functions, structs and variables that nothing uses.

use super::each_list;
use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{Declarator, Item, Statement, SymbolId, Word};

/// It leaves the uses of each symbol counted.
pub fn remove(items: &mut Vec<Item>, symbols: &mut Symbols) {
    symbols.all.iter_mut().for_each(|symbol| symbol.uses = 0);
    for Item { statement, .. } in items.iter_mut() {
        let mut uses = Uses::of(statement, symbols);
        statement.each_use(&mut |word| uses.count(word));
    }
    retain_from_last(items, |Item { statement, is_rigid }| {
        let mut uses = Uses::of(statement, symbols);
        if uses.symbols.is_unused(uses.function) && !has_lasting_directive(statement) {
            statement.each_use(&mut |word| uses.release(word));
            return false;
        }
        if *is_rigid {
            return true;
        }
        each_list(statement, &mut |list| retain_from_last(list, |inner| uses.prune(inner)));
        uses.prune(statement)
    });
}

/// A use comes after its declaration, so what only unused code uses goes in the same sweep.
fn retain_from_last<T>(list: &mut Vec<T>, keep: impl FnMut(&mut T) -> bool) {
    list.reverse();
    list.retain_mut(keep);
    list.reverse();
}

/// Whether it has one that bears on the text after it, as a `#define` does.
fn has_lasting_directive(function: &mut Statement) -> bool {
    let mut has_one = false;
    function.each_part(&mut |part| {
        has_one |= matches!(part, Statement::Directive(line) if !line.is_conditional());
    });
    has_one
}

/// The uses of symbols in one item.
struct Uses<'a, 't> {
    symbols: &'a mut Symbols<'t>,
    /// The item's own symbol is not counted, so that overloads do not keep each other.
    function: Option<SymbolId>,
}

impl<'a, 't> Uses<'a, 't> {
    fn of(item: &Statement, symbols: &'a mut Symbols<'t>) -> Self {
        let function = match item {
            Statement::Function(function) => function.name.symbol,
            _ => None,
        };
        Self { symbols, function }
    }

    fn count(&mut self, word: Word) {
        if let Some(id) = word.symbol.filter(|_| word.symbol != self.function) {
            self.symbols[id].uses += 1;
        }
    }

    fn release(&mut self, word: Word) {
        if let Some(id) = word.symbol.filter(|_| word.symbol != self.function) {
            self.symbols[id].uses -= 1;
        }
    }

    /// Takes the unused variables out of a declaration. `false` if nothing is left of it.
    fn prune(&mut self, statement: &mut Statement) -> bool {
        let Statement::Declaration(declaration) = statement else { return true };
        retain_from_last(&mut declaration.declarators, |Declarator { name, sizes, value }| {
            let has_effects = value.as_ref().is_some_and(|value| self.symbols.has_effects(value));
            if has_effects || !self.symbols.is_unused(name.symbol) {
                return true;
            }
            for expression in sizes.iter().chain(&*value) {
                expression.each_word(&mut |word| self.release(word));
            }
            false
        });
        let declares_type =
            declaration.members.is_some() && !self.symbols.is_unused(declaration.ty.symbol);
        // A struct in another may be used by itself.
        let has_inner = declaration.members.iter().flatten().any(|member| member.members.is_some());
        if declares_type || has_inner || !declaration.declarators.is_empty() {
            return true;
        }
        statement.each_use(&mut |word| self.release(word));
        false
    }
}
