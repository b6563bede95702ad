//! ESSL and desktop GLSL, printed from the IR.
//!
//! The [passes for these languages](crate::passes::for_glsl) have left only what the text can
//! state, and their [`Schedule`] says which values nest in one expression. Nothing of the source's
//! text reaches the output but names, and those go through [`Naming`]. Every struct is declared at
//! global scope, and no name hides another.
//!
//! The text has a header, structs, constants and helpers, globals, and functions, in that order.
//! The printer writes the last two, and sets each of the others aside when it is first needed.

mod builtin_variables;
mod builtins;
mod constants;
mod dialect;
mod expressions;
mod extent;
mod functions;
mod globals;
mod header;
mod hidden;
mod languages;
mod layouts;
mod loops;
mod names;
mod naming;
pub(crate) mod needs;
mod offer;
mod port_blocks;
mod ports;
mod reserved;
mod resources;
mod statements;
mod types;

pub(crate) use self::builtin_variables::DRAW_ID_UNIFORM;
pub(crate) use self::dialect::Dialect;
use self::extent::Extent;
pub(crate) use self::hidden::HiddenFunctions;
pub use self::languages::{EsslVersion, GlslVersion};
pub(crate) use self::languages::{Language, TextFeature};
use self::names::{Names, Symbol};
pub use self::naming::Naming;
pub(crate) use self::offer::Offer;
use self::port_blocks::Member;
use super::{Refusal, budget};
use crate::ir::{Module, Value};
use crate::lang::Memory;
use crate::passes::for_glsl::Schedule;
use crate::source::Map;

/// Deeper code is indented no further, or the text could grow with the square of the source.
const DEEPEST_INDENT: usize = 16;

/// A guess at the size of the text, so that it seldom has to move as it grows.
const BYTES_PER_INSTRUCTION: usize = 12;
const BYTES_AT_LEAST: usize = 256;

pub(crate) struct Printed {
    pub text: String,
    /// Whether the text is near enough to one of ESSL's own limits that it may be past it.
    pub may_pass_a_limit: bool,
}

pub(crate) fn emit(
    ir: &Module<'_>,
    schedule: &Schedule,
    dialect: Dialect,
    naming: &Naming,
) -> Result<Printed, Refusal> {
    let needed = needs::extensions(ir, &dialect)?;
    let mut printer = Printer {
        ir,
        schedule,
        dialect,
        names: Names::new(ir, dialect, naming),
        members: Map::default(),
        parameter_memory: resources::memory_of_parameters(ir),
        out: String::with_capacity(BYTES_AT_LEAST + ir.instructions.len() * BYTES_PER_INSTRUCTION),
        extensions: Vec::new(),
        structs: String::new(),
        constants_and_helpers: String::new(),
        bytes_aside: 0,
        indent: 0,
        unindented_levels: 0,
        extent: Extent::default(),
        lack: None,
    };
    printer.declare_globals();
    printer.define_functions();

    budget::check(printer.bytes_printed())?;
    if let Some(message) = printer.lack {
        return Err(Refusal::Unsupported { message, span: None });
    }
    let mut text = printer.header(&needed);
    text.extend([&*printer.structs, &printer.constants_and_helpers, &printer.out]);
    let may_pass_a_limit = printer.extent.may_pass_a_limit(ir, schedule, text.len());
    Ok(Printed { text, may_pass_a_limit })
}

struct Printer<'a> {
    ir: &'a Module<'a>,
    schedule: &'a Schedule,
    dialect: Dialect,
    names: Names<'a>,
    /// By their variables.
    members: Map<Value, Member>,
    parameter_memory: Map<Value, Memory>,
    /// The globals and functions.
    out: String,

    /// The extensions that the printer has found the text to need.
    extensions: Vec<&'static str>,
    structs: String,
    /// They precede the globals, whose names may hide built-in functions.
    constants_and_helpers: String,
    /// The length of those two strings.
    bytes_aside: usize,

    indent: usize,
    /// How many `else if`s and `switch`es the text is inside. They nest without being indented.
    unindented_levels: usize,
    extent: Extent,
    /// Says the first thing that the language lacks. Printing goes on, and the text is thrown away.
    lack: Option<String>,
}

/// Where a definition goes that is found to be needed in the middle of something else.
#[derive(Clone, Copy)]
enum Aside {
    Structs,
    ConstantsAndHelpers,
}

impl Printer<'_> {
    /// Inlined, a literal is stored directly, with no call to copy it.
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    #[inline]
    fn symbol(&mut self, symbol: Symbol) {
        self.out.push_str(self.names.text(symbol));
    }

    fn number(&mut self, number: impl itoa::Integer) {
        self.put(itoa::Buffer::new().format(number));
    }

    #[inline]
    fn start_line(&mut self) {
        for _ in 0..self.indent.min(DEEPEST_INDENT) {
            self.put("    ");
        }
    }

    fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 1;
        self.extent.note_depth(self.indent + self.unindented_levels);
        print(self);
        self.indent -= 1;
    }

    #[inline]
    fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                if self.is_full() {
                    return;
                }
                self.put(", ");
            }
            print(self, item);
        }
    }

    /// Moves what `print` prints to an earlier section of the text.
    fn aside(&mut self, section: Aside, print: impl FnOnce(&mut Self)) {
        let start = self.out.len();
        let indent = std::mem::take(&mut self.indent);
        print(self);
        self.indent = indent;

        let definition = &self.out[start..];
        match section {
            Aside::Structs => self.structs += definition,
            Aside::ConstantsAndHelpers => self.constants_and_helpers += definition,
        }
        self.bytes_aside += definition.len();
        self.out.truncate(start);
    }

    #[inline]
    fn bytes_printed(&self) -> usize {
        self.out.len() + self.bytes_aside
    }

    /// Whether the text will be refused, so that whatever repeats or recurses should stop.
    #[inline]
    fn is_full(&self) -> bool {
        budget::check(self.bytes_printed()).is_err()
    }
}
