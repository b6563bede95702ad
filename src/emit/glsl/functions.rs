//! The definitions of functions.

use super::{Aside, Printer, Symbol};
use crate::ir::{Function, Jump, Op, Value};
use crate::lang::{Direction, HAS_NATIVE_SPECS, Type};
use crate::source::{Id, Name};

impl Printer<'_> {
    pub(super) fn define_functions(&mut self) {
        for &id in &self.ir.call_order {
            if !self.schedule.is_helper(id) {
                self.names.start_function();
                self.put("\n");
                self.define_function(id);
            }
        }
    }

    pub(super) fn function_name(&mut self, id: Id<Function>) {
        if id == self.ir.entry {
            return self.put("main");
        }
        let known = self.names.of_function(id);
        let symbol = known.unwrap_or_else(|| self.define_helper(id));
        self.symbol(symbol);
    }

    /// Only a helper has no name before its first call.
    #[cold]
    fn define_helper(&mut self, id: Id<Function>) -> Symbol {
        let symbol = self.names.name_helper(id);
        self.aside(Aside::ConstantsAndHelpers, |printer| printer.define_function(id));
        symbol
    }

    fn define_function(&mut self, id: Id<Function>) {
        let ir = self.ir;
        let Function { result, precision, body, .. } = ir.functions[id];
        self.qualified_type(result, precision);
        self.array_size(result);
        self.put(" ");
        self.function_name(id);
        self.put("(");
        self.comma_separated(ir.parameters(body), |printer, &value| printer.parameter(value));
        self.put(") {\n");
        self.indented(|printer| {
            let code = ir.code(body);
            printer.statements(code, Jump::Return);
            let returns = code.last().is_some_and(|&last| ir[last].op == Op::Jump(Jump::Return));
            if result != Type::VOID && !returns {
                printer.unreachable_return(result);
            }
        });
        self.put("}\n");
    }

    fn parameter(&mut self, parameter: Value) {
        match self.ir[parameter].op {
            Op::Parameter(_, Direction::Out) => self.put("out "),
            Op::Parameter(_, Direction::InOut) => self.put("inout "),
            _ => {}
        }
        if HAS_NATIVE_SPECS && let Some(&memory) = self.parameter_memory.get(&parameter) {
            self.memory_qualifiers(memory);
        }
        self.declare_local(parameter);
    }

    /// A compiler wants to see a `return` even after a `discard`, where the IR can have nothing.
    fn unreachable_return(&mut self, ty: Type) {
        self.start_line();
        if ty.is_compound() {
            // The zero of an array or struct may be long.
            let symbol = self.names.local(Name::EMPTY);
            self.declare(symbol, ty, None);
            self.put(";\n");
            self.start_line();
            self.put("return ");
            self.symbol(symbol);
        } else {
            self.put("return ");
            self.spell_constant(ty, &[]);
        }
        self.put(";\n");
    }
}
