//! The built-in variables that a shader may declare again: the distances, to give them a size
//! (`WEBGL_clip_cull_distance`), and `gl_FragDepth`, to make a promise (`EXT_conservative_depth`).

use super::scope::Symbol;
use super::{Checker, Declaration, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::BuiltinVariable::{ClipDistance, CullDistance, FragDepth};
use crate::lang::variables::Role;
use crate::lang::{Feature, Type, words};
use crate::source::Id;
use crate::tree::{Storage, Variable};

impl Checker<'_> {
    /// Takes the declaration of `named` as that of a built-in variable, if it may be one.
    pub(super) fn redeclare_builtin(
        &mut self,
        declaration: &Declaration,
        named: Named,
        ty: Type,
    ) -> Option<Id<Variable>> {
        let row = words::variable(named.name).filter(|row| self.has(row.needs))?;
        let builtin = match row.role {
            Role::Varying(builtin @ (ClipDistance | CullDistance)) => builtin,
            Role::Output(FragDepth) if self.has(Feature::DepthLayouts) => FragDepth,
            _ => return None,
        };
        let id = self.tree.builtin(builtin).unwrap_or_else(|| self.add_builtin(row, named));
        let original = self.tree.variables[id];
        if self.scopes.find_here(named.name).is_some() {
            self.redeclared(named, Some(original.span));
        } else if let Some(report) = self.fault_in_redeclaration(&original, declaration, named, ty)
        {
            self.report(report);
        } else if ty != Type::ERROR {
            let variable = &mut self.tree.variables[id];
            variable.ty = ty;
            variable.span = named.span;
            variable.invariant |= declaration.variable.invariant;
        }

        // Even a wrong declaration counts as one, so that no other error follows from it.
        self.distances.note_redeclaration(builtin);
        if builtin == FragDepth
            && let Some(depth) = self.layout(declaration.layout).depth
        {
            self.tree.depth_layout = depth.value;
        }
        self.scopes.bind(named.name, Symbol::Variable(id));
        Some(id)
    }

    fn fault_in_redeclaration(
        &self,
        original: &Variable,
        declaration: &Declaration,
        named: Named,
        ty: Type,
    ) -> Option<Report> {
        let error = |message| Report::error(Code::BUILTIN_REDECLARATION, named.span, message);
        let name = self.text(named.name);
        if original.used && self.tree.types.is_array(original.ty) {
            let report = error("this comes too late".to_owned());
            return Some(report.related(original.span, "it is used here, before it has its size"));
        }
        let keeps_storage = declaration.variable.storage == original.storage;
        if ty != Type::ERROR && !(keeps_storage && self.is_within(ty, original.ty)) {
            let direction = if original.storage == Storage::Input { "in" } else { "out" };
            let widest = self.spell(original.ty);
            return Some(error(format!("`{name}` must stay within `{direction} {widest}`")));
        }
        if declaration.says_how_to_interpolate || self.layout(declaration.layout).location.is_some()
        {
            return Some(error(format!("`{name}` takes no interpolation and no location")));
        }
        None
    }

    /// Whether `ty` is `original`, or a shorter array of the same element.
    fn is_within(&self, ty: Type, original: Type) -> bool {
        match (self.tree.types.as_array(ty), self.tree.types.as_array(original)) {
            (Some((element, length)), Some((wanted, most))) => element == wanted && length <= most,
            _ => ty == original,
        }
    }
}
