//! Ways to visit the parts of a tree.

use super::{Declaration, Expression, Form, Statement, Word};

impl<'t> Expression<'t> {
    /// Itself and all that is in it, operands first.
    pub fn each_part(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.operands.iter_mut().for_each(|operand| operand.each_part(visit));
        visit(self);
    }

    pub fn has(&self, fits: &impl Fn(&Self) -> bool) -> bool {
        fits(self) || self.operands.iter().any(|operand| operand.has(fits))
    }

    /// How many parts it has, with itself.
    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Self::size).sum::<usize>()
    }

    pub fn height(&self) -> usize {
        1 + self.operands.iter().map(Self::height).max().unwrap_or(0)
    }

    /// The variable that a write to it changes.
    pub fn root(&self) -> &Self {
        match self.form {
            Form::Index | Form::Field | Form::Group => self.operands[0].root(),
            _ => self,
        }
    }

    pub fn each_word(&self, visit: &mut impl FnMut(Word<'t>)) {
        visit(self.word);
        self.operands.iter().for_each(|operand| operand.each_word(visit));
    }
}

impl<'t> Declaration<'t> {
    /// Itself and its members, at any depth.
    fn each_part(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.members.iter_mut().flatten().for_each(|member| member.each_part(visit));
    }

    fn expressions(&mut self) -> impl Iterator<Item = &mut Expression<'t>> {
        let declarators = self.declarators.iter_mut();
        let own = declarators
            .flat_map(|declarator| declarator.sizes.iter_mut().chain(&mut declarator.value));
        self.sizes.iter_mut().chain(own)
    }
}

impl<'t> Statement<'t> {
    /// Itself and all that are in it, the outer ones first.
    pub fn each_part(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Function(function) => {
                function.body.iter_mut().flatten().for_each(|inner| inner.each_part(visit));
            }
            Self::Compound(compound) => {
                let bodies = compound.bodies.iter_mut().flat_map(|body| &mut body.statements);
                compound.start.iter_mut().chain(bodies).for_each(|inner| inner.each_part(visit));
            }
            _ => {}
        }
    }

    /// With members, parameters and results.
    pub fn each_declaration(&mut self, visit: &mut impl FnMut(&mut Declaration<'t>)) {
        self.each_part(&mut |statement| match statement {
            Self::Declaration(declaration) => declaration.each_part(visit),
            Self::Function(function) => {
                visit(&mut function.result);
                function.parameters.iter_mut().for_each(&mut *visit);
            }
            _ => {}
        });
    }

    /// Each that is no part of another.
    pub fn each_expression(&mut self, visit: &mut impl FnMut(&mut Expression<'t>)) {
        self.each_declaration(&mut |declaration| declaration.expressions().for_each(&mut *visit));
        self.each_part(&mut |statement| match statement {
            Self::Expression(only) | Self::Jump(_, only) | Self::Label(_, only) => visit(only),
            Self::Compound(compound) => compound.header.iter_mut().for_each(&mut *visit),
            _ => {}
        });
    }

    /// Each word that refers to something, and does not declare it.
    pub fn each_use(&mut self, visit: &mut impl FnMut(Word<'t>)) {
        self.each_declaration(&mut |declaration| {
            if declaration.members.is_none() {
                visit(declaration.ty);
            }
        });
        self.each_expression(&mut |expression| expression.each_word(visit));
    }
}
