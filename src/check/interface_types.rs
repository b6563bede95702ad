//! The types that inputs and outputs may have (ESSL 1.00, sections 4.3.3 and 4.3.5; ESSL 3.00,
//! sections 4.3.4 and 4.3.6).

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Interpolation, Rate, Type};
use crate::tree::{Role, Storage, Variable};

impl Checker<'_> {
    pub(super) fn check_interface_type(&mut self, variable: &Variable) {
        let Some(role) = self.tree.role(variable) else { return };
        if variable.ty == Type::ERROR {
            return;
        }
        let decorations = self.tree.decorations_of(variable);
        let contents = self.tree.types.contents(variable.ty);
        // ESSL limits the nesting only of varyings outside blocks (ESSL 3.20, section 4.3.6).
        let may_nest = self.has(Feature::NestedVaryings)
            || decorations.member_of.is_some()
            || self.has(Feature::VertexArrays) && variable.storage == Storage::Input;
        let ty = match decorations.rate {
            Rate::PerVertex => self.tree.types.part(variable.ty, 0),
            Rate::Own | Rate::PerPatch => variable.ty,
        };
        let must_be_flat =
            self.has(Feature::FlatIntegerOutputs) || self.tree.stage.facts().follows_rasterizer;
        if let Some(fault) = self.fault_in_interface_type(role, ty, may_nest) {
            let message = format!("{} cannot {fault}", role.described());
            self.error(Code::INTERFACE_TYPE, variable.span, message);
        } else if role == Role::Varying
            && must_be_flat
            && (contents.has_integer || contents.has_double)
            && variable.interpolation != Interpolation::Flat
            && !variable.is_partly_unseen
        {
            let what = if contents.has_integer { "integers" } else { "doubles" };
            let message = format!("{what} cannot be interpolated");
            let report = Report::error(Code::INTERFACE_TYPE, variable.span, message);
            self.report(report.help("put `flat` first in the declaration"));
        }
    }

    /// The same for a declaration with no name, as in `in struct S { ... };`. There Chromium
    /// overlooks a struct, but for an array of them as a vertex input.
    pub(super) fn check_nameless_interface_type(&mut self, variable: &Variable) {
        let Some(role) = self.tree.role(variable) else { return };
        let types = &self.tree.types;
        let is_struct = types.without_array(variable.ty).is_compound();
        let is_attribute_array = role == Role::Attribute && types.is_array(variable.ty);
        if is_struct && !self.may_be_struct(role) && !is_attribute_array {
            self.tolerate(variable.span, &format!("{} cannot be a struct", role.described()));
        } else {
            self.check_interface_type(variable);
        }
    }

    fn may_be_struct(&self, role: Role) -> bool {
        role == Role::Varying && self.has(Feature::StructVaryings)
    }

    /// The first rule that `ty` breaks, as the end of "a varying cannot ...".
    fn fault_in_interface_type(&self, role: Role, ty: Type, may_nest: bool) -> Option<String> {
        let types = &self.tree.types;
        let contents = types.contents(ty);
        let element = types.without_array(ty);
        let is_array = element != ty;
        let is_struct = element.is_compound();
        let fault = if is_struct && !self.may_be_struct(role) {
            "be a struct"
        } else if is_array && role == Role::Attribute && !self.has(Feature::AttributeArrays) {
            "be an array"
        } else if contents.has_bool {
            "hold a `bool`"
        } else if contents.has_integer && !self.has(Feature::IntegerInterface) {
            &format!("hold integers in {}", self.tree.version)
        } else if contents.has_matrix && role == Role::FragmentOutput {
            "be a matrix"
        } else if contents.has_double && role == Role::FragmentOutput {
            "hold a `double`"
        } else if contents.has_double
            && role == Role::Attribute
            && !self.has(Feature::DoubleAttributes)
        {
            "hold a `double` before GLSL 4.10, without `GL_ARB_vertex_attrib_64bit`"
        } else if may_nest {
            return None;
        } else if types.lengths(ty).count() > 1 {
            "be an array of arrays"
        } else if is_struct && is_array {
            "be an array of structs"
        } else if is_struct && contents.has_array {
            "be a struct that holds an array"
        } else if contents.struct_depth > 1 {
            "be a struct that holds a struct"
        } else {
            return None;
        };
        Some(fault.to_owned())
    }
}
