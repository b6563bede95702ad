//! The built-in variables that a shader may declare again: to give an array a size, to make a
//! promise about the depth, to move the window's origin, or to say how a colour is interpolated
//! (GLSL 4.60, sections 4.4.1.3, 4.4.2.4, 4.5.1 and 7.1).

use super::layout_words::{Choice, Part};
use super::scope::Symbol;
use super::{Checker, Declaration, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::BuiltinVariable::{FragCoord, FragDepth, PointSize, Position};
use crate::lang::variables::{Form, Role, Row};
use crate::lang::{DepthLayout, Feature, FragCoordLayout, Length, Type};
use crate::source::Id;
use crate::tree::{self, Storage, Variable};

/// Why a built-in variable may be declared again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Size,
    Depth,
    Origin,
    Interpolation,
    /// For a program of separate stages, in a version with no `gl_PerVertex`.
    Mention,
}

impl Checker<'_> {
    fn purpose(&self, row: &Row) -> Option<Purpose> {
        let (purpose, needs) = match (row.role, row.form) {
            (_, Form::Unsized(..)) => (Purpose::Size, Feature::Core),
            (Role::Output(FragDepth), _) => (Purpose::Depth, Feature::DepthLayouts),
            (Role::Input(FragCoord), _) => (Purpose::Origin, Feature::CoordinateLayouts),
            (Role::Output(Position | PointSize), _) => {
                (Purpose::Mention, Feature::VaryingLocations)
            }
            (Role::FixedInput, _) if !self.tree.stage.facts().follows_rasterizer => return None,
            (Role::FixedInput | Role::FixedOutput | Role::FixedVarying, _) => {
                (Purpose::Interpolation, Feature::InterpolationQualifiers)
            }
            _ => return None,
        };
        self.has(needs).then_some(purpose)
    }

    /// Takes the declaration of `named` as that of a built-in variable, if it may be one.
    pub(super) fn redeclare_builtin(
        &mut self,
        declaration: &Declaration,
        named: Named,
        ty: Type,
    ) -> Option<Id<Variable>> {
        let row = self.variable_row(named.name)?;
        let purpose = self.purpose(row)?;
        let id = self.builtin_variable(row, named)?;
        let original = self.tree.variables[id];
        let is_again = self.scopes.find_here(named.name).is_some();
        // The desktop lets a promise be repeated, and an array be declared until it has a size.
        let may_repeat = self.has(Feature::ImplicitSizes)
            && (matches!(purpose, Purpose::Depth | Purpose::Origin)
                || self.is_unsized(original.ty))
            && !(row.is_per_vertex && self.tree.modes.redeclares_vertex_outputs);
        if is_again && !may_repeat {
            self.redeclared(named, Some(original.span));
        } else if original.used && !is_again && self.must_precede_use(purpose) {
            let report =
                Report::error(Code::BUILTIN_REDECLARATION, named.span, "this comes too late");
            self.report(report.related(original.span, "it is used here, before this declaration"));
        } else if self.require_same_kind(row, purpose, &original, declaration, named)
            && self.require_builtin_type(row, ty, named)
        {
            self.update_builtin(id, declaration, named, ty);
        }

        // Even a wrong declaration counts as one, so that no other error follows from it.
        if self.is_unsized(self.tree.variables[id].ty)
            && !self.is_unsized(ty)
            && let Form::Unsized(element, most) = row.form
        {
            self.tree.variables[id].ty = self.tree.types.array(element, most(self.limits).max(1));
        }
        self.take_promises(purpose, declaration, named, is_again);
        self.scopes.bind(named.name, Symbol::Variable(id));
        Some(id)
    }

    fn must_precede_use(&self, purpose: Purpose) -> bool {
        match purpose {
            Purpose::Size => !self.has(Feature::ImplicitSizes),
            Purpose::Interpolation => false,
            Purpose::Depth | Purpose::Origin | Purpose::Mention => self.is_native(),
        }
    }

    /// It keeps its storage, and takes only the qualifiers that it is declared again for.
    fn require_same_kind(
        &mut self,
        row: &Row,
        purpose: Purpose,
        original: &Variable,
        declaration: &Declaration,
        named: Named,
    ) -> bool {
        let takes_interpolation =
            purpose == Purpose::Interpolation || self.is_native() && purpose == Purpose::Size;
        let fault = if declaration.variable.storage != original.storage {
            let direction = if original.storage == Storage::Input { "in" } else { "out" };
            format!("`{}` must stay `{direction}`", row.name)
        } else if declaration.says_how_to_interpolate && !takes_interpolation
            || self.setting(declaration.layout, Part::LOCATION).is_some()
        {
            format!("`{}` takes no interpolation and no location", row.name)
        } else {
            return true;
        };
        self.error(Code::BUILTIN_REDECLARATION, named.span, fault);
        false
    }

    /// Says whether `ty` is the row's type, or for an array that takes a size, one that fits.
    pub(super) fn require_builtin_type(&mut self, row: &Row, ty: Type, named: Named) -> bool {
        let (fits, widest) = match row.form {
            _ if ty == Type::ERROR => return false,
            Form::Unsized(wanted, most) => {
                let most = most(self.limits).max(1);
                let array = self.tree.types.as_array(ty);
                let fits = array.is_some_and(|(element, count)| element == wanted && count <= most);
                (fits, format!("{}[{most}]", self.spell(wanted)))
            }
            Form::Plain(wanted) => (ty == wanted, self.spell(wanted)),
            _ => return false,
        };
        if !fits {
            let message = format!("`{}` must stay within `{widest}`", row.name);
            self.error(Code::BUILTIN_REDECLARATION, named.span, message);
        }
        fits
    }

    fn update_builtin(
        &mut self,
        id: Id<Variable>,
        declaration: &Declaration,
        named: Named,
        ty: Type,
    ) {
        if let Some((_, length @ Length::Fixed(_))) = self.tree.types.as_declared_array(ty) {
            self.check_covers_subscripts(id, length, named.span);
        }
        let Variable { invariant, interpolation, sampling, .. } = declaration.variable;
        let mut variable = self.tree.variables[id];
        variable.invariant |= invariant;
        if self.is_native() && self.tree.role(&variable) == Some(tree::Role::Varying) {
            self.apply_output_layout(declaration.layout, &mut variable);
            let states_smooth = self.tree.decorations_of(&declaration.variable).states_smooth;
            self.decorate(&mut variable, |decorations| decorations.states_smooth = states_smooth);
        }
        self.tree.variables[id] =
            Variable { ty, span: named.span, interpolation, sampling, ..variable };
    }

    fn take_promises(
        &mut self,
        purpose: Purpose,
        declaration: &Declaration,
        named: Named,
        is_again: bool,
    ) {
        let layout = declaration.layout;
        if purpose == Purpose::Origin {
            let stated = FragCoordLayout {
                origin_upper_left: self.setting(layout, Part::ORIGIN).is_some(),
                pixel_center_integer: self.setting(layout, Part::PIXEL_CENTER).is_some(),
            };
            self.set_mode(|modes| &mut modes.frag_coord, stated, named.span);
        }
        if purpose == Purpose::Depth {
            let promise = match self.choice(layout, Part::DEPTH) {
                Some(Choice::Depth(promise)) => promise,
                _ => DepthLayout::Any,
            };
            if std::mem::replace(&mut self.tree.depth_layout, promise) != promise && is_again {
                self.error(Code::LAYOUT, named.span, "an earlier declaration says otherwise");
            }
        }
    }
}
