//! Random, well-typed shaders that end and whose every result is defined.
//!
//! All the arithmetic is exact, so two correct translations give the very same pixels. Some numbers
//! are `mediump` or `lowp`, but the language has every operation on them done at `highp`, and most
//! would overflow at less.

mod compute;

use fastrand::Rng;

pub use self::compute::{COMPUTE_WORDS, compute_shader};
use super::shader::ESSL_300;

const PRECISIONS: &str = "
    const int BIG = 100003; const float FAR = 131072.0, ODD = 4097.0;
    const ivec3 BIGS = ivec3(70001, 5, -90001);
    int wide(int n) { return n; }
    float scaled(float x) { return x * 32768.0; }
    mediump int small(int n) { return n & 63; }
    mediump float few(int n) { return float(n & 63); }
    lowp int tiny(int n) { return n & 7; }";

/// Expressions of type `int`, with `@I` for a narrow `int`, `@F` for a narrow `float` and `@C` for a
/// condition.
const WIDENINGS: [&str; 16] = [
    "(@I * BIG)",
    "(BIG / (@I + 1))",
    "wide(@I)",
    "(wide(@I) << 17)",
    "(~wide(@I) * 40000)",
    "(@C ? @I : BIG)",
    "(@C ? BIG : @I + 1)",
    "max(@I, BIG)",
    "(ivec3(@I, BIG, @I) * 3).y",
    "(BIGS[@I & 1] + @I)",
    "int(@F * FAR)",
    "int(scaled(-@F))",
    "int(@F + ODD)",
    "int(@F * 64.0 < ODD - 1536.0)",
    "int(dot(vec2(@F, FAR), vec2(2, 1)))",
    "int(scaled(float(@C) * 3.0))",
];

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Int,
    Vector,
    Array,
    Struct,
}

use Type::*;

const TYPES: [Type; 7] = [Int, Int, Int, Int, Vector, Array, Struct];

impl Type {
    fn name(self) -> &'static str {
        ["int", "ivec3", "int[3]", "S"][self as usize]
    }
}

struct Function {
    result: Type,
    /// Each with its qualifier.
    parameters: Vec<(&'static str, Type)>,
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: u32,
    can_break: bool,
    can_continue: bool,
}

struct Generator {
    rng: Rng,
    is_compute: bool,
    /// The variables in scope, and whether each may be written.
    scope: Vec<(String, Type, bool)>,
    functions: Vec<Function>,
    /// `None` in `main`.
    result: Option<Type>,
    names: u32,
    /// Keeps the work of a run in bounds.
    calls_left: u32,
}

/// A fragment shader in ESSL 3.00.
pub fn shader(seed: u64) -> String {
    let mut text = format!(
        "{ESSL_300}struct S {{ int a; ivec3 v; int list[3]; }};
        uniform int one; out vec4 color; int hash;
        {PRECISIONS}
        void note(int n) {{
            hash = hash * 31 + n;
            color = vec4((ivec4(hash) >> ivec4(0, 8, 16, 24)) & 255) / 255.0;
        }}\n"
    );
    let mut generator = Generator::new(seed, false);
    text += &generator.globals_and_functions();
    format!("{text}void main() {{\nnote(0);\n{}\n}}\n", generator.main_body())
}

impl Generator {
    fn new(seed: u64, is_compute: bool) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            is_compute,
            scope: Vec::new(),
            functions: Vec::new(),
            result: None,
            names: 0,
            calls_left: 0,
        }
    }

    fn globals_and_functions(&mut self) -> String {
        let mut text = String::new();
        for ty in [Int, Int, Vector, Array, Struct] {
            let value = if ty == Int && self.rng.bool() { " = 7" } else { "" };
            text += &format!("{} {}{value};\n", ty.name(), self.declare(ty, true));
        }
        for _ in 0..self.rng.u32(..5) {
            text += &self.function();
        }
        text
    }

    fn main_body(&mut self) -> String {
        (self.result, self.calls_left) = (None, 5);
        let body = self.statements(Nesting::default(), 3..8);
        let last: String = (0..3).map(|_| format!("note({});", self.place(Int, false))).collect();
        body + &last
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn declare(&mut self, ty: Type, is_writable: bool) -> String {
        self.names += 1;
        self.scope.push((format!("v{}", self.names), ty, is_writable));
        format!("v{}", self.names)
    }

    fn function(&mut self) -> String {
        let (outer, result, count) = (self.scope.len(), self.pick(&TYPES), self.rng.u32(..4));
        let parameter = |_| (self.pick(&["in", "in", "out", "inout"]), self.pick(&TYPES));
        let parameters: Vec<_> = (0..count).map(parameter).collect();
        let declared = |&(qualifier, ty): &(&str, Type)| {
            format!("{qualifier} {} {}", ty.name(), self.declare(ty, true))
        };
        let list = parameters.iter().map(declared).collect::<Vec<_>>().join(", ");
        (self.result, self.calls_left) = (Some(result), 2);
        let (body, value) = (self.statements(Nesting::default(), 0..4), self.value(result, 2));
        self.scope.truncate(outer);
        self.functions.push(Function { result, parameters });
        format!(
            "{} f{}({list}) {{\n{body}return {value};\n}}\n",
            result.name(),
            self.functions.len()
        )
    }

    /// Leaves what they declare in scope.
    fn statements(&mut self, nesting: Nesting, count: std::ops::Range<u32>) -> String {
        (0..self.rng.u32(count)).map(|_| self.statement(nesting) + "\n").collect()
    }

    fn block(&mut self, nesting: Nesting) -> String {
        let outer = self.scope.len();
        let body = self.statements(Nesting { depth: nesting.depth + 1, ..nesting }, 1..4);
        let exit = if self.rng.u32(..4) == 0 { self.exit(nesting) } else { String::new() };
        self.scope.truncate(outer);
        format!("{{\n{body}{exit}}}")
    }

    fn exit(&mut self, nesting: Nesting) -> String {
        match (self.rng.u32(..12), self.result) {
            (0..5, _) if nesting.can_break => "break;".into(),
            (5..9, _) if nesting.can_continue => "continue;".into(),
            (11, _) if !self.is_compute && self.rng.u32(..4) == 0 => "discard;".into(),
            (_, Some(ty)) => format!("return {};", self.value(ty, 1)),
            (_, None) => "return;".into(),
        }
    }

    fn statement(&mut self, nesting: Nesting) -> String {
        let ty = self.pick(&TYPES);
        match self.rng.u32(..if nesting.depth < 3 { 16 } else { 10 }) {
            0 => format!("{} {};", ty.name(), self.declare(ty, true)),
            1 | 2 => {
                let value = self.value(ty, 2);
                format!("{} {} = {value};", ty.name(), self.declare(ty, true))
            }
            5 => format!("{} = {};", self.place(Int, true), self.narrow_int(2)),
            3 | 4 => format!("{} = {};", self.place(ty, true), self.value(ty, 2)),
            6 => format!("{} += {};", self.place(Int, true), self.value(Int, 2)),
            7 => format!("{}.zx = {}.xy;", self.place(Vector, true), self.value(Vector, 1)),
            8 => format!("note({});", self.value(Int, 3)),
            9 => format!("if ({}) {}", self.condition(2), self.exit(nesting)),
            10 => format!("if ({}) {}", self.condition(2), self.block(nesting)),
            11 | 12 => {
                format!(
                    "if ({}) {} else {}",
                    self.condition(2),
                    self.block(nesting),
                    self.block(nesting)
                )
            }
            13 => self.switch(nesting),
            _ => self.repeat(nesting),
        }
    }

    fn switch(&mut self, nesting: Nesting) -> String {
        let inner = Nesting { can_break: true, ..nesting };
        let mut labels = ["case 0:", "case 1:", "case 2: case 3:", "default:"];
        self.rng.shuffle(&mut labels);
        let (selector, count) = (self.value(Int, 1), self.rng.usize(1..=4));
        let case = |label| {
            format!("{label} {} {}\n", self.block(inner), self.pick(&["break;", "break;", ""]))
        };
        format!(
            "switch ({selector} & 3) {{\n{}}}",
            labels[..count].iter().map(case).collect::<String>()
        )
    }

    fn repeat(&mut self, nesting: Nesting) -> String {
        let bound =
            if self.rng.bool() { "3".into() } else { format!("({} & 3)", self.value(Int, 0)) };
        let i = self.declare(Int, false);
        let body = self.block(Nesting { can_break: true, can_continue: true, ..nesting });
        self.scope.pop();
        match self.rng.u32(..5) {
            0 => format!("{{ int {i} = 0; while ({i}++ < {bound}) {body} }}"),
            1 => format!("{{ int {i} = 0; do {body} while (++{i} < {bound}); }}"),
            2 => format!("for (int {i} = 0; {i} < {bound}; {i}++, {}) {body}", self.value(Int, 1)),
            _ => format!("for (int {i} = 0; {i} < {bound}; {i}++) {body}"),
        }
    }

    /// A variable, or a part of one. There is a global of each type.
    fn place(&mut self, wanted: Type, for_writing: bool) -> String {
        // A computed index may be one too high, for the clamp.
        let index = match self.rng.u32(..8) {
            0 => format!("{} & 3 * one", self.value(Int, 0)),
            other => (other % 3).to_string(),
        };
        loop {
            // Recent variables are the likelier.
            let at = self.rng.usize(..self.scope.len()).max(self.rng.usize(..self.scope.len()));
            let (name, ty, is_writable) = self.scope[at].clone();
            return match (ty, wanted) {
                _ if for_writing && !is_writable => continue,
                _ if ty == wanted => name,
                (Vector | Array, Int) => format!("{name}[{index}]"),
                (Struct, Int) => format!("{name}.{}", self.pick(&["a", "v.y", "list[1]"])),
                (Struct, Vector) => format!("{name}.v"),
                (Struct, Array) => format!("{name}.list"),
                _ => continue,
            };
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let (below, ty) = (depth.saturating_sub(1), self.pick(&TYPES));
        match self.rng.u32(..if depth == 0 { 4 } else { 8 }) {
            0 => format!(
                "{} {} {}",
                self.value(ty, below),
                self.pick(&["==", "!="]),
                self.value(ty, below)
            ),
            1 => format!("{} < {}", self.value(Int, below), self.value(Int, below)),
            2..5 => format!("({} & 1) == 0", self.value(Int, below)),
            5 => format!("!({})", self.condition(below)),
            _ => format!(
                "({} {} {})",
                self.condition(below),
                self.pick(&["&&", "||", "^^"]),
                self.condition(below)
            ),
        }
    }

    fn value(&mut self, ty: Type, depth: u32) -> String {
        let (below, choice) =
            (depth.saturating_sub(1), self.rng.u32(..if depth == 0 { 4 } else { 17 }));
        let is_compute = self.is_compute;
        let mut list = |types: &[Type]| {
            types.iter().map(|&ty| self.value(ty, below)).collect::<Vec<_>>().join(", ")
        };
        match (choice, ty) {
            (0, Int) => self.pick(&["0", "1", "2", "5", "(-1)", "one"]).into(),
            (1 | 12 | 13, Int) if is_compute => self.effect(below),
            (1, Int) => self.pick(&["int(gl_FragCoord.x)", "int(gl_FragCoord.y)"]).into(),
            (0..4, _) => self.place(ty, false),
            (4..7, _) => self.call(ty, below),
            (7, Int | Vector) => {
                format!(
                    "({} ? {} : {})",
                    self.condition(below),
                    self.value(ty, below),
                    self.value(ty, below)
                )
            }
            (8, Int) => format!("{}++", self.place(Int, true)),
            (9, Int) => format!("({} / (({} & 7) + 1))", list(&[Int]), list(&[Int])),
            (10, Int) => format!("{}.{}", list(&[Vector]), self.pick(&["x", "y", "z"])),
            (14.., Int) => self.widening(below),
            (8, Vector) => format!("{}.{}", list(&[Vector]), self.pick(&["zyx", "xxy", "xyz"])),
            (9, Vector) => format!("ivec3({}.yz, {})", list(&[Vector]), list(&[Int])),
            (10 | 11, Vector) => format!("ivec3({})", list(&[Int; 3])),
            (_, Int | Vector) => {
                let (left, right) = (list(&[ty]), list(&[ty]));
                format!("({left} {} {right})", self.pick(&["+", "-", "*", "^", "&", "|"]))
            }
            (_, Array) => format!("int[]({})", list(&[Int; 3])),
            (_, Struct) => format!("S({})", list(&[Int, Vector, Array])),
        }
    }

    fn narrow_int(&mut self, depth: u32) -> String {
        format!("{}({})", self.pick(&["small", "small", "tiny"]), self.value(Int, depth))
    }

    fn widening(&mut self, depth: u32) -> String {
        let mut pieces = self.pick(&WIDENINGS).split('@');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            text += &match &piece[..1] {
                "I" => self.narrow_int(depth),
                "F" => format!("few({})", self.value(Int, depth)),
                _ => format!("({})", self.condition(depth)),
            };
            text += &piece[1..];
        }
        text
    }

    fn call(&mut self, result: Type, depth: u32) -> String {
        let fitting = (0..self.functions.len()).filter(|&at| self.functions[at].result == result);
        let chosen = self.rng.choice(fitting.collect::<Vec<_>>()).filter(|_| self.calls_left > 0);
        let Some(at) = chosen else { return self.place(result, false) };
        self.calls_left -= 1;
        let parameters = self.functions[at].parameters.clone();
        let argument = |(qualifier, ty)| match qualifier {
            "in" => self.value(ty, depth),
            _ => self.place(ty, true),
        };
        let arguments: Vec<_> = parameters.into_iter().map(argument).collect();
        format!("f{}({})", at + 1, arguments.join(", "))
    }
}
