//! The grammar of statements.

use super::cursor::Parser;
use super::{Body, Compound, Construct, Expression, Statement, keyword};
use crate::analysis::minify::tokens::Kind;
use crate::lang::keywords::Keyword;

impl<'t> Parser<'_, 't> {
    /// With its braces. An `#if` that starts in it must end in it.
    pub fn block(&mut self) -> Option<Vec<Statement<'t>>> {
        self.expect("{")?;
        let mut statements = Vec::new();
        let mut open_groups = 0;
        while !self.eat("}") {
            let first = *self.rest.first()?;
            if first.kind != Kind::Directive {
                statements.push(self.nested(Self::statement)?);
                continue;
            }
            if open_groups == 0 && first.is_conditional() && first.group_nesting() <= 0 {
                return None;
            }
            open_groups += first.group_nesting();
            statements.push(Statement::Directive(self.next()?));
        }
        (open_groups == 0).then_some(statements)
    }

    fn statement(&mut self) -> Option<Statement<'t>> {
        match keyword(self.peek(0)) {
            Some(Keyword::Return | Keyword::Break | Keyword::Continue | Keyword::Discard) => {
                Some(Statement::Jump(self.word()?, self.expression_before(";")?))
            }
            Some(Keyword::Case | Keyword::Default) => {
                Some(Statement::Label(self.word()?, self.expression_before(":")?))
            }
            Some(Keyword::If) => self.compound(Construct::If),
            Some(Keyword::For) => self.compound(Construct::For),
            Some(Keyword::While) => self.compound(Construct::While),
            Some(Keyword::Do) => self.compound(Construct::Do),
            Some(Keyword::Switch) => self.compound(Construct::Switch),
            // Its `if` is in another group, or in a macro.
            Some(Keyword::Else) => None,
            _ if self.peek(0) == "{" => self.compound(Construct::Block),
            _ => self.simple_statement(),
        }
    }

    fn simple_statement(&mut self) -> Option<Statement<'t>> {
        if self.is_at_declaration() {
            self.declaration().filter(|found| !matches!(found, Statement::Function(_)))
        } else {
            Some(Statement::Expression(self.expression_before(";")?))
        }
    }

    fn compound(&mut self, construct: Construct) -> Option<Statement<'t>> {
        let mut start = Vec::new();
        let mut header = Vec::new();
        if construct != Construct::Block {
            self.next();
        }
        match construct {
            Construct::Block | Construct::Do => {}
            Construct::If | Construct::While | Construct::Switch => header.push(self.condition()?),
            Construct::For => {
                self.expect("(")?;
                start.push(self.simple_statement()?);
                header.push(self.expression_before(";")?);
                header.push(self.expression_before(")")?);
            }
        }
        let mut bodies = vec![self.body()?];
        if construct == Construct::If && self.eat("else") {
            bodies.push(self.body()?);
        } else if construct == Construct::Do {
            self.expect("while")?;
            header.push(self.condition()?);
            self.expect(";")?;
        }
        Some(Statement::Compound(Box::new(Compound { construct, start, header, bodies })))
    }

    fn condition(&mut self) -> Option<Expression<'t>> {
        self.expect("(")?;
        self.expression_before(")")
    }

    fn body(&mut self) -> Option<Body<'t>> {
        if self.peek(0) == "{" {
            return Some(Body { statements: self.block()?, has_braces: true });
        }
        // The versions differ on the scope of a declaration here.
        match self.nested(Self::statement)? {
            Statement::Declaration(_) | Statement::Precision { .. } | Statement::Label(..) => None,
            only => Some(Body { statements: vec![only], has_braces: false }),
        }
    }
}
