//! Declarations of variables.

use super::layout::Layout;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{ArraySize, Checker, Declarator, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Rate, Type};
use crate::source::{Id, Name, Span};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind, Storage, Variable};

/// Chromium has a node for a declaration, and below it one for the `=` or the bare name.
const DECLARATION_HEIGHT: u16 = 2;

/// What the names of one declaration share.
pub(crate) struct Declaration {
    pub specifier: Specifier,
    pub(super) layout: Layout,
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
            self.allow_only(
                qualifiers,
                &[Kind::Precise, Kind::Const, Kind::Precision],
                "a local variable",
            );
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
        let ty = self.variable_type(declaration.specifier, None, None, false);
        if self.is_native() && ty == Type::ATOMIC_COUNTER {
            self.set_counter_offset(declaration);
        } else if self.is_global() && !self.is_native() {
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
        let is_per_vertex = self.is_native()
            && self.tree.decorations_of(&declaration.variable).rate == Rate::PerVertex;
        let may_lack_size =
            is_per_vertex || self.is_native() && self.variable_row(name.name).is_some();
        let ty = self.variable_type(declaration.specifier, size, initializer, may_lack_size);
        let mut variable =
            Variable { name: name.name, span: name.span, ty, ..declaration.variable };
        if self.is_global() {
            if let Some(id) = self.redeclare_builtin(declaration, name, ty) {
                // The built-in variable is untouched by this, which only reports an initialiser.
                self.initialize(&mut variable, initializer);
                return id;
            }
            if is_per_vertex {
                variable.ty = self.vertex_array_type(variable.storage, ty, name.span);
            }
            match variable.storage {
                Storage::Input | Storage::Output => {
                    self.apply_port_layout(declaration, &mut variable);
                    self.check_interface_type(&variable);
                }
                Storage::Uniform if self.is_native() => {
                    self.apply_uniform_layout(declaration, &mut variable);
                }
                _ => {}
            }
        }
        declaration.is_first = false;
        if self.has(Feature::ImplicitSizes)
            && let Some(id) = self.redeclare_array(&variable, name)
        {
            if let Some(value) = self.initialize(&mut variable, initializer) {
                self.initialize_late(id, value, name.span);
            }
            return id;
        }
        self.check_opaque_storage(&variable);
        let initializer = self.initialize(&mut variable, initializer);
        self.check_spelling(name);
        let id = self.tree.variables.push(variable);
        if self.is_native() {
            self.await_lengths(id);
        }
        // The name's scope starts only here, after its initialiser (ESSL 3.00, section 4.2.2).
        self.introduce(name, Symbol::Variable(id));
        self.add_declaration(id, initializer);
        id
    }

    /// With no initialiser, its outermost array may lack a size on the desktop, or if it `may_lack` one.
    #[inline(always)]
    pub(super) fn variable_type(
        &mut self,
        specifier: Specifier,
        size: Option<ArraySize>,
        initializer: Option<Id<Expr>>,
        may_lack: bool,
    ) -> Type {
        match size.or(specifier.size) {
            Some(brackets)
                if initializer.is_none() && (may_lack || self.has(Feature::ImplicitSizes)) =>
            {
                let written = self.written_type(specifier, size);
                self.require_sizes(written, 1, brackets.span)
            }
            _ => self.declared_type(specifier, size, initializer),
        }
    }

    /// Has a new variable get the lengths that it lacks, from the `layout` or from its subscripts.
    pub(super) fn await_lengths(&mut self, id: Id<Variable>) {
        let variable = self.tree.variables[id];
        self.await_sizes(id, None);
        if self.tree.decorations_of(&variable).rate == Rate::PerVertex {
            self.await_vertex_count(variable.storage, id);
        }
    }

    /// Gives its initialiser to an array that an earlier declaration has left without a size.
    fn initialize_late(&mut self, id: Id<Variable>, value: Id<Expr>, name: Span) {
        if !self.is_global() {
            let target = self.variable(id, name);
            let assignment = self.assign(None, name, target, value);
            return self.expression_statement(assignment);
        }
        // It runs where the first declaration stands, so it must not depend on what follows that.
        if !self.are_constant(&[value]) {
            return self.report(self.not_constant(value, "this initialiser"));
        }
        if self.afford_search(self.tree.globals.len(), name) {
            for &statement in &self.tree.globals {
                if let StmtKind::Declare(variable, initializer) =
                    &mut self.tree.stmts[statement].kind
                    && *variable == id
                {
                    *initializer = Some(value);
                }
            }
        }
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
    fn check_opaque_storage(&mut self, variable: &Variable) {
        if variable.storage != Storage::Uniform
            && self.tree.types.holds_opaque(variable.ty)
            && !variable.is_partly_unseen
        {
            let noun = self.opaque_noun(variable.ty);
            let message = format!("{noun}, or what holds one, must be a uniform or a parameter");
            self.report(Report::error(Code::SAMPLER, variable.span, message));
        }
    }
}
