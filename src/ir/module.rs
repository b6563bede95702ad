//! One shader's IR, and the questions that passes and back ends ask of it.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use super::constants::Constants;
use super::{Block, Capture, Class, Control, ControlKind, Feedback, Global, Instruction, Jump};
use super::{Landmark, Op, TargetTraits, Value};
use crate::interface::{Binding, Run};
use crate::lang::{Builtin, BuiltinVariable, Decorations, DepthLayout, ExtensionSet, Features};
use crate::lang::{GatherOffsets, Modes, PortBlock, Precision, Type, Types};
use crate::source::{Arena, Id, List, Lists, Name, Names, Span, Stage};

#[derive(Debug)]
pub(crate) struct Module<'a> {
    pub stage: Stage,
    /// Those of the source's language.
    pub features: Features,
    /// The extensions that the source has switched on.
    pub extensions: ExtensionSet,
    /// `layout(num_views = ...) in;`
    pub view_count: Option<u32>,
    /// What a redeclaration of `gl_FragDepth` promises.
    pub depth_layout: DepthLayout,
    pub modes: Modes,
    /// Whether its position goes to the rasteriser, and to no other stage.
    pub feeds_rasterizer: bool,
    pub target: TargetTraits,

    /// The source's, for the [`Declaration`](super::Declaration)s.
    pub decorations: Arena<Decorations>,
    pub port_blocks: Arena<PortBlock>,
    /// The source's names. Ask [`Module::name`], which knows those that passes have made up too.
    pub names: &'a Names,
    /// Their ids follow those of the source.
    made_names: Vec<String>,
    /// The source's, until a pass adds one.
    pub types: Cow<'a, Types>,

    // What a pass removes stays in these arenas, with nothing that leads to it.
    pub instructions: Arena<Instruction>,
    /// Every list of arguments, phis, parameters and code.
    pub values: Lists<Value>,
    pub blocks: Arena<Block>,
    pub controls: Arena<Control>,
    pub globals: Arena<Global>,
    pub functions: Arena<Function>,
    pub(super) constants: Constants,
    pub(super) landmarks: Landmark,

    /// The globals that exist, in the order to declare them.
    pub declared: Vec<Id<Global>>,
    /// The functions that exist, each after all that it calls.
    pub call_order: Vec<Id<Function>>,
    pub entry: Id<Function>,
    /// Where the buffer is that holds the numbers of the uniforms outside blocks.
    pub default_block: Binding,
    /// Where the scalars of each packed varying lie, in order.
    pub packings: Arena<Vec<Run>>,
    /// What transform feedback asks for, in the order of its buffers and offsets.
    pub captures: Vec<Capture>,
    /// The outputs that a pass has chosen for those.
    pub feedback: Vec<Feedback>,
    /// Whether float arithmetic may be done here instead of on the device.
    pub(super) folds_floats: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub name: Name,
    /// The name in its definition.
    pub span: Span,
    pub result: Type,
    pub precision: Option<Precision>,
    /// Its parameters are the function's.
    pub body: Id<Block>,
    /// The name that other modules call it by, if it is kept. No pass changes such a signature.
    pub export: Option<Name>,
}

/// How much a new module is expected to hold.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    pub instructions: usize,
    pub globals: usize,
    pub functions: usize,
}

/// Even long shaders seldom have more distinct constants, and a larger table takes longer to clear.
const USUAL_CONSTANTS: usize = 112;

impl<'a> Module<'a> {
    /// An empty module.
    pub fn new(
        stage: Stage,
        features: Features,
        target: TargetTraits,
        names: &'a Names,
        types: &'a Types,
        Capacity { instructions, globals, functions }: Capacity,
    ) -> Self {
        Self {
            stage,
            features,
            extensions: ExtensionSet::default(),
            view_count: None,
            depth_layout: DepthLayout::Any,
            modes: Modes::default(),
            feeds_rasterizer: stage.facts().may_feed_rasterizer,
            decorations: Arena::default(),
            port_blocks: Arena::default(),
            target,
            names,
            made_names: Vec::new(),
            types: Cow::Borrowed(types),
            // The proportions are those of typical shaders.
            instructions: Arena::with_capacity(instructions),
            values: Lists::with_capacity(instructions * 3),
            blocks: Arena::with_capacity(instructions / 8),
            controls: Arena::with_capacity(instructions / 32),
            globals: Arena::with_capacity(globals),
            functions: Arena::with_capacity(functions),
            constants: Constants::with_capacity((instructions / 4).min(USUAL_CONSTANTS)),
            landmarks: Landmark::empty(),
            declared: Vec::with_capacity(globals),
            call_order: Vec::with_capacity(functions),
            entry: Id::new(0),
            default_block: Binding::default(),
            packings: Arena::default(),
            captures: Vec::new(),
            feedback: Vec::new(),
            folds_floats: true,
        }
    }

    #[inline]
    pub fn name(&self, name: Name) -> &str {
        match name.index().checked_sub(self.names.len()) {
            Some(made) => &self.made_names[made],
            None => &self.names[name],
        }
    }

    /// One more than the highest name's id.
    pub fn name_count(&self) -> usize {
        self.names.len() + self.made_names.len()
    }

    pub fn make_name(&mut self, text: String) -> Name {
        let name = Name(self.name_count() as u32);
        self.made_names.push(text);
        name
    }

    /// Whether a variable of this type may be replaced by values.
    pub fn can_be_value(&self, ty: Type) -> bool {
        self.target.has_array_values || !self.types.contents(ty).has_array
    }

    pub fn declared_globals(&self) -> impl Iterator<Item = (Id<Global>, Global)> + Clone {
        self.declared.iter().map(|&id| (id, self.globals[id]))
    }

    #[inline]
    pub fn decorations_of(&self, global: &Global) -> Decorations {
        Decorations::at(global.declaration.decorations, &self.decorations)
    }

    /// The place of the first global whose class passes `test`.
    pub fn find_global(&self, test: impl Fn(Class) -> bool) -> Option<Value> {
        let (_, global) = self.declared_globals().find(|(_, global)| test(global.class))?;
        Some(global.place)
    }

    /// The real input or output of a built-in variable, if the module has it.
    pub fn builtin_place(&self, builtin: BuiltinVariable) -> Option<Value> {
        self.find_global(|class| class.builtin() == Some(builtin))
    }

    /// What a variable, a parameter or a phi is called. Any other value has the empty name.
    pub fn name_of(&self, id: Value) -> Name {
        match self[id].op {
            Op::Global(global) => self.globals[global].name,
            Op::Local(name) | Op::Parameter(name, _) | Op::Phi(name) => name,
            _ => Name::EMPTY,
        }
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

    /// The jump that ends a block's code.
    #[inline]
    pub fn final_jump(&self, code: List<Value>) -> Value {
        self.item(code, code.len() - 1)
    }

    /// The jump of a block that does nothing else, with its instruction.
    pub fn only_jump(&self, block: Id<Block>) -> Option<(Jump, Value)> {
        let &[id] = self.code(block) else { return None };
        let Op::Jump(jump) = self[id].op else { return None };
        Some((jump, id))
    }

    /// Whether it is a `switch` in which code runs on into the next case.
    pub fn falls_through(&self, control: Control) -> bool {
        // A case that is only a jump is just another label of the next one.
        let runs_on = |case| match *self.code(case) {
            [_, .., last] => self[last].op == Op::Jump(Jump::Yield),
            _ => false,
        };
        control.kind == ControlKind::Switch && control.blocks().any(runs_on)
    }

    /// The variable that a place is, or is a part of.
    #[inline]
    pub fn root(&self, mut place: Value) -> Value {
        while matches!(self[place].op, Op::Access) {
            place = self.arguments(place)[0];
        }
        place
    }

    /// The same, if that is a global.
    #[inline]
    pub fn root_global(&self, place: Value) -> Option<&Global> {
        match self[self.root(place)].op {
            Op::Global(global) => Some(&self.globals[global]),
            _ => None,
        }
    }

    /// Whether a place is an array, at any level, of uniform blocks or storage blocks.
    #[inline]
    pub fn is_array_of_blocks(&self, mut place: Value) -> bool {
        while self.types.is_array(self[place].ty) {
            match self[place].op {
                Op::Access => place = self.arguments(place)[0],
                Op::Global(global) => {
                    let class = self.globals[global].class;
                    return matches!(class, Class::Block { .. } | Class::Buffer { .. });
                }
                _ => break,
            }
        }
        false
    }

    /// Which argument has the offsets, if this is a gather with that kind of offsets.
    pub fn gather_offsets(&self, id: Value, kind: GatherOffsets) -> Option<usize> {
        if self[id].op != Op::Builtin(Builtin::Gather(kind)) {
            return None;
        }
        kind.argument(self[self.arguments(id)[0]].ty.as_image()?)
    }

    /// Whether something outside the module calls the function.
    pub fn is_root(&self, function: Id<Function>) -> bool {
        function == self.entry || self.functions[function].export.is_some()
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
