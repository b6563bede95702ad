//! The IR as text, for people. Values are numbered in the order they appear.

use std::fmt::{self, Display, Write};

use super::{Block, Class, Control, ControlKind, Function, Global, Module, Op, Port, Value, Wire};
use crate::interface::Binding;
use crate::lang::{Bits, Builtin, Direction, Interpolation, Precision, Sampling, Type};
use crate::source::{Id, Map, Name};

const INDENT: usize = 4;

impl Display for Module<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printer = Printer { module: self, out, numbers: Map::default(), indent: 0 };
        for (_, global) in self.declared_globals() {
            printer.global(global)?;
        }
        self.call_order.iter().try_for_each(|&function| printer.function(function))
    }
}

struct Printer<'a, W> {
    module: &'a Module<'a>,
    out: W,
    numbers: Map<Value, usize>,
    indent: usize,
}

impl<W: Write> Printer<'_, W> {
    fn global(&mut self, global: Global) -> fmt::Result {
        self.definition(global.place)?;
        match global.class {
            Class::Private => write!(self.out, " = private"),
            Class::Input(port) => self.port("input", port),
            Class::Output(port) => self.port("output", port),
            Class::Uniform { offset, binding } => self.uniform(global.place, offset, binding),
            Class::Block { binding } => write!(self.out, " = block binding({})", binding.number),
            Class::PushConstant(parameter) => {
                write!(self.out, " = push_constant offset({})", parameter.offset())
            }
            Class::Shared => write!(self.out, " = shared"),
            Class::Buffer { binding } => write!(self.out, " = buffer binding({})", binding.number),
            Class::Counter { offset, binding } => {
                write!(self.out, " = counter binding({}) offset({offset})", binding.number)
            }
        }?;
        self.values(" ", global.initial.as_slice(), Self::value)?;
        writeln!(self.out)
    }

    fn uniform(&mut self, place: Value, offset: u32, binding: Binding) -> fmt::Result {
        let contents = self.module.types.contents(self.module[place].ty);
        write!(self.out, " = uniform")?;
        if contents.scalars > 0 {
            write!(self.out, " offset({offset})")?;
        }
        if contents.opaques > 0 {
            write!(self.out, " binding({})", binding.number)?;
        }
        Ok(())
    }

    fn port(&mut self, direction: &str, port: Port) -> fmt::Result {
        write!(self.out, " = {direction}")?;
        match port.wire {
            Wire::Builtin(builtin) => write!(self.out, " builtin({builtin:?})"),
            Wire::Location { location, component: 0, blend_index: 0 } => {
                write!(self.out, " location({location})")
            }
            Wire::Location { location, component, blend_index } => {
                write!(self.out, " location({location}, {component}) index({blend_index})")
            }
            Wire::Packed(_) => write!(self.out, " by_field"),
        }?;
        let words = [
            (port.interpolation == Interpolation::Flat, " flat"),
            (port.interpolation == Interpolation::NoPerspective, " noperspective"),
            (port.sampling == Sampling::Centroid, " centroid"),
            (port.sampling == Sampling::Sample, " sample"),
            (port.invariant, " invariant"),
        ];
        for (applies, word) in words {
            if applies {
                self.out.write_str(word)?;
            }
        }
        Ok(())
    }

    fn function(&mut self, id: Id<Function>) -> fmt::Result {
        let Function { name, result, precision, body, export, .. } = self.module.functions[id];
        let keyword = if id == self.module.entry { "entry" } else { "function" };
        write!(self.out, "\n{keyword} {}(", self.module.name(name))?;
        self.values("", self.module.parameters(body), Self::definition)?;
        write!(self.out, ")")?;
        if result != Type::VOID {
            self.typed(result, precision)?;
        }
        if let Some(export) = export {
            write!(self.out, " export({})", self.module.name(export))?;
        }
        self.block(body)?;
        writeln!(self.out)
    }

    fn block(&mut self, block: Id<Block>) -> fmt::Result {
        writeln!(self.out, " {{")?;
        self.indent += INDENT;
        for &id in self.module.code(block) {
            write!(self.out, "{:1$}", "", self.indent)?;
            self.instruction(id)?;
            writeln!(self.out)?;
        }
        self.indent -= INDENT;
        write!(self.out, "{:1$}}}", "", self.indent)
    }

    fn instruction(&mut self, id: Value) -> fmt::Result {
        let module = self.module;
        if let Some(control) = module.as_control(id) {
            return self.control(id, control);
        }
        if module[id].ty != Type::VOID {
            self.definition(id)?;
            write!(self.out, " = ")?;
        }
        let word = match module[id].op {
            Op::Local(_) => "local".into(),
            Op::Unary(op) => snake_case(op),
            Op::Binary(op) => snake_case(op),
            Op::Builtin(Builtin::Texture(texture)) => {
                let projective = if texture.projective { "_projective" } else { "" };
                let offset = if texture.offset { "_offset" } else { "" };
                format!("texture_{}{projective}{offset}", snake_case(texture.level))
            }
            Op::Builtin(function) => snake_case(function),
            Op::Swizzle(swizzle) => format!("swizzle.{swizzle}"),
            Op::Insert(swizzle) => format!("insert.{swizzle}"),
            Op::Call(callee) => format!("call {}", module.name(module.functions[callee].name)),
            Op::Jump(jump) => snake_case(jump),
            op => snake_case(op),
        };
        self.out.write_str(&word)?;
        self.values(" ", module.arguments(id), Self::value)
    }

    fn control(&mut self, id: Value, control: Control) -> fmt::Result {
        let module = self.module;
        if !control.results.is_empty() {
            self.values("", &module.values[control.results], Self::definition)?;
            write!(self.out, " = ")?;
        }
        self.out.write_str(match control.kind {
            ControlKind::If => "if",
            ControlKind::Loop { unroll: false } => "loop",
            ControlKind::Loop { unroll: true } => "loop unroll",
            ControlKind::Switch => "switch",
        })?;
        self.values(" ", module.arguments(id), Self::value)?;
        for (at, block) in control.blocks().enumerate() {
            match (control.kind, module.blocks[block].label, at) {
                (ControlKind::Switch, Some(label), _) => {
                    write!(self.out, " case {}", label.as_i32())
                }
                (ControlKind::Switch, None, _) => write!(self.out, " default"),
                (_, _, 0) => Ok(()),
                (ControlKind::If, ..) => write!(self.out, " else"),
                _ => write!(self.out, " continuing"),
            }?;
            self.values(" as ", module.parameters(block), Self::definition)?;
            self.block(block)?;
        }
        Ok(())
    }

    /// Writes nothing, not even `before`, if there are no values.
    fn values(
        &mut self,
        before: &str,
        values: &[Value],
        write_one: fn(&mut Self, Value) -> fmt::Result,
    ) -> fmt::Result {
        for (at, &id) in values.iter().enumerate() {
            self.out.write_str(if at == 0 { before } else { ", " })?;
            write_one(self, id)?;
        }
        Ok(())
    }

    fn definition(&mut self, id: Value) -> fmt::Result {
        match self.module[id].op {
            Op::Parameter(_, Direction::Out) => write!(self.out, "out ")?,
            Op::Parameter(_, Direction::InOut) => write!(self.out, "inout ")?,
            _ => {}
        }
        self.value(id)?;
        self.typed(self.module[id].ty, self.module[id].precision)
    }

    fn typed(&mut self, ty: Type, precision: Option<Precision>) -> fmt::Result {
        write!(self.out, ": ")?;
        if let Some(precision) = precision.filter(|&precision| precision != Precision::High) {
            write!(self.out, "{} ", precision.keyword())?;
        }
        write!(self.out, "{}", self.module.types.display(ty, |name| self.module.name(name)))
    }

    fn value(&mut self, id: Value) -> fmt::Result {
        let module = self.module;
        let name = match module[id].op {
            Op::Constant(_) => {
                return self.constant(module[id].ty, module.scalars(id).unwrap_or_default());
            }
            Op::Zero => return write!(self.out, "zero"),
            _ => module.name_of(id),
        };
        let next = self.numbers.len();
        let number = self.numbers.entry(id).or_insert(next);
        match name {
            Name::EMPTY => write!(self.out, "%{number}"),
            _ => write!(self.out, "%{}.{number}", module.name(name)),
        }
    }

    fn constant(&mut self, ty: Type, scalars: &[Bits]) -> fmt::Result {
        /// A constant is spelled out at each use, so a long one is cut short.
        const MOST_SCALARS: usize = 64;
        let types = &self.module.types;
        match ty.scalar().filter(|_| ty.is_scalar()) {
            Some(scalar) => write!(self.out, "{}", scalars[0].display(scalar)),
            None if types.contents(ty).scalars as usize > MOST_SCALARS => write!(self.out, "(...)"),
            None => {
                for at in 0..types.part_count(ty) {
                    self.out.write_str(if at == 0 { "(" } else { ", " })?;
                    let (part_type, part_scalars) = types.constant_part(ty, scalars, at);
                    self.constant(part_type, part_scalars)?;
                }
                write!(self.out, ")")
            }
        }
    }
}

/// The name of an enum's variant, as in `less_equal`.
fn snake_case(variant: impl fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}
