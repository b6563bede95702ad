//! Types, declarations, and the definitions of structs.

use super::Printer;
use super::names::Symbol;
use crate::ir::{Op, Value};
use crate::lang::{Field, Length, Precision, Type};
use crate::source::Name;

impl Printer<'_> {
    /// The name of a type, or for an array that of its elements.
    pub(super) fn type_name(&mut self, ty: Type) {
        let element = self.ir.types.without_array(ty);
        match element.keyword() {
            _ if self.is_full() => {}
            Some(_) if element == Type::EXTERNAL_SAMPLER && self.dialect.desktop.is_some() => {
                self.put("sampler2D");
            }
            Some(keyword) => self.put(keyword),
            None if self.is_builtin_struct(element) => self.put("gl_DepthRangeParameters"),
            None => {
                let symbol = self.define_struct(element, Name::EMPTY);
                self.names.write(&mut self.out, symbol);
            }
        }
    }

    fn is_builtin_struct(&self, ty: Type) -> bool {
        self.ir.types.as_struct(ty).is_some_and(|it| self.ir.name(it.name).starts_with("gl_"))
    }

    pub(super) fn array_size(&mut self, ty: Type) {
        if let Some((_, Length::Fixed(length))) = self.ir.types.as_declared_array(ty) {
            self.put("[");
            self.number(length);
            self.put("]");
        }
    }

    /// The name of a type, after its precision unless that is the default.
    pub(super) fn typed(&mut self, ty: Type, precision: Option<Precision>) {
        let element = self.ir.types.without_array(ty);
        if let (Some(default), Some(precision)) = (self.dialect.default_precision(), precision)
            && element.takes_precision()
            && (precision < default || element.is_sampler())
        {
            let is_sampler = element.is_sampler();
            let least = if is_sampler { self.dialect.least_sampler_precision } else { precision };
            self.put(precision.max(least).keyword());
            self.put(" ");
        }
        self.type_name(ty);
    }

    pub(super) fn declare(&mut self, symbol: Symbol, ty: Type, precision: Option<Precision>) {
        let contents = self.ir.types.contents(ty);
        let words = u64::from(contents.scalars) + u64::from(contents.samplers);
        let bytes = words * size_of::<u32>() as u64;
        self.declared_bytes += bytes;
        self.compound_bytes += if ty.is_compound() { bytes } else { 0 };
        self.typed(ty, precision);
        self.put(" ");
        self.names.write(&mut self.out, symbol);
        self.array_size(ty);
    }

    /// Declares a variable of the current function for a value.
    pub(super) fn declaration(&mut self, value: Value) {
        let symbol = self.names.local(match self.ir[value].op {
            Op::Local(name) | Op::Parameter(name, _) | Op::Phi(name) => name,
            _ => Name::EMPTY,
        });
        self.declare(symbol, self.ir[value].ty, self.ir[value].precision);
        self.names.bind(value, symbol);
    }

    pub(super) fn field_name(&mut self, owner: Type, at: u32) {
        let name = self.ir.types.fields(owner)[at as usize].name;
        match self.is_builtin_struct(owner) {
            true => self.put(self.ir.name(name)),
            false => self.names.write_name(&mut self.out, name),
        }
    }

    pub(super) fn field(&mut self, field: &Field) {
        self.typed(field.ty, field.precision);
        self.put(" ");
        self.names.write_name(&mut self.out, field.name);
        self.array_size(field.ty);
        self.put(";\n");
    }

    /// Defines a struct, unless that has been done. One with no name is called after `variable`.
    pub(super) fn define_struct(&mut self, ty: Type, variable: Name) -> Symbol {
        if let Some(known) = self.names.of_struct(ty) {
            return known;
        }
        let symbol = match self.ir.types.as_struct(ty).map_or(Name::EMPTY, |it| it.name) {
            Name::EMPTY if variable != Name::EMPTY => Symbol::type_of(variable),
            name => self.names.structure(name),
        };
        self.names.structs[ty.index()] = Some(symbol);
        let definition = self.aside(|printer| {
            printer.put("struct ");
            printer.names.write(&mut printer.out, symbol);
            printer.put(" {\n");
            for field in printer.ir.types.fields(ty) {
                printer.put("    ");
                printer.field(field);
            }
            printer.put("};\n");
        });
        self.structs += &definition;
        symbol
    }
}
