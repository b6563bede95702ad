//! Qualifiers, type specifiers, and the bodies of structs and blocks.

use super::{Parsed, Parser};
use crate::check::{ArraySize, Declarator, Members, Named, Owner, Qualifiers, Specifier};
use crate::lang::Type;
use crate::lang::keywords::{Keyword, Qualifier};
use crate::preprocess::TokenKind::*;
use crate::source::Name;

impl Parser<'_, '_> {
    #[inline(always)]
    pub(super) fn at_qualifier(&self) -> bool {
        matches!(
            self.keyword,
            Some(Keyword::Qualifier(_) | Keyword::Precision(_) | Keyword::Layout)
        )
    }

    /// Adds those that stand here, if any do. [`Qualifiers`] is too large to return cheaply.
    #[inline(always)]
    pub(super) fn qualifiers(&mut self, all: &mut Qualifiers) -> Parsed<()> {
        while self.at_qualifier() {
            self.qualifier(all)?;
        }
        if self.keyword.is_none() {
            self.unseen_qualifiers(all)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn qualifier(&mut self, all: &mut Qualifiers) -> Parsed<()> {
        let keyword = self.keyword;
        let span = self.advance();
        match keyword {
            Some(Keyword::Qualifier(qualifier)) => self.check.add_qualifier(all, qualifier, span),
            Some(Keyword::Precision(precision)) => self.check.add_precision(all, precision, span),
            _ => {
                self.check.begin_layout(all, span);
                self.layout(all)?;
            }
        }
        Ok(())
    }

    /// The list after the word `layout`.
    #[inline(never)]
    fn layout(&mut self, all: &mut Qualifiers) -> Parsed<()> {
        self.expect(LeftParen, "`(`")?;
        loop {
            self.layout_setting(all)?;
            if !self.eat(Comma) {
                return self.expect(RightParen, "`,` or `)`").map(drop);
            }
        }
    }

    /// `name` or `name = value`.
    fn layout_setting(&mut self, all: &mut Qualifiers) -> Parsed<()> {
        if !self.is(Hole) {
            let name = self.layout_word()?;
            let has_value = self.eat(Assign(None));
            if !(self.is(Hole) || has_value && self.at_unseen()) {
                let value = if has_value { Some(self.layout_value()?) } else { None };
                self.check.add_layout(&mut all.layout, name, value);
                return Ok(());
            }
        }
        all.is_partly_unseen = true;
        while !matches!(self.token.kind, Comma | RightParen | Semicolon | End) {
            self.advance();
        }
        Ok(())
    }

    /// `shared` is a keyword too, where there are compute shaders.
    fn layout_word(&mut self) -> Parsed<Named> {
        if self.keyword != Some(Keyword::Qualifier(Qualifier::Shared)) {
            return self.name();
        }
        let word = self.named();
        self.advance();
        Ok(word)
    }

    fn layout_value(&mut self) -> Parsed<u32> {
        if self.check.is_native() {
            let value = self.nested(Self::conditional)?;
            // The least that any word takes stands in for a wrong value.
            return Ok(self.check.layout_value(value).unwrap_or(1));
        }
        if !matches!(self.token.kind, Int | Uint) {
            return Err(self.unexpected("an integer"));
        }
        let value = self.literals.value(*self.token);
        self.advance();
        Ok(value.as_u32())
    }

    /// A type's name or a struct's definition, and an array size if one follows.
    #[inline]
    pub(super) fn specifier(&mut self) -> Parsed<Specifier> {
        let span = self.token.span;
        let defines_struct = self.keyword == Some(Keyword::Struct);
        let element = match self.at_type() {
            Some(ty) => {
                self.advance();
                ty
            }
            None if defines_struct => self.nested(Self::struct_definition)?,
            None if self.at_name_or_hole() => self.unknown_type()?,
            None => return Err(self.unexpected("a type")),
        };
        let size = self.array_size()?;
        Ok(Specifier { element, size, span, defines_struct })
    }

    /// A name stands where a type must. If another name follows, that is declared with the error
    /// type, so that its uses bring no further errors.
    #[cold]
    fn unknown_type(&mut self) -> Parsed<Type> {
        if self.at_unseen() {
            return Ok(self.unseen_type());
        }
        let is_declaring = self.peek(1).is(Identifier);
        if !is_declaring && !self.check.is_keyword_elsewhere(self.token.name()) {
            // `const x = 1.0;`
            if self.peek(1).is(Assign(None)) {
                self.declare_unread(*self.token);
            }
            return Err(self.unexpected("a type"));
        }
        self.check.unknown_type(self.named());
        self.advance();
        // `class Light {` declares no variable.
        let has_members = self.at == self.check.start_of_global + 1 && self.peek(1).is(LeftBrace);
        if self.at_name() && !has_members { Ok(Type::ERROR) } else { Err(self.give_up()) }
    }

    #[inline(always)]
    pub(super) fn array_size(&mut self) -> Parsed<Option<ArraySize>> {
        if self.is(LeftBracket) { self.brackets().map(Some) } else { Ok(None) }
    }

    /// One pair of brackets, or several for an array of arrays.
    #[inline(never)]
    fn brackets(&mut self) -> Parsed<ArraySize> {
        let mut so_far = None;
        let mut count = 0;
        loop {
            let open = self.advance();
            let length =
                if self.is(RightBracket) { None } else { Some(self.nested(Self::conditional)?) };
            let span = open.to(self.expect(RightBracket, "`]`")?);
            let size = self.check.array_size(length, span, so_far, count);
            if !self.is(LeftBracket) {
                return Ok(size);
            }
            so_far = Some(size);
            count += 1;
        }
    }

    /// A name, and an array size if one follows.
    #[inline(always)]
    pub(super) fn declarator(&mut self) -> Parsed<Declarator> {
        Ok(Declarator { name: self.name()?, size: self.array_size()? })
    }

    #[inline(never)]
    fn struct_definition(&mut self) -> Parsed<Type> {
        let keyword = self.advance();
        let anonymous = Named { name: Name::EMPTY, span: keyword };
        let name = if self.is(LeftBrace) { anonymous } else { self.name()? };
        let members = self.members(Owner::Struct)?;
        Ok(self.check.define_struct(name, members))
    }

    /// The braces of a struct or block, and what is between them.
    pub(super) fn members(&mut self, owner: Owner) -> Parsed<Members> {
        let open = self.expect(LeftBrace, "`{`")?;
        let mut members = Members::new(owner);
        loop {
            if self.member_declaration(&mut members).is_err() {
                members.is_incomplete = true;
                // The next member starts after a `;`.
                while !matches!(self.token.kind, RightBrace | End) && !self.eat(Semicolon) {
                    self.advance();
                }
            }
            if matches!(self.token.kind, RightBrace | End) {
                self.closing_brace(open);
                return Ok(members);
            }
            if self.follows_hole() && self.has_left_members() {
                return Ok(members);
            }
        }
    }

    fn member_declaration(&mut self, members: &mut Members) -> Parsed<()> {
        if self.keyword.is_none() && self.unseen_members(members) {
            return Ok(());
        }
        let mut qualifiers = Qualifiers::default();
        self.qualifiers(&mut qualifiers)?;
        let specifier = self.specifier()?;
        let kind = self.check.member_kind(members.owner, &qualifiers, specifier);
        loop {
            let declarator = self.declarator()?;
            self.check.add_member(members, &qualifiers, kind, declarator);
            if !self.eat(Comma) {
                return self.semicolon();
            }
        }
    }
}
