//! Qualifiers, type specifiers, and the bodies of structs and blocks.

use super::{Parsed, Parser};
use crate::check::{ArraySize, Declarator, Members, Named, Owner, Qualifiers, Specifier};
use crate::lang::Type;
use crate::lang::keywords::Keyword;
use crate::preprocess::TokenKind::*;
use crate::source::Name;

impl Parser<'_, '_> {
    pub(super) fn at_qualifier(&self) -> bool {
        matches!(
            self.keyword,
            Some(Keyword::Qualifier(_) | Keyword::Precision(_) | Keyword::Layout)
        )
    }

    #[inline]
    pub(super) fn qualifiers(&mut self) -> Parsed<Qualifiers> {
        let mut all = Qualifiers::default();
        while self.at_qualifier() {
            let (keyword, span) = (self.keyword, self.advance());
            match keyword {
                Some(Keyword::Qualifier(one)) => self.check.add_qualifier(&mut all, one, span),
                Some(Keyword::Precision(one)) => self.check.add_precision(&mut all, one, span),
                _ => {
                    self.check.begin_layout(&mut all, span);
                    self.layout(&mut all)?;
                }
            }
        }
        Ok(all)
    }

    fn layout(&mut self, all: &mut Qualifiers) -> Parsed<()> {
        self.expect(LeftParen, "`(`")?;
        loop {
            let name = self.name()?;
            let mut value = None;
            if self.eat(Assign(None)) {
                value = Some(self.token.value);
                self.expect(if self.is(Uint) { Uint } else { Int }, "an integer")?;
            }
            self.check.add_layout(&mut all.layout, name, value);
            if !self.eat(Comma) {
                return self.expect(RightParen, "`,` or `)`").map(drop);
            }
        }
    }

    /// A type's name or a struct's definition, and an array size if one follows.
    pub(super) fn specifier(&mut self) -> Parsed<Specifier> {
        let (start, defines_struct) = (self.token.span, self.keyword == Some(Keyword::Struct));
        let element = match self.at_type() {
            Some(ty) => {
                self.advance();
                ty
            }
            None if defines_struct => self.nested(Self::struct_definition)?,
            None if self.at_name() => self.unknown_type()?,
            None => return Err(self.unexpected("a type")),
        };
        let size = self.array_size()?;
        Ok(Specifier { element, size, span: start, defines_struct })
    }

    #[cold]
    fn unknown_type(&mut self) -> Parsed<Type> {
        let is_declaring = self.peek(1).kind == Identifier;
        if !is_declaring && !self.check.is_keyword_elsewhere(self.token.name()) {
            return Err(self.unexpected("a type"));
        }
        self.check.unknown_type(self.named());
        self.advance();
        if self.at_name() { Ok(Type::ERROR) } else { Err(self.give_up()) }
    }

    #[inline]
    pub(super) fn array_size(&mut self) -> Parsed<Option<ArraySize>> {
        if self.is(LeftBracket) { self.brackets().map(Some) } else { Ok(None) }
    }

    fn brackets(&mut self) -> Parsed<ArraySize> {
        let mut first: Option<ArraySize> = None;
        loop {
            let open = self.advance();
            let length = match self.is(RightBracket) {
                true => None,
                false => Some(self.nested(Self::conditional)?),
            };
            let span = open.to(self.expect(RightBracket, "`]`")?);
            let size = match first {
                None => self.check.array_size(length, span),
                Some(first) => self.check.array_of_arrays(first, span),
            };
            if !self.is(LeftBracket) {
                return Ok(size);
            }
            first = Some(size);
        }
    }

    pub(super) fn declarator(&mut self) -> Parsed<Declarator> {
        Ok(Declarator { name: self.name()?, size: self.array_size()? })
    }

    fn struct_definition(&mut self) -> Parsed<Type> {
        let anonymous = Named { name: Name::EMPTY, span: self.advance() };
        let name = if self.is(LeftBrace) { anonymous } else { self.name()? };
        let members = self.members(Owner::Struct)?;
        Ok(self.check.define_struct(name, members))
    }

    pub(super) fn members(&mut self, owner: Owner) -> Parsed<Members> {
        let open = self.expect(LeftBrace, "`{`")?;
        let mut members = Members::new(owner);
        loop {
            if self.member_declaration(&mut members).is_err() {
                members.is_incomplete = true;
                while !matches!(self.token.kind, RightBrace | End) && !self.eat(Semicolon) {
                    self.advance();
                }
            }
            if matches!(self.token.kind, RightBrace | End) {
                self.closing_brace(open);
                return Ok(members);
            }
        }
    }

    fn member_declaration(&mut self, members: &mut Members) -> Parsed<()> {
        let (qualifiers, specifier) = (self.qualifiers()?, self.specifier()?);
        let kind = self.check.member_kind(members.owner, &qualifiers, specifier);
        loop {
            let declarator = self.declarator()?;
            self.check.add_member(members, kind, declarator);
            if !self.eat(Comma) {
                return self.semicolon();
            }
        }
    }
}
