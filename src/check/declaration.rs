//! Declarations of variables.

use super::layout::Layout;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Declarator, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind, Storage, Variable};

/// Chromium has a node for a declaration, and below it one for the `=` or the bare name.
const DECLARATION_HEIGHT: u16 = 2;

/// What the names of one declaration share.
pub(crate) struct Declaration {
    pub specifier: Specifier,
    pub(super) layout: Option<Id<Layout>>,
    /// Each variable starts as a copy of this.
    pub(super) variable: Variable,
    /// True even if the way that it names is the default, which `variable` would not show.
    pub(super) says_how_to_interpolate: bool,
    /// Whether the next name is its first.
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
        variable.is_partly_unseen = qualifiers.is_partly_unseen;
        if self.is_global() {
            self.qualify_global(qualifiers, &mut variable);
        } else {
            // A local variable has no storage qualifier but `const` (ESSL 3.00, section 4.3).
            self.allow_only(qualifiers, &[Kind::Const, Kind::Precision], "a local variable");
            if qualifiers.has(Kind::Const) {
                variable.storage = Storage::Const;
            }
        }
        if specifier.size.is_some() {
            let what = "array types; the size goes after the name";
            self.require(Feature::ArrayValues, specifier.span, what);
        }

        Declaration {
            specifier,
            layout: qualifiers.layout,
            variable,
            says_how_to_interpolate: qualifiers.says_how_to_interpolate(),
            is_first: true,
        }
    }

    /// A declaration with no name, such as that of a struct.
    pub fn declare_nothing(&mut self, declaration: &mut Declaration) {
        let ty = self.declared_type(declaration.specifier, None, None);
        if self.is_global() {
            self.check_nameless_interface_type(&Variable { ty, ..declaration.variable });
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
                // The built-in variable is untouched by this, which only reports an initialiser.
                self.initialize(&mut variable, initializer);
                return id;
            }
            self.apply_layout(declaration, &mut variable);
            self.check_interface_type(&variable);
        }
        declaration.is_first = false;
        self.check_sampler_storage(&variable);
        let initializer = self.initialize(&mut variable, initializer);
        self.check_spelling(name);
        let id = self.tree.variables.push(variable);
        // The name's scope starts only here, after its initialiser (ESSL 3.00, section 4.2.2).
        self.introduce(name, Symbol::Variable(id));
        self.add_declaration(id, initializer);
        id
    }

    pub(super) fn add_declaration(&mut self, id: Id<Variable>, initializer: Option<Id<Expr>>) {
        let span = self.tree.variables[id].span;
        let value_height = initializer.map_or(0, |value| self.tree.exprs[value].height);
        self.check_depth(span, DECLARATION_HEIGHT + value_height);
        let statement =
            self.tree.stmts.push(Stmt { kind: StmtKind::Declare(id, initializer), span });
        if self.is_global() {
            self.tree.globals.push(statement);
        } else {
            self.open_statements.push(statement);
        }
    }

    /// `while (bool name = value)`: declares the name, and gives the condition (ESSL 3.00, section
    /// 6.3).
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
        // The value is computed anew for each trip, so it moves from the declaration, which runs
        // once, to an assignment.
        if let Some(&statement) = self.open_statements.last() {
            self.tree.stmts[statement].kind = StmtKind::Declare(id, None);
        }
        self.tree.variables[id].writes = 1;
        let ty = self.type_of(target);
        let span = declarator.name.span.to(self.span_of(value));
        let node = self.node(ExprKind::Assign(None, target, value), ty, span, &[target, value]);
        self.add(Expr { has_side_effects: true, ..node })
    }

    /// ESSL 3.00, section 4.1.7.
    #[inline]
    fn check_sampler_storage(&mut self, variable: &Variable) {
        if variable.storage != Storage::Uniform
            && self.tree.types.holds_opaque(variable.ty)
            && !variable.is_partly_unseen
        {
            let message = "a sampler, or what holds one, must be a uniform or a parameter";
            self.report(Report::error(Code::SAMPLER, variable.span, message));
        }
    }
}
