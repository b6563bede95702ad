//! The grammar of declarations and functions.

use super::cursor::Parser;
use super::{
    Declaration, Declarator, Expression, Function, Statement, Word, keyword, precision_named,
};
use crate::analysis::minify::tokens::Token;
use crate::lang::keywords::Keyword;

/// They are searched for each name that is declared.
const MOST_QUALIFIER_TOKENS: usize = 64;

impl<'t> Parser<'_, 't> {
    /// Two words in a row start one, with perhaps a size between them.
    pub fn is_at_declaration(&self) -> bool {
        if !self.is_word(0) {
            return false;
        }
        let mut depth = 0;
        let is_in_size = |token: &&Token| {
            let is_inside = depth > 0 || token.text == "[";
            depth += token.nesting();
            is_inside
        };
        let length = self.rest[1..].iter().take_while(is_in_size).count();
        self.is_word(1 + length) || matches!(self.peek(0), "struct" | "layout")
    }

    /// A declaration of any kind, with its end.
    pub fn declaration(&mut self) -> Option<Statement<'t>> {
        if self.eat("precision") {
            let precision = precision_named(self.word()?)?;
            let ty = self.word()?;
            self.expect(";")?;
            return Some(Statement::Precision { precision, ty });
        }
        let head = self.head()?;
        if self.is_word(0) && self.peek(1) == "(" {
            return Some(Statement::Function(Box::new(self.function(head)?)));
        }
        Some(Statement::Declaration(Box::new(self.declarators(head)?)))
    }

    /// The qualifiers and the type.
    fn head(&mut self) -> Option<Declaration<'t>> {
        let mut head = Declaration { qualifiers: self.qualifiers()?, ..Declaration::default() };
        head.is_struct = self.eat("struct");
        if !head.is_struct || self.is_word(0) {
            head.ty = Word::new(self.word()?);
        }
        if (head.is_struct || head.has("uniform")) && self.eat("{") {
            let mut members = Vec::new();
            while !self.eat("}") {
                let member = self.nested(Self::head)?;
                members.push(self.declarators(member)?);
            }
            head.members = Some(members);
        }
        head.sizes = self.sizes()?;
        (!head.is_struct || head.members.is_some()).then_some(head)
    }

    fn qualifiers(&mut self) -> Option<Vec<&'t str>> {
        let mut qualifiers = Vec::new();
        loop {
            match keyword(self.peek(0)) {
                Some(Keyword::Qualifier(_) | Keyword::Precision(_)) => {
                    qualifiers.push(self.word()?)
                }
                Some(Keyword::Layout) => {
                    while self.peek(0) != ")" {
                        qualifiers.push(Some(self.peek(0)).filter(|text| !text.is_empty())?);
                        self.next();
                    }
                    qualifiers.push(self.next()?.text);
                }
                _ => return (qualifiers.len() <= MOST_QUALIFIER_TOKENS).then_some(qualifiers),
            }
        }
    }

    fn sizes(&mut self) -> Option<Vec<Expression<'t>>> {
        let mut sizes = Vec::new();
        while self.eat("[") {
            sizes.push(self.expression_before("]")?);
        }
        Some(sizes)
    }

    fn declarators(&mut self, head: Declaration<'t>) -> Option<Declaration<'t>> {
        let declarators = self.list(";", Self::declarator)?;
        // `invariant name;` and its like declare nothing.
        let declares = !declarators.is_empty() || head.members.is_some();
        declares.then_some(Declaration { declarators, ..head })
    }

    fn declarator(&mut self) -> Option<Declarator<'t>> {
        let name = Word::new(self.word()?);
        let sizes = self.sizes()?;
        let value = if self.eat("=") { Some(self.initializer()?) } else { None };
        Some(Declarator { name, sizes, value })
    }

    fn function(&mut self, result: Declaration<'t>) -> Option<Function<'t>> {
        let name = Word::new(self.word()?);
        self.expect("(")?;
        if self.peek(1) == ")" {
            self.eat("void");
        }
        let parameters = self.list(")", Self::parameter)?;
        let body = if self.eat(";") { None } else { Some(self.block()?) };
        result.members.is_none().then_some(Function { result, name, parameters, body })
    }

    fn parameter(&mut self) -> Option<Declaration<'t>> {
        let mut parameter = self.head()?;
        if self.is_word(0) {
            parameter.declarators.push(self.declarator()?);
        }
        parameter.members.is_none().then_some(parameter)
    }
}
