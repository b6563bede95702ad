//! Declarations, global and local.

use super::lists::Wanted;
use super::{Parsed, Parser};
use crate::check::{Declaration, Declarator, Named, Qualifiers, Specifier};
use crate::lang::keywords::Keyword;
use crate::lang::{Feature, Precision, Type};
use crate::preprocess::TokenKind::*;
use crate::source::Id;
use crate::tree::Expr;

impl Parser<'_, '_> {
    /// Tells a declaration from an expression at the start of a statement.
    #[inline]
    pub(super) fn at_declaration(&self) -> bool {
        if self.at_type().is_some() {
            // `vec2(...)` and `float[2](...)` are constructors.
            let mut after = 1;
            while self.peek(after).is(LeftBracket) {
                after = self.past_brackets(after);
            }
            return !self.peek(after).is(LeftParen);
        }
        // Two names in a row can only be a declaration with a wrong type, or a lost `;`.
        let has_unknown_type = self.at_name()
            && self.peek(1).is(Identifier)
            && !self.check.is_variable(self.token.name());
        has_unknown_type
            || self.at_qualifier()
            || matches!(self.keyword, Some(Keyword::Struct | Keyword::DefaultPrecision))
    }

    pub(super) fn declaration(&mut self) -> Parsed<()> {
        // What starts like this is a new declaration, whatever went wrong before it.
        if self.recovery.may_be_in_remains && (self.at_qualifier() || self.at_type().is_some()) {
            self.recovery.may_be_in_remains = false;
        }
        if self.keyword == Some(Keyword::DefaultPrecision) {
            return self.default_precision();
        }
        let start = self.at;
        let mut qualifiers = Qualifiers::default();
        self.qualifiers(&mut qualifiers)?;
        // Three kinds of declaration have qualifiers and no type.
        if self.at > start && self.at_type().is_none() {
            match (self.token.kind, self.peek(1).kind) {
                // `layout(std140) uniform;`
                (Semicolon, _) => {
                    self.check.declare_defaults(&qualifiers, self.token.span);
                    return self.semicolon();
                }
                // `invariant gl_Position;`
                (Identifier, Semicolon) if self.at_name() => {
                    if !self.at_unseen() {
                        self.check.declare_invariant(&qualifiers, self.named());
                    }
                    self.advance();
                    return self.semicolon();
                }
                (Identifier, Comma) if self.at_name() && self.check.is_native() => loop {
                    let name = self.name()?;
                    self.check.declare_invariant(&qualifiers, name);
                    if !self.eat(Comma) {
                        return self.semicolon();
                    }
                },
                // Any of these, or a whole declaration.
                (Hole, Semicolon) => {
                    let hole = self.advance();
                    self.hole_holds_code(hole);
                    return self.semicolon();
                }
                // `uniform Lights { ... };`
                (_, LeftBrace) if self.at_name_or_hole() => return self.block(&qualifiers),
                _ => {}
            }
        }
        let specifier = self.specifier()?;
        if self.at_name_or_hole() && self.peek(1).is(LeftParen) {
            return self.function(start, &qualifiers, specifier);
        }
        // The hole holds a function's name and parameters, and is read next as unseen code.
        if self.is(Hole) && (specifier.element == Type::VOID || self.peek(1).is(LeftBrace)) {
            return Ok(());
        }
        if specifier.element == Type::VOID
            && self.at == start + 1
            && self.at_name()
            && self.peek(1).is(LeftBrace)
        {
            return Err(self.missing_parameters(specifier.span));
        }
        let mut declaration = self.check.begin_declaration(&qualifiers, specifier);
        if self.is(Semicolon) || self.is(Comma) {
            self.check.declare_nothing(&mut declaration);
        } else if specifier.defines_struct && self.keyword.is_some() {
            // The struct lacks its `;`, and the keyword starts the next declaration.
            return self.semicolon();
        } else {
            self.variable(&mut declaration)?;
        }
        while self.eat(Comma) {
            self.variable(&mut declaration)?;
        }
        self.semicolon()
    }

    /// The name is declared even if what follows it is wrong, so that its uses bring no errors.
    fn variable(&mut self, declaration: &mut Declaration) -> Parsed<()> {
        let name = self.name()?;
        let parsed = self.size_and_initializer(declaration, name);
        if parsed.is_err() {
            self.check.declare_broken(name);
            self.check.note_unfinished(declaration, name);
        }
        parsed
    }

    #[inline]
    fn size_and_initializer(&mut self, declaration: &mut Declaration, name: Named) -> Parsed<()> {
        let size = self.array_size()?;
        let value = match self.token.kind {
            Assign(None) if self.check.is_native() && self.peek(1).is(LeftBrace) => {
                self.advance();
                self.check.require(
                    Feature::InitializerLists,
                    self.token.span,
                    "initialisers in braces",
                );
                let wanted = self.check.written_type(declaration.specifier, size);
                Some(self.initializer(wanted)?)
            }
            Assign(None) => {
                self.advance();
                if self.at_list() {
                    let Specifier { element, size: size_of_type, .. } = declaration.specifier;
                    return Err(
                        self.list(Wanted { element, is_array: size.or(size_of_type).is_some() })
                    );
                }
                Some(self.assignment()?)
            }
            // It may hold a size, a value or further names.
            Hole => return Err(self.unexpected("`;`")),
            _ => None,
        };
        self.check.declare(declaration, Declarator { name, size }, value);
        Ok(())
    }

    /// An expression, or a list in braces that is to be a `wanted`.
    fn initializer(&mut self, wanted: Type) -> Parsed<Id<Expr>> {
        if !self.is(LeftBrace) {
            return self.assignment();
        }
        let open = self.advance();
        let mut items = Vec::new();
        loop {
            let item_type = self.check.item_type(wanted, items.len());
            items.push(self.nested(|parser| parser.initializer(item_type))?);
            if !self.eat(Comma) || self.is(RightBrace) {
                break;
            }
        }
        let close = self.expect(RightBrace, "`,` or `}`")?;
        Ok(self.check.list(wanted, &items, open.to(close)))
    }

    /// `precision highp float;`
    #[inline(never)]
    fn default_precision(&mut self) -> Parsed<()> {
        self.advance();
        let precision = if let Some(Keyword::Precision(precision)) = self.keyword {
            precision
        } else if self.at_unseen() {
            Precision::Medium
        } else {
            // Whatever it was to set is not to be missed.
            self.check.set_unseen_precision();
            return Err(self.unexpected("`lowp`, `mediump` or `highp`"));
        };
        self.advance();
        if self.at_unseen() {
            self.advance();
            self.check.set_unseen_precision();
            return self.semicolon();
        }
        let specifier = self.specifier()?;
        self.check.set_default_precision(precision, specifier);
        self.semicolon()
    }

    /// An interface block, from its name on.
    #[inline(never)]
    fn block(&mut self, qualifiers: &Qualifiers) -> Parsed<()> {
        let name = self.name()?;
        let owner = self.check.begin_block_declaration(qualifiers, name);
        let members = self.members(owner)?;
        let instance = if self.at_name_or_hole() { Some(self.declarator()?) } else { None };
        self.check.declare_block(qualifiers, name, members, instance);
        self.semicolon()
    }
}
