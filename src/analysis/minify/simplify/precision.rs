//! Takes out the precisions that a final text has without them, or has no use for.

use crate::analysis::minify::Setting;
use crate::analysis::minify::symbols::Defaults;
use crate::analysis::minify::syntax::{Expression, Form, Item, Statement, type_named};
use crate::lang::Type;
use crate::source::Set;

pub fn drop_repeats(items: &mut Vec<Item>, setting: &Setting) {
    let governing = governing_types(items);
    let mut defaults = setting.defaults();
    items.retain_mut(|Item { statement, is_rigid }| {
        if let Statement::Precision { precision, ty } = statement
            && let Some(ty) = type_named(ty)
            && (!governing.contains(&ty) || defaults.get(ty) == Some(*precision))
        {
            return false;
        }
        defaults.pass(statement);
        statement.each_declaration(&mut |declaration| {
            let default = type_named(declaration.ty.text).and_then(|ty| defaults.get(ty));
            if let Some(default) = default.filter(|_| !*is_rigid) {
                declaration.qualifiers.retain(|&word| word != default.keyword());
            }
        });
        true
    });
}

/// The types whose default precisions may bear on the text.
fn governing_types(items: &mut [Item]) -> Set<Type> {
    let mut words = vec!["float"];
    for Item { statement, .. } in items {
        statement.each_use(&mut |word| words.push(word.text));
        statement.each_part(&mut |part| match part {
            Statement::Directive(line) => words.extend(line.words()),
            Statement::Unparsed(tokens) => {
                words.extend(tokens.iter().flat_map(|token| token.words()).chain(["int"]));
            }
            _ => {}
        });
        // An integer that is chosen among literals has no precision but the default.
        let is_integer = |part: &Expression| part.form == Form::Integer;
        let chooses_integer =
            |part: &Expression| part.form == Form::Conditional && part.operands[1].has(&is_integer);
        statement.each_expression(&mut |whole| {
            words.extend(whole.has(&chooses_integer).then_some("int"))
        });
    }
    words.into_iter().filter_map(type_named).map(Defaults::governing).collect()
}
