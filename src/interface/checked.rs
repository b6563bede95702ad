//! A valid shader, and the global variables that make up its interface.

use std::ops::Range;

use super::COUNTER_BYTES;
use crate::diagnostic::{Code, Diagnostics, Report, Sink};
use crate::lang::{
    Bits, Builtin, BuiltinVariable, Contents, Decorations, Field, Limits, PortBlock, Rate, Type,
};
use crate::source::{File, Id, Name, Span, Stage};
use crate::tree::{Expr, ExprKind, Role, StmtKind, Storage, Tree, Variable};
use crate::validate::Analysis;

/// A shader that has passed every check.
#[derive(Clone, Debug)]
pub(crate) struct Checked {
    pub file: File,
    pub tree: Tree,
    pub analysis: Analysis,
    /// The limits in force, with `max_draw_buffers` as the spec and extensions leave it.
    pub limits: Limits,
}

/// A call of a built-in function, whether or not it can run.
#[derive(Clone, Copy)]
pub(super) struct BuiltinCall<'a> {
    pub function: Builtin,
    pub arguments: &'a [Id<Expr>],
    pub span: Span,
}

/// A global variable, with the shader that it is in.
#[derive(Clone, Copy)]
pub(super) struct Declared<'a> {
    pub shader: &'a Checked,
    pub id: Id<Variable>,
    pub variable: &'a Variable,
}

impl Checked {
    /// The diagnostics of a step that stops at its first report.
    pub fn locate(&self, report: Report) -> Diagnostics {
        let mut sink = Sink::new(1);
        sink.push(report);
        sink.finish(&[(&self.file, &self.tree.names)])
    }

    pub(super) fn stage(&self) -> Stage {
        self.tree.stage
    }

    #[inline]
    pub(super) fn is_native(&self) -> bool {
        self.tree.spec.is_native()
    }

    /// Where a report points when it is about something that the shader lacks.
    pub fn main_span(&self) -> Span {
        self.tree.functions[self.analysis.main].span
    }

    pub(super) fn global(&self, id: Id<Variable>) -> Declared<'_> {
        Declared { shader: self, id, variable: &self.tree.variables[id] }
    }

    /// The shader's own globals, in order. A built-in one that it declares again is not its own.
    fn own_globals(&self) -> impl Iterator<Item = Declared<'_>> + Clone {
        let globals = self.tree.global_variables();
        let own = globals.filter(|(_, variable)| variable.builtin.is_none());
        own.map(|(id, variable)| Declared { shader: self, id, variable })
    }

    /// The shader's own globals of one storage, in order.
    pub(super) fn declared(&self, storage: Storage) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.own_globals().filter(move |global| global.variable.storage == storage)
    }

    /// Its uniform blocks and storage blocks, in order.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.own_globals().filter(|global| global.is_block())
    }

    /// Its own attributes, varyings or colours, in order.
    pub(super) fn declared_as(&self, role: Role) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.own_globals().filter(move |global| global.role() == Some(role))
    }

    /// Its own globals of one storage, and then the built-in ones that it names.
    pub(super) fn declared_or_builtin(
        &self,
        storage: Storage,
    ) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.declared(storage).chain(self.builtins_in(storage))
    }

    /// Each uniform that has an initialiser, with the scalars of that.
    pub(super) fn uniform_initializers(&self) -> impl Iterator<Item = (Id<Variable>, &[Bits])> {
        self.tree.globals.iter().filter_map(|&id| match self.tree.stmts[id].kind {
            StmtKind::Declare(variable, Some(initializer))
                if self.tree.variables[variable].storage == Storage::Uniform =>
            {
                Some((variable, self.tree.value(initializer)?))
            }
            _ => None,
        })
    }

    pub(super) fn builtin_calls(&self) -> impl Iterator<Item = BuiltinCall<'_>> {
        self.tree.exprs.iter().filter_map(|(_, expr)| {
            let ExprKind::Builtin(function, arguments) = expr.kind else { return None };
            let arguments = &self.tree.expr_lists[arguments];
            Some(BuiltinCall { function, arguments, span: expr.span })
        })
    }

    /// The built-in variables that the shader names.
    pub(super) fn builtins(&self) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.tree.builtins.iter().map(|&id| self.global(id))
    }

    pub(super) fn builtins_in(
        &self,
        storage: Storage,
    ) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.builtins().filter(move |builtin| builtin.variable.storage == storage)
    }

    pub(super) fn builtin(&self, which: BuiltinVariable) -> Option<Declared<'_>> {
        self.tree.builtin(which).map(|id| self.global(id))
    }

    pub(super) fn active_builtin(&self, which: BuiltinVariable) -> Option<Declared<'_>> {
        self.builtin(which).filter(|builtin| builtin.is_active())
    }

    /// On the desktop, such a shader may still declare other colours. They go nowhere.
    pub fn writes_builtin_color(&self) -> bool {
        [BuiltinVariable::FragColor, BuiltinVariable::FragData]
            .into_iter()
            .filter_map(|color| self.active_builtin(color))
            .any(|color| color.variable.writes > 0)
    }

    pub fn uses(&self, which: BuiltinVariable) -> bool {
        self.active_builtin(which).is_some()
    }
}

impl<'a> Declared<'a> {
    pub fn tree(self) -> &'a Tree {
        &self.shader.tree
    }

    pub fn stage(self) -> Stage {
        self.shader.stage()
    }

    pub fn role(self) -> Option<Role> {
        self.tree().role(self.variable)
    }

    /// The name that the API knows it by. For a block, that is not the instance's name.
    pub fn name(self) -> &'a str {
        let Tree { types, names, .. } = self.tree();
        if self.is_block()
            && let Some(block) = types.as_struct(types.without_array(self.variable.ty))
        {
            return &names[block.name];
        }
        &names[self.decorations().interface_name.unwrap_or(self.variable.name)]
    }

    #[inline]
    pub fn decorations(self) -> Decorations {
        self.tree().decorations_of(self.variable)
    }

    /// Whether it is a uniform block or a storage block, or an array of them.
    pub fn is_block(self) -> bool {
        matches!(self.variable.storage, Storage::Block | Storage::Buffer)
    }

    /// Whether it is an atomic counter, or an array of them.
    pub fn is_counter(self) -> bool {
        self.shader.is_native() && self.element_type() == Type::ATOMIC_COUNTER
    }

    /// The block of inputs or outputs that it is a member of.
    pub fn port_block(self) -> Option<&'a PortBlock> {
        Some(&self.tree().port_blocks[self.decorations().member_of?])
    }

    /// The bytes that atomic counters take in the buffer of their binding.
    pub fn counter_bytes(self) -> Range<u32> {
        let start = self.decorations().offset;
        start..start.saturating_add(self.elements().saturating_mul(COUNTER_BYTES))
    }

    /// What is inside all of its arrays.
    pub fn element_type(self) -> Type {
        self.tree().types.without_array(self.variable.ty)
    }

    /// Its type, without the array that has an element for each vertex.
    #[inline]
    pub fn ty(self) -> Type {
        let whole = self.variable.ty;
        match self.decorations().rate {
            Rate::PerVertex => self.tree().types.part(whole, 0),
            Rate::Own | Rate::PerPatch => whole,
        }
    }

    /// Whether code that may run names it. Static use, which is less, is [`Variable::used`].
    pub fn is_active(self) -> bool {
        self.shader.analysis.usage.is_active(self.id)
    }

    /// How many of its leading elements or fields such code names.
    pub fn used_parts(self) -> u32 {
        self.shader.analysis.usage.used_parts(self.id)
    }

    pub fn is_invariant(self) -> bool {
        self.variable.invariant || self.variable.invariant_by_pragma
    }

    pub fn array_length(self) -> Option<u32> {
        self.tree().types.as_array(self.ty()).map(|(_, length)| length)
    }

    /// The length of an array, or the product of those of an array of arrays; else 1.
    pub fn elements(self) -> u32 {
        self.tree().types.element_count(self.ty())
    }

    pub fn contents(self) -> Contents {
        self.tree().types.contents(self.ty())
    }

    /// How many locations or uniform vectors it takes without packing.
    pub fn locations(self) -> u32 {
        self.contents().locations
    }

    /// The variable as a field with no name, for code that treats a whole and its parts alike.
    pub fn as_field(self) -> Field {
        Field::new(Name::EMPTY, self.variable.span, self.ty(), self.variable.precision)
    }

    /// The fields of a struct; any other variable [as a field](Self::as_field).
    pub fn fields_or_whole(self) -> impl Iterator<Item = Field> {
        let fields = self.tree().types.fields(self.ty());
        let whole = fields.is_empty().then(|| self.as_field());
        fields.iter().copied().chain(whole)
    }

    /// An error at its declaration.
    pub fn error(self, code: Code, message: impl Into<String>) -> Report {
        Report::error(code, self.variable.span, message).in_stage(self.stage())
    }
}
