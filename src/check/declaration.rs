//! Declarations of variables.

use super::layout::Layout;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Declarator, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind, Storage, Variable};

/// What the names of one declaration share.
pub(crate) struct Declaration {
    pub(super) specifier: Specifier,
    pub(super) layout: Option<Id<Layout>>,
    /// Each variable starts as a copy of this.
    pub(super) variable: Variable,
    /// Whether it says how to interpolate, even in the default way.
    pub(super) is_interpolated: bool,
    pub(super) is_first: bool,
}

impl Checker<'_> {
    pub fn begin_declaration(
        &mut self,
        qualifiers: &Qualifiers,
        specifier: Specifier,
    ) -> Declaration {
        let mut variable =
            Variable::new(Name::EMPTY, specifier.span, specifier.element, Storage::Local);
        variable.precision = self.precision(qualifiers, specifier);
        if self.is_global() {
            self.qualify_global(qualifiers, &mut variable);
        } else {
            self.allow_only(qualifiers, &[Kind::Const, Kind::Precision], "a local variable");
            if qualifiers.has(Kind::Const) {
                variable.storage = Storage::Const;
            }
        }
        if specifier.size.is_some() {
            self.require(
                Feature::ArrayValues,
                specifier.span,
                "array types; the size goes after the name",
            );
        }
        let is_interpolated = qualifiers.has(Kind::Interpolation) || qualifiers.has(Kind::Sampling);
        Declaration {
            specifier,
            layout: qualifiers.layout,
            variable,
            is_interpolated,
            is_first: true,
        }
    }

    /// A declaration with no name, such as that of a struct.
    pub fn declare_nothing(&mut self, declaration: &mut Declaration) {
        let ty = self.declared_type(declaration.specifier, None, None);
        if self.is_global() {
            self.check_interface_type(&Variable { ty, ..declaration.variable }, false);
        }
        declaration.is_first = false;
    }

    pub fn declare(
        &mut self,
        declaration: &mut Declaration,
        Declarator { name, size }: Declarator,
        initializer: Option<Id<Expr>>,
    ) -> Id<Variable> {
        self.refuse_void(&mut declaration.specifier);
        let ty = self.declared_type(declaration.specifier, size, initializer);
        let mut variable =
            Variable { name: name.name, span: name.span, ty, ..declaration.variable };
        if self.is_global() {
            if let Some(id) = self.redeclare_builtin(declaration, name, ty) {
                self.initialize(&mut variable, initializer);
                return id;
            }
            self.locate(declaration, &mut variable);
            self.check_interface_type(&variable, true);
        }
        declaration.is_first = false;
        self.check_sampler_storage(&variable);
        let initializer = self.initialize(&mut variable, initializer);
        self.check_spelling(name);
        let id = self.tree.variables.push(variable);
        self.introduce(name, Symbol::Variable(id));
        self.add_declaration(id, initializer);
        id
    }

    pub(super) fn add_declaration(&mut self, id: Id<Variable>, initializer: Option<Id<Expr>>) {
        let (kind, span) = (StmtKind::Declare(id, initializer), self.tree.variables[id].span);
        // Chromium has a node for the declaration, and another for its `=`.
        self.fit(span, initializer.map_or(2, |value| self.tree.exprs[value].height + 2));
        let statement = self.tree.stmts.push(Stmt { kind, span });
        if self.is_global() { &mut self.tree.globals } else { &mut self.pending }.push(statement);
    }

    /// `while (bool name = value)`: declares the name, and gives the condition.
    pub fn declare_in_condition(
        &mut self,
        declaration: &mut Declaration,
        declarator: Declarator,
        value: Id<Expr>,
    ) -> Id<Expr> {
        let id = self.declare(declaration, declarator, Some(value));
        let target = self.variable(id, declarator.name.span);
        if self.tree.variables[id].storage == Storage::Const {
            return target;
        }
        if let Some(&statement) = self.pending.last() {
            self.tree.stmts[statement].kind = StmtKind::Declare(id, None);
        }
        self.tree.variables[id].writes = 1;
        let (ty, span) = (self.type_of(target), declarator.name.span.to(self.span_of(value)));
        let node = self.node(ExprKind::Assign(None, target, value), ty, span, &[target, value]);
        self.add(Expr { has_side_effects: true, ..node })
    }

    #[inline]
    fn check_sampler_storage(&mut self, variable: &Variable) {
        if variable.storage != Storage::Uniform
            && self.tree.types.contents(variable.ty).samplers > 0
        {
            let message = "a sampler, or what holds one, must be a uniform or a parameter";
            self.report(Report::error(Code::SAMPLER, variable.span, message));
        }
    }
}
