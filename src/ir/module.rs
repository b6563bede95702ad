//! One shader's IR, and the questions that passes and back ends ask of it.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use super::constants::Constants;
use super::{Block, Class, Control, ControlKind, Feedback, Global, Instruction, Jump, Op, Value};
use crate::interface::Binding;
use crate::lang::{Precision, Type, Types};
use crate::source::{Arena, Id, List, Lists, Name};
use crate::tree::Tree;

#[derive(Debug)]
pub(crate) struct Module<'a> {
    /// For the names, and the facts about the whole shader. No code is read from it.
    pub source: &'a Tree,
    pub types: Cow<'a, Types>,
    /// The names that passes have made up. Their ids follow those of the source.
    made_names: Vec<String>,

    pub instructions: Arena<Instruction>,
    pub values: Lists<Value>,
    pub blocks: Arena<Block>,
    pub controls: Arena<Control>,
    pub globals: Arena<Global>,
    pub functions: Arena<Function>,
    pub(super) constants: Constants,

    /// The globals that exist, in the order to declare them.
    pub declared: Vec<Id<Global>>,
    /// The functions that exist, each after all that it calls.
    pub call_order: Vec<Id<Function>>,
    pub entry: Id<Function>,
    pub feedback: Vec<Feedback>,
    /// Where the buffer is that holds the numbers of the uniforms outside blocks.
    pub default_block: Binding,
    /// GL links by name, so the whole interface stays declared. And ESSL 1.00 has arrays only as
    /// variables, so none is made a value.
    pub is_for_gl: bool,
    /// Whether float arithmetic may be done here instead of on the device.
    pub(super) folds_floats: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub name: Name,
    pub result: Type,
    pub precision: Option<Precision>,
    /// Its parameters are the function's.
    pub body: Id<Block>,
    /// The name that other modules call it by, if it is kept. No pass changes such a signature.
    pub export: Option<Name>,
}

/// A valid shader needs more of something than can be translated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge {
    pub what: &'static str,
    pub most: usize,
}

impl TooLarge {
    pub fn check(what: &'static str, count: usize, most: usize) -> Result<(), Self> {
        if count > most { Err(Self { what, most }) } else { Ok(()) }
    }
}

impl<'a> Module<'a> {
    /// An empty module, with room for so many `instructions`.
    pub fn new(source: &'a Tree, instructions: usize) -> Self {
        let globals = source.globals.len() + source.builtins.len() + 4;
        Self {
            source,
            types: Cow::Borrowed(&source.types),
            made_names: Vec::new(),
            instructions: Arena::with_capacity(instructions),
            values: Lists::with_capacity(instructions * 3),
            blocks: Arena::with_capacity(instructions / 8),
            controls: Arena::with_capacity(instructions / 32),
            globals: Arena::with_capacity(globals),
            functions: Arena::with_capacity(source.functions.len()),
            constants: Constants::with_capacity((instructions / 4).min(112)),
            declared: Vec::with_capacity(globals),
            call_order: Vec::with_capacity(source.functions.len()),
            entry: Id::new(0),
            feedback: Vec::new(),
            default_block: Binding::default(),
            is_for_gl: false,
            folds_floats: true,
        }
    }

    pub fn name(&self, name: Name) -> &str {
        match name.index().checked_sub(self.source.names.len()) {
            Some(made) => &self.made_names[made],
            None => &self.source.names[name],
        }
    }

    pub fn name_count(&self) -> usize {
        self.source.names.len() + self.made_names.len()
    }

    /// Whether a variable of this type may be replaced by values.
    pub fn can_be_value(&self, ty: Type) -> bool {
        !(self.is_for_gl && self.types.contents(ty).has_array)
    }

    pub fn make_name(&mut self, text: String) -> Name {
        self.made_names.push(text);
        Name((self.source.names.len() + self.made_names.len() - 1) as u32)
    }

    /// Makes an instruction that stands in no block yet.
    #[inline]
    pub fn add(
        &mut self,
        op: Op,
        ty: Type,
        precision: Option<Precision>,
        arguments: &[Value],
    ) -> Value {
        let arguments = self.values.push(arguments.iter().copied());
        self.instructions.push(Instruction { op, ty, precision, arguments })
    }

    /// Declares a global, and gives its place.
    pub fn add_global(
        &mut self,
        name: Name,
        ty: Type,
        precision: Option<Precision>,
        class: Class,
    ) -> Value {
        let place = self.add(Op::Global(Id::new(self.globals.len())), ty, precision, &[]);
        self.declared.push(self.globals.push(Global {
            name,
            place,
            class,
            initial: None,
            variable: None,
        }));
        place
    }

    pub fn declared_globals(&self) -> impl Iterator<Item = (Id<Global>, Global)> + Clone {
        self.declared.iter().map(|&id| (id, self.globals[id]))
    }

    #[inline]
    pub fn arguments(&self, id: Value) -> &[Value] {
        &self.values[self[id].arguments]
    }

    /// The first `N` arguments.
    #[inline]
    pub fn operands<const N: usize>(&self, id: Value) -> [Value; N] {
        let arguments = self.arguments(id);
        std::array::from_fn(|at| arguments[at])
    }

    #[inline]
    pub fn code(&self, block: Id<Block>) -> &[Value] {
        &self.values[self.blocks[block].code]
    }

    pub fn parameters(&self, block: Id<Block>) -> &[Value] {
        &self.values[self.blocks[block].parameters]
    }

    /// One item of a list, for loops that change the module as they go.
    #[inline]
    pub fn item(&self, list: List<Value>, at: usize) -> Value {
        self.values[list][at]
    }

    #[inline]
    pub fn as_control(&self, id: Value) -> Option<Control> {
        match self[id].op {
            Op::Control(control) => Some(self.controls[control]),
            _ => None,
        }
    }

    /// The jump of a block that does nothing else, with its instruction.
    pub fn only_jump(&self, block: Id<Block>) -> Option<(Jump, Value)> {
        let &[id] = self.code(block) else { return None };
        let Op::Jump(jump) = self[id].op else { return None };
        Some((jump, id))
    }

    /// Whether it is a `switch` in which code runs on into the next case.
    pub fn falls_through(&self, control: Control) -> bool {
        let yields = |block| matches!(self.code(block), &[_, .., last] if self[last].op == Op::Jump(Jump::Yield));
        control.kind == ControlKind::Switch && control.blocks().any(yields)
    }

    /// The variable that a place is, or is a part of.
    #[inline]
    pub fn root(&self, mut place: Value) -> Value {
        while matches!(self[place].op, Op::Access) {
            place = self.arguments(place)[0];
        }
        place
    }

    #[inline]
    pub fn root_global(&self, place: Value) -> Option<&Global> {
        match self[self.root(place)].op {
            Op::Global(global) => Some(&self.globals[global]),
            _ => None,
        }
    }

    /// Visits a block's instructions in order, each before those of its own blocks.
    pub fn walk(&self, block: Id<Block>, visit: &mut impl FnMut(Value)) {
        for &id in self.code(block) {
            visit(id);
            if let Some(control) = self.as_control(id) {
                control.blocks().for_each(|block| self.walk(block, visit));
            }
        }
    }

    pub fn walk_all(&self, mut visit: impl FnMut(Value)) {
        self.bodies().for_each(|body| self.walk(body, &mut visit));
    }

    pub fn bodies(&self) -> impl Iterator<Item = Id<Block>> {
        self.call_order.iter().map(|&id| self.functions[id].body)
    }

    /// Whether something outside the module calls the function.
    pub fn is_root(&self, function: Id<Function>) -> bool {
        function == self.entry || self.functions[function].export.is_some()
    }

    /// How many instructions a block holds, at any depth. One with many operands counts as several.
    pub fn size(&self, block: Id<Block>) -> usize {
        let mut size = 0;
        self.walk(block, &mut |id| size += 1 + self.arguments(id).len() / 4);
        size
    }
}

impl Index<Value> for Module<'_> {
    type Output = Instruction;

    #[inline]
    fn index(&self, id: Value) -> &Instruction {
        &self.instructions[id]
    }
}

impl IndexMut<Value> for Module<'_> {
    #[inline]
    fn index_mut(&mut self, id: Value) -> &mut Instruction {
        &mut self.instructions[id]
    }
}
