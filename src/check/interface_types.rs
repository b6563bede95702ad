//! The types that inputs and outputs may have (ESSL 1.00, sections 4.3.3 and 4.3.5; ESSL 3.00,
//! sections 4.3.4 and 4.3.6).

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Interpolation, Type};
use crate::tree::{Role, Variable};

impl Checker<'_> {
    pub(super) fn check_interface_type(&mut self, variable: &Variable) {
        let Some(role) = self.tree.role(variable) else { return };
        if variable.ty == Type::ERROR {
            return;
        }
        if let Some(fault) = self.fault_in_interface_type(role, variable.ty) {
            let message = format!("{} cannot {fault}", role.described());
            self.error(Code::INTERFACE_TYPE, variable.span, message);
        } else if role == Role::Varying
            && self.tree.types.contents(variable.ty).has_integer
            && variable.interpolation != Interpolation::Flat
            && !variable.is_partly_unseen
        {
            let message = "integers cannot be interpolated";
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
    fn fault_in_interface_type(&self, role: Role, ty: Type) -> Option<String> {
        let types = &self.tree.types;
        let contents = types.contents(ty);
        let element = types.without_array(ty);
        let is_array = element != ty;
        let is_struct = element.is_compound();
        let fault = if is_struct && !self.may_be_struct(role) {
            "be a struct"
        } else if is_array && role == Role::Attribute {
            "be an array"
        } else if contents.has_bool {
            "hold a `bool`"
        } else if contents.has_integer && !self.has(Feature::IntegerInterface) {
            &format!("hold integers in {}", self.tree.version)
        } else if contents.has_matrix && role == Role::FragmentOutput {
            "be a matrix"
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
