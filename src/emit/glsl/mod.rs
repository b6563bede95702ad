//! ESSL and desktop GLSL, printed from the IR.
//!
//! Nothing of the page's text reaches the output but names, and those go through [`Naming`]. Every
//! struct is declared at global scope, and no name hides another. Expressions are nested again
//! wherever the [`schedule`] shows that the order of evaluation cannot tell.

mod builtins;
mod constants;
mod dialect;
mod expressions;
mod globals;
mod helpers;
mod loops;
mod moves;
mod names;
mod reserved;
mod schedule;
mod statements;
mod types;

use self::dialect::Feature;
pub use self::dialect::GlslVersion;
pub(crate) use self::dialect::{DRAW_ID_UNIFORM, Dialect};
use self::helpers::Helper;
pub use self::names::Naming;
use self::names::{Names, Symbol};
use self::schedule::Schedule;
use super::{Refusal, budget};
use crate::ir::{Function, Jump, Module, Op, Value};
use crate::lang::limits::{
    ALL_PRIVATE_BYTES, CALL_DEPTH, PRIVATE_VARIABLE_BYTES, SOURCE_BYTES, TREE_DEPTH,
};
use crate::lang::{Direction, Type};
use crate::source::{Id, Map, Name};

const DEEPEST_INDENT: usize = 16;

/// What a function, a statement and the operators that are printed around a value add to its depth.
const DEPTH_MARGIN: usize = 32;

pub(crate) struct Printed {
    pub text: String,
    /// Whether the text is near enough to one of ESSL's own limits that it may be past it.
    pub may_pass_a_limit: bool,
}

pub(crate) fn emit(ir: &Module<'_>, dialect: Dialect, naming: &Naming) -> Result<Printed, Refusal> {
    let mut printer = Printer {
        ir,
        dialect,
        schedule: Schedule::of(ir),
        names: Names::new(ir, dialect, naming),
        out: String::with_capacity(256 + ir.instructions.len() * 12),
        bytes_aside: 0,
        depth: 0,
        chained: 0,
        deepest: 0,
        declared_bytes: 0,
        compound_bytes: 0,
        helpers: Map::default(),
        extensions: Vec::new(),
        structs: String::new(),
        constants: String::new(),
        refusal: None,
    };
    printer.declare_globals();
    ir.call_order.iter().for_each(|&id| printer.function(id));
    budget::check(printer.out.len() + printer.bytes_aside)?;
    let header = printer.header();
    let text = [&*header, &printer.structs, &printer.constants, &printer.out].concat();
    let may_pass_a_limit = printer.may_pass_a_limit(text.len());
    printer.refusal.map_or(Ok(Printed { text, may_pass_a_limit }), Err)
}

struct Printer<'a> {
    ir: &'a Module<'a>,
    dialect: Dialect,
    schedule: Schedule,
    names: Names<'a>,
    out: String,
    /// How much has been printed that is not in `out`.
    bytes_aside: usize,
    depth: usize,
    /// How many `else if`s and `switch`es the text is inside. They nest without being indented.
    chained: usize,
    /// The most that those two have come to.
    deepest: usize,
    /// The size of all the variables that have been declared, and of the arrays and structs alone.
    declared_bytes: u64,
    compound_bytes: u64,
    /// What the text so far needs to have before it.
    extensions: Vec<&'static str>,
    structs: String,
    /// Constants and helpers. They precede the globals, whose names may hide built-in functions.
    constants: String,
    helpers: Map<Helper, Symbol>,
    /// The first thing that the dialect lacks. Printing goes on, and the text is thrown away.
    refusal: Option<Refusal>,
}

impl Printer<'_> {
    /// Inlined, a literal is stored directly, with no call to copy it.
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn number(&mut self, number: impl itoa::Integer) {
        self.put(itoa::Buffer::new().format(number));
    }

    /// Starts a line.
    #[inline]
    fn line(&mut self, text: &str) {
        (0..self.depth.min(DEEPEST_INDENT)).for_each(|_| self.put("    "));
        self.put(text);
    }

    /// The text that `print` gives, apart from the output.
    fn aside(&mut self, print: impl FnOnce(&mut Self)) -> String {
        let outer = std::mem::take(&mut self.out);
        self.bytes_aside += outer.len();
        print(self);
        self.bytes_aside = self.bytes_aside - outer.len() + self.out.len();
        std::mem::replace(&mut self.out, outer)
    }

    /// Whether the text will be refused, so that whatever repeats or recurses should stop.
    #[inline]
    fn is_full(&self) -> bool {
        budget::check(self.out.len() + self.bytes_aside).is_err()
    }

    fn may_pass_a_limit(&self, bytes: usize) -> bool {
        // A statement and its braces are a level each.
        let depth = 2 * self.deepest + self.schedule.tallest + DEPTH_MARGIN;
        bytes > SOURCE_BYTES
            || self.declared_bytes > ALL_PRIVATE_BYTES
            || depth > TREE_DEPTH.into()
            || self.compound_bytes > PRIVATE_VARIABLE_BYTES
            || self.ir.has_calls_deeper_than(CALL_DEPTH)
            || !self.helpers.is_empty()
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth + self.chained);
        print(self);
        self.depth -= 1;
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (at, item) in items.into_iter().enumerate() {
            if self.is_full() {
                return;
            } else if at > 0 {
                self.put(", ");
            }
            print(self, item);
        }
    }

    /// Notes that desktop GLSL needs a version, or an extension, for something.
    fn need(&mut self, feature: Feature) {
        match self.dialect.provides(feature) {
            Ok(extension) => extension.into_iter().for_each(|it| self.enable(it)),
            Err(lack) => self.refuse(lack),
        }
    }

    fn enable(&mut self, extension: &'static str) {
        if !self.extensions.contains(&extension) {
            self.extensions.push(extension);
        }
    }

    fn refuse(&mut self, message: String) {
        self.refusal.get_or_insert(Refusal::Unsupported { message, span: None });
    }

    fn header(&mut self) -> String {
        let mut header = self.dialect.version_line();
        header.reserve(128);
        let enabled = self.ir.extensions.iter();
        let enabled = enabled.filter_map(|extension| self.dialect.extension_name(extension));
        for name in enabled.chain(self.extensions.iter().copied()) {
            header.extend(["#extension ", name, " : require\n"]);
        }
        if let Some(precision) = self.dialect.default_precision() {
            for ty in ["float", "int"] {
                header.extend(["precision ", precision.keyword(), " ", ty, ";\n"]);
            }
        }
        header
    }

    fn function(&mut self, id: Id<Function>) {
        let Function { result, precision, body, .. } = self.ir.functions[id];
        self.names.start_function();
        self.put("\n");
        self.typed(result, precision);
        self.array_size(result);
        self.put(" ");
        self.names.write_function(&mut self.out, id);
        self.put("(");
        self.separated(self.ir.parameters(body), |printer, &it| printer.parameter(it));
        self.put(") {\n");
        self.depth += 1;
        self.statements(self.ir.code(body), statements::Exits::of_function());
        // A compiler wants to see a `return`, even one that cannot be reached.
        let last = self.ir.code(body).last().map(|&it| self.ir[it].op);
        if result != Type::VOID && last != Some(Op::Jump(Jump::Return)) {
            self.unreachable_return(result);
        }
        self.depth -= 1;
        self.put("}\n");
    }

    fn unreachable_return(&mut self, ty: Type) {
        // The zero of an array or struct may be long.
        if ty.is_compound() {
            let symbol = self.names.local(Name::EMPTY);
            self.line("");
            self.declare(symbol, ty, None);
            self.put(";\n");
            self.line("return ");
            self.names.write(&mut self.out, symbol);
        } else {
            self.line("return ");
            self.spelled(ty, &[]);
        }
        self.put(";\n");
    }

    fn parameter(&mut self, parameter: Value) {
        self.put(match self.ir[parameter].op {
            Op::Parameter(_, Direction::Out) => "out ",
            Op::Parameter(_, Direction::InOut) => "inout ",
            _ => "",
        });
        self.declaration(parameter);
    }
}
