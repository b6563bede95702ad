//! Built-in variables: each enters the tree when the shader first names it (GLSL 4.60, section 7).

use super::scope::Symbol;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::variables::{BuiltinStruct, Form, Role, Row};
use crate::lang::{Bits, BuiltinVariable, Decorations, Field, Length, Precision, Rate, Struct};
use crate::lang::{Type, words};
use crate::preprocess::TokenKind;
use crate::source::{Id, Name, Span};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind, Storage, Variable};

/// The colours that a fragment shader reads, and the outputs that they come from unless the engine
/// asks for two-sided lighting.
const INTERPOLATED_COLORS: [(Name, Name); 2] = [
    (words::known("gl_Color"), words::known("gl_FrontColor")),
    (words::known("gl_SecondaryColor"), words::known("gl_FrontSecondaryColor")),
];

impl Checker<'_> {
    /// `None` if this shader does not have it.
    pub(super) fn builtin_variable(&mut self, row: &Row, named: Named) -> Option<Id<Variable>> {
        if !self.has_variable(row, named.name) {
            return None;
        }
        self.note_feature(row.needs, named.span);
        match self.scopes.find(named.name) {
            Some(Symbol::Variable(id)) => Some(id),
            _ => self.add_builtin(row, named),
        }
    }

    pub(super) fn has_variable(&self, row: &Row, name: Name) -> bool {
        if !self.is_native() || !row.is_per_vertex {
            return self.has(row.needs);
        }
        let is_output_only = matches!(row.role, Role::Output(_) | Role::FixedOutput);
        self.has(row.needs)
            && self.has_bare_member(name)
            && !(is_output_only && self.tree.stage.facts().follows_rasterizer)
    }

    /// `None` for what is no variable, or none yet.
    pub(super) fn add_builtin(&mut self, row: &Row, named: Named) -> Option<Id<Variable>> {
        let storage = match row.role {
            Role::Varying(_) | Role::FixedVarying => self.tree.varying_storage(),
            Role::OutputOf(stage, _) if stage == self.tree.stage => Storage::Output,
            Role::Input(_) | Role::OutputOf(..) | Role::FixedInput => Storage::Input,
            Role::Output(_) | Role::FixedOutput => Storage::Output,
            Role::Uniform(_) | Role::FixedUniform => Storage::Uniform,
            Role::Constant(_) | Role::Constants(_) | Role::WorkGroupSize => Storage::Const,
            Role::VertexInputs if self.is_native() => {
                return Some(self.add_vertex_array(Storage::Input, named));
            }
            Role::VertexOutputs if self.is_native() => {
                return Some(self.add_vertex_array(Storage::Output, named));
            }
            Role::VertexInputs | Role::VertexOutputs | Role::TypeName => return None,
        };
        // An extension may have given it another name.
        let known = row.role.builtin().and_then(|builtin| self.tree.builtin(builtin));
        let id = known.unwrap_or_else(|| {
            let variable = self.builtin_of_row(row, named, storage);
            self.register_builtin(row, variable)
        });
        if self.is_native() && row.is_per_vertex {
            self.per_vertex.insert((storage, named.name), id);
        }
        self.scopes.bind_builtin(named.name, id);
        Some(id)
    }

    /// The variable that a row describes. It is not in the tree yet.
    pub(super) fn builtin_of_row(&mut self, row: &Row, named: Named, storage: Storage) -> Variable {
        let ty = self.builtin_type(row.form, named.span);
        let mut variable = Variable::new(named.name, named.span, ty, storage);
        variable.builtin = row.role.builtin();
        if self.tree.types.without_array(ty).takes_precision() {
            variable.precision = Some(row.precision(&self.tree.features));
        }
        variable.value = match row.role {
            Role::Constant(value) => Some(self.constant(&[Bits::from_i32(value(self.limits))])),
            Role::Constants(values) => {
                Some(self.constant(&values(self.limits).map(Bits::from_u32)))
            }
            Role::WorkGroupSize => {
                let size = self.work_group_size(named.span);
                Some(self.constant(&size.map(Bits::from_u32)))
            }
            _ => None,
        };
        if self.is_native() && row.is_per_patch {
            self.decorate(&mut variable, |decorations| decorations.rate = Rate::PerPatch);
        }
        if self.is_native() && variable.builtin.is_none() && storage != Storage::Const {
            let is_interpolated = self.tree.stage.facts().follows_rasterizer;
            let pair = INTERPOLATED_COLORS.iter().find(|(input, _)| *input == named.name);
            let interface_name = pair.filter(|_| is_interpolated).map(|&(_, output)| output);
            self.decorate(&mut variable, |decorations| {
                *decorations =
                    Decorations { is_fixed_function: true, interface_name, ..*decorations };
            });
        }
        variable
    }

    fn work_group_size(&mut self, span: Span) -> [u32; 3] {
        self.tree.modes.local_size.unwrap_or_else(|| {
            let report = Report::error(Code::LAYOUT, span, "the work group has no size yet");
            self.report(report.help("put `layout(local_size_x = ...) in;` above this"));
            [1; 3]
        })
    }

    /// Puts it in the tree. One of the compatibility profile goes among the shader's own globals.
    pub(super) fn register_builtin(&mut self, row: &Row, variable: Variable) -> Id<Variable> {
        let id = self.tree.variables.push(variable);
        if variable.builtin.is_some() {
            self.tree.builtins.push(id);
        } else if variable.storage != Storage::Const {
            let declaration = Stmt { kind: StmtKind::Declare(id, None), span: variable.span };
            self.tree.globals.push(self.tree.stmts.push(declaration));
        }
        if let Form::Unsized(_, most) = row.form {
            self.await_sizes(id, Some(most(self.limits).max(1)));
        }
        if self.is_native() && self.tree.decorations_of(&variable).rate == Rate::PerVertex {
            self.await_vertex_count(variable.storage, id);
        }
        id
    }

    fn builtin_type(&mut self, form: Form, span: Span) -> Type {
        match form {
            Form::Plain(ty) => ty,
            // A device's limit may be 0, but no array is empty.
            Form::Array(element, length_for) => {
                self.tree.types.array(element, length_for(self.limits).max(1))
            }
            Form::Unsized(element, _) => self.tree.types.array_of(element, Length::Unsized),
            Form::Struct(definition) => self.builtin_struct(definition, span),
            Form::Structs(definition, count) => {
                let element = self.builtin_struct(definition, span);
                self.tree.types.array(element, count)
            }
        }
    }

    fn builtin_struct(&mut self, definition: &BuiltinStruct, span: Span) -> Type {
        let name = self.tree.names.intern(definition.name);
        if let Some(&(_, known)) = self.builtin_structs.iter().find(|(made, _)| *made == name) {
            return known;
        }
        let mut fields = Vec::new();
        for &(ty, text) in definition.fields {
            fields.push(Field::new(self.tree.names.intern(text), span, ty, Some(Precision::High)));
        }
        let ty = self.add_struct(Struct { name, span, fields });
        self.builtin_structs.push((name, ty));
        ty
    }

    /// Declares the built-in structs that the shader names, since the parser must know a type ahead.
    pub(super) fn declare_builtin_structs(&mut self) {
        for token in self.tokens.iter().filter(|token| token.is(TokenKind::Identifier)) {
            if let Some(&Row { role: Role::TypeName, form, needs, .. }) =
                words::variable(token.name())
                && self.has(needs)
            {
                let ty = self.builtin_type(form, token.span);
                self.scopes.bind(token.name(), Symbol::Struct(ty));
            }
        }
    }

    /// The built-in variable that `id` is, whole.
    pub(super) fn as_builtin_variable(&self, id: Id<Expr>) -> Option<BuiltinVariable> {
        match self.tree.exprs[id].kind {
            ExprKind::Variable(variable) => self.tree.variables[variable].builtin,
            _ => None,
        }
    }

    pub(super) fn finish_builtins(&mut self) {
        self.add_position();
        self.finish_implicit_sizes();
        self.check_distance_count();
        if self.is_native() {
            self.widen_texture_coordinates();
        }
        // A built-in output is never declared, so the pragma reaches it wherever that stands.
        for &id in &self.tree.builtins {
            let variable = &mut self.tree.variables[id];
            variable.invariant_by_pragma =
                self.invariant_all && variable.storage == Storage::Output;
        }
    }

    fn check_distance_count(&mut self) {
        let mut total = 0;
        let mut last_span = Span::default();
        for builtin in [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance] {
            let Some(id) = self.tree.builtin(builtin) else { continue };
            let variable = &self.tree.variables[id];
            // Declaring `gl_PerVertex` again does not put a member to use.
            if variable.used || !self.is_native() {
                total += self.tree.types.part_count(variable.ty);
                last_span = variable.span;
            }
        }
        let most = self.limits.max_combined_clip_and_cull_distances;
        if total > most {
            let message = format!("there are {total} clip and cull distances, but room for {most}");
            self.error(Code::BUILTIN_REDECLARATION, last_span, message);
        }
    }

    /// Stages may give `gl_TexCoord` different lengths, so each gets them all.
    fn widen_texture_coordinates(&mut self) {
        const NAME: Name = words::known("gl_TexCoord");
        let Some(&Row { form: Form::Unsized(element, most), .. }) = words::variable(NAME) else {
            return;
        };
        for storage in [Storage::Input, Storage::Output] {
            let Some(&id) = self.per_vertex.get(&(storage, NAME)) else { continue };
            let variable = self.tree.variables[id];
            let mut ty = self.tree.types.array(element, most(self.limits));
            if self.tree.decorations_of(&variable).rate == Rate::PerVertex {
                let vertices = self.tree.types.part_count(variable.ty);
                ty = self.array_type(ty, vertices);
            }
            self.tree.variables[id].ty = ty;
        }
    }
}
