//! Types, declarations, and the definitions of structs.

use super::{Aside, Printer, Symbol, TextFeature};
use crate::ir::Value;
use crate::lang::{Field, Length, Precision, Type};
use crate::source::Name;

/// The one built-in struct that every language has.
pub(super) const DEPTH_RANGE: &str = "gl_DepthRangeParameters";

impl<'a> Printer<'a> {
    /// The name of a type, or for an array that of its elements.
    pub(super) fn type_name(&mut self, ty: Type) {
        let mut element = self.ir.types.without_array(ty);
        if element == Type::EXTERNAL_SAMPLER && !self.dialect.has(TextFeature::EsslExtensions) {
            element = Type::SAMPLER_2D;
        }
        match element.keyword() {
            Some(keyword) => self.put(keyword),
            None => self.struct_name(element),
        }
    }

    #[inline(never)]
    fn struct_name(&mut self, ty: Type) {
        if let Some(name) = self.builtin_struct_name(ty) {
            self.put(name);
        } else if !self.is_full() {
            let symbol = self.define_struct(ty, Name::EMPTY);
            self.symbol(symbol);
        }
    }

    /// `None` for a struct that the text must define.
    fn builtin_struct_name(&self, ty: Type) -> Option<&'a str> {
        let name = self.ir.name(self.ir.types.as_struct(ty)?.name);
        let is_in_profile = self.dialect.is_compatibility() && name.starts_with("gl_");
        (name == DEPTH_RANGE || is_in_profile).then_some(name)
    }

    /// `[size]` for each of a type's arrays.
    #[inline]
    pub(super) fn array_size(&mut self, ty: Type) {
        if ty.is_compound() {
            self.ir.types.lengths(ty).for_each(|length| self.length(length));
        }
    }

    pub(super) fn length(&mut self, length: Length) {
        self.put("[");
        if let Length::Fixed(count) = length {
            self.number(count);
        }
        self.put("]");
    }

    /// The name of a type, after its precision unless that is the default.
    #[inline]
    pub(super) fn qualified_type(&mut self, ty: Type, precision: Option<Precision>) {
        if let Some(stated) = self.stated_precision(ty, precision) {
            self.put(stated.keyword());
            self.put(" ");
        }
        self.type_name(ty);
    }

    #[inline]
    fn stated_precision(&self, ty: Type, precision: Option<Precision>) -> Option<Precision> {
        let default = self.dialect.default_precision?;
        let element = self.ir.types.without_array(ty);
        let precision = precision.unwrap_or(default);
        // The header gives a default to floats and integers only.
        if element.is_opaque() {
            return Some(precision.max(self.dialect.least_sampler_precision));
        }
        (precision < default && element.takes_precision()).then_some(precision)
    }

    /// `type name[size]`, for a variable or a field.
    fn declarator(&mut self, symbol: Symbol, ty: Type, precision: Option<Precision>) {
        self.qualified_type(ty, precision);
        self.put(" ");
        self.symbol(symbol);
        self.array_size(ty);
    }

    #[inline]
    pub(super) fn declare(&mut self, symbol: Symbol, ty: Type, precision: Option<Precision>) {
        self.extent.note_variable(&self.ir.types, ty);
        self.declarator(symbol, ty, precision);
    }

    /// Declares a variable of the current function, which from here on stands for `value`.
    pub(super) fn declare_local(&mut self, value: Value) {
        let held = &self.ir[value];
        let symbol = self.names.local(self.ir.name_of(value));
        self.declare(symbol, held.ty, held.precision);
        self.names.bind(value, symbol);
    }

    pub(super) fn declare_field(&mut self, field: &Field) {
        let symbol = self.names.spelling(field.name);
        self.declarator(symbol, field.ty, field.precision);
        self.put(";\n");
    }

    pub(super) fn field_name(&mut self, owner: Type, position: u32) {
        let name = self.ir.types.fields(owner)[position as usize].name;
        if self.builtin_struct_name(owner).is_some() {
            self.put(self.ir.name(name));
        } else {
            let symbol = self.names.spelling(name);
            self.symbol(symbol);
        }
    }

    /// Defines a struct, unless that has been done. One with no name is called after `variable`.
    pub(super) fn define_struct(&mut self, ty: Type, variable: Name) -> Symbol {
        if let Some(known) = self.names.of_struct(ty) {
            return known;
        }
        let symbol = self.names.name_struct(ty, variable);
        self.aside(Aside::Structs, |printer| {
            printer.put("struct ");
            printer.symbol(symbol);
            printer.put(" {\n");
            for field in printer.ir.types.fields(ty) {
                printer.put("    ");
                printer.declare_field(field);
            }
            printer.put("};\n");
        });
        symbol
    }
}
