//! Takes out the functions, structs and variables that nothing uses.

use super::each_list;
use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{Declarator, Item, Statement, Word};

/// It leaves the uses of each symbol counted.
pub fn remove(items: &mut Vec<Item>, symbols: &mut Symbols) {
    symbols.all.iter_mut().for_each(|symbol| symbol.uses = 0);
    for item in items.iter_mut() {
        item.statement
            .each_use(&mut |word| word.symbol.into_iter().for_each(|id| symbols[id].uses += 1));
    }
    retain_from_last(items, |Item { statement, is_rigid }| {
        if let Statement::Function(function) = statement
            && symbols.is_unused(function.name.symbol)
            && !has_lasting_directive(statement)
        {
            statement.each_use(&mut |word| release(word, symbols));
            return false;
        }
        if *is_rigid {
            return true;
        }
        each_list(statement, &mut |list| retain_from_last(list, |inner| prune(inner, symbols)));
        prune(statement, symbols)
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

/// Takes the unused variables out of a declaration. `false` if nothing is left of it.
fn prune(statement: &mut Statement, symbols: &mut Symbols) -> bool {
    let Statement::Declaration(declaration) = statement else { return true };
    retain_from_last(&mut declaration.declarators, |Declarator { name, sizes, value }| {
        let has_effects = value.as_ref().is_some_and(|value| symbols.has_effects(value));
        if has_effects || !symbols.is_unused(name.symbol) {
            return true;
        }
        for expression in sizes.iter().chain(&*value) {
            expression.each_word(&mut |word| release(word, symbols));
        }
        false
    });
    let declares_type = declaration.members.is_some() && !symbols.is_unused(declaration.ty.symbol);
    if declares_type || !declaration.declarators.is_empty() {
        return true;
    }
    // A struct in another may be used by itself.
    if declaration.members.iter().flatten().any(|member| member.members.is_some()) {
        return true;
    }
    statement.each_use(&mut |word| release(word, symbols));
    false
}

fn release(word: Word, symbols: &mut Symbols) {
    if let Some(id) = word.symbol {
        symbols[id].uses -= 1;
    }
}
