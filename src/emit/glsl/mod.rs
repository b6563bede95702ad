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
mod loops;
mod moves;
mod names;
mod reserved;
mod schedule;
mod statements;
mod types;

pub(crate) use self::dialect::Dialect;
use self::dialect::Feature;
pub use self::dialect::GlslVersion;
use self::names::Names;
pub use self::names::Naming;
use self::schedule::Schedule;
use super::Refusal;
use crate::ir::{Function, Jump, Module, Op, TooLarge, Value};
use crate::lang::Type;
use crate::lang::limits::OUTPUT_BYTES;
use crate::source::Id;
use crate::tree::Direction;

const DEEPEST_INDENT: usize = 16;

pub(crate) fn emit(ir: &Module<'_>, dialect: Dialect, naming: &Naming) -> Result<String, Refusal> {
    let mut printer = Printer {
        ir,
        dialect,
        schedule: Schedule::of(ir),
        names: Names::new(ir, dialect, naming),
        out: String::with_capacity(256 + ir.instructions.len() * 12),
        bytes_aside: 0,
        depth: 0,
        extensions: Vec::new(),
        structs: String::new(),
        constants: String::new(),
        refusal: None,
    };
    printer.declare_globals();
    let globals = printer.out.len();
    ir.call_order.iter().for_each(|&id| printer.function(id));
    TooLarge::check("bytes of text", printer.out.len() + printer.bytes_aside, OUTPUT_BYTES)?;
    let header = printer.header();
    let (globals, functions) = printer.out.split_at(globals);
    let text = [&header, &printer.structs, globals, &printer.constants, functions].concat();
    printer.refusal.map_or(Ok(text), Err)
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
    /// What the text so far needs to have before it.
    extensions: Vec<&'static str>,
    structs: String,
    constants: String,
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
        self.out.len() + self.bytes_aside > OUTPUT_BYTES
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
        let enabled = self.ir.source.extensions.iter().filter(|&it| self.dialect.keeps(it));
        for name in enabled.map(|it| it.directive_names()[0]).chain(self.extensions.iter().copied())
        {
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
            self.line("return ");
            self.spelled(result, &[]);
            self.put(";\n");
        }
        self.depth -= 1;
        self.put("}\n");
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
