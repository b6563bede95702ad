//! The words of expressions: what they stand for, and what they show of their item.

use super::resolve::Resolver;
use super::{Role, Symbol, is_the_languages};
use crate::analysis::minify::syntax::{Expression, Form, SymbolId, Word};

impl<'t> Resolver<'_, 't> {
    pub fn expression(&mut self, whole: &mut Expression<'t>) {
        whole.each_part(&mut |part| self.part(part));
    }

    fn part(&mut self, part: &mut Expression<'t>) {
        let name = part.word.text;
        match part.form {
            Form::Name => {
                part.word.symbol = self.scopes.find(name);
                self.note_use(part.word, false);
            }
            Form::Field => {
                part.word.symbol = Some(self.field(name));
                self.item.is_rigid |= self.mentions.macros.contains_key(name);
            }
            Form::Call => self.call(part),
            _ if part.is_write() => self.note_write(&part.operands[0]),
            _ => {}
        }
    }

    fn call(&mut self, call: &mut Expression<'t>) {
        let name = call.word.text;
        let function = || self.functions.get(&(name, call.operands.len())).copied();
        call.word.symbol = self.scopes.find(name).or_else(function);
        self.note_use(call.word, true);
        // A macro may declare its arguments, or take them for fields.
        if self.mentions.macros.contains_key(name) {
            call.each_word(&mut |word| {
                self.symbols.pinned.insert(word.text);
            });
        }
        self.item.acts |= self.symbols.acts(call);
        if self.symbols.writes_arguments(call) {
            call.operands.iter().for_each(|argument| self.note_write(argument));
        }
    }

    pub fn field(&mut self, name: &'t str) -> SymbolId {
        let known = self.fields.get(name).copied();
        let id = known.unwrap_or_else(|| {
            self.add(Symbol { name, role: Role::Selector, ..Symbol::default() })
        });
        self.fields.insert(name, id);
        id
    }

    pub fn note_use(&mut self, Word { text, symbol }: Word<'t>, is_call: bool) {
        if let Some(is_number) = self.mentions.macros.get(text) {
            // With a symbol, the name may be a macro in only a part of the text.
            self.item.is_rigid |= !is_number || symbol.is_some();
            self.item.is_exposed |= self.mentions.exposing.contains(text);
        } else if symbol.is_some() {
            self.item.is_rigid |= self.mentions.tested.contains(text);
        } else if !is_the_languages(text) {
            self.symbols.pinned.insert(text);
            let is_the_librarys = self.setting.tools.declares(text);
            let is_variable = is_the_librarys && !is_call && text.contains(char::is_lowercase);
            self.item.is_rigid |= !is_variable;
            self.item.is_exposed |= !is_the_librarys;
        }
    }

    fn note_write(&mut self, place: &Expression) {
        let root = place.root();
        if root.form != Form::Name {
            return;
        }
        self.item.acts |= root.variable().is_none_or(|id| !self.symbols[id].is_local);
        if let Some(id) = root.variable() {
            self.symbols[id].is_written = true;
        }
    }
}
