//! Functions that the text needs and the IR lacks. Each is defined once, before the globals.

use super::Printer;
use super::names::Symbol;
use crate::ir::Value;
use crate::lang::Type;
use crate::source::Name;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Helper {
    /// Calls a built-in function whose name a global will hide. `offset` is a constant
    /// argument, with its position.
    Forward { name: String, result: Type, parameters: Vec<Type>, offset: Option<(usize, Value)> },
    /// `(out to, from)`: copies a struct part by part.
    Copy(Type),
    /// `(out to)`: fills a struct with zeros.
    Clear(Type),
}

impl Printer<'_> {
    /// Prints the name of a helper.
    pub(super) fn helper(&mut self, helper: Helper) {
        let known = self.helpers.get(&helper).copied();
        let symbol = known.unwrap_or_else(|| {
            let symbol = self.names.global(Name::EMPTY);
            let depth = std::mem::replace(&mut self.depth, 1);
            let definition = self.aside(|printer| printer.define_helper(symbol, &helper));
            self.depth = depth;
            self.constants += &definition;
            self.helpers.insert(helper, symbol);
            symbol
        });
        self.names.write(&mut self.out, symbol);
    }

    fn define_helper(&mut self, symbol: Symbol, helper: &Helper) {
        match *helper {
            Helper::Forward { ref name, result, ref parameters, offset } => {
                let mut arguments = self.signature(symbol, result, "", parameters);
                if let Some((at, constant)) = offset {
                    arguments.insert(at, self.aside(|printer| printer.constant(constant)));
                }
                self.line(&format!("return {name}({});\n", arguments.join(", ")));
            }
            Helper::Copy(ty) => {
                let names = self.signature(symbol, Type::VOID, "out ", &[ty, ty]);
                self.copy_fields(ty, &names[0], Some(&names[1]));
            }
            Helper::Clear(ty) => {
                let names = self.signature(symbol, Type::VOID, "out ", &[ty]);
                self.copy_fields(ty, &names[0], None);
            }
        }
        self.put("}\n");
    }

    /// Prints up to the body, and gives the parameters' names. `direction` is the first one's.
    fn signature(
        &mut self,
        symbol: Symbol,
        result: Type,
        direction: &str,
        parameters: &[Type],
    ) -> Vec<String> {
        let mut names = Vec::new();
        self.declare(symbol, result, None);
        self.put("(");
        self.put(direction);
        for &ty in parameters {
            let parameter = self.names.local(Name::EMPTY);
            self.put(if names.is_empty() { "" } else { ", " });
            self.declare(parameter, ty, self.dialect.default_precision());
            names.push(self.aside(|printer| printer.names.write(&mut printer.out, parameter)));
        }
        self.put(") {\n");
        names
    }
}
