//! Gives each buffer a struct that has GL's offsets under WGSL's own rules. A member keeps its name,
//! and its type where WGSL lays that out alike; gaps become members too.
//!
//! ```text
//! uniform Lights {                    struct Lights {
//!     float power;                        float power;
//!     bool on;                  =>        uint on;  uint pad, pad;
//!     vec2 at[4];                         vec4 at[4];
//!     mat2 turn;                          mat2x4 turn;
//! };                                  };
//! at[i]                         =>    at[i].xy
//! ```
//!
//! It runs when only scalars, vectors and matrices go to and from buffers.

mod places;
mod stored_types;

use self::places::Stored;
use self::stored_types::{Form, Rules, StoredTypes};
use crate::interface::Binding;
use crate::ir::{Builder, Class, Edit, Global, Op, Table, Value};
use crate::lang::{Field, Packing, Precision, Struct, Type};
use crate::passes::Pass;
use crate::source::{Map, Name, Span};

pub(super) const PASS: Pass = Pass { name: "lay-out-buffers", run: |ir, _| run(ir) };

/// A block, or an array of them. Each element is a buffer, declared on its first use.
#[derive(Clone, Copy)]
struct Blocks {
    name: Name,
    /// The struct of one buffer.
    ty: Type,
    rules: Rules,
    first_binding: Binding,
}

struct Planner<'a> {
    types: StoredTypes<'a>,
    /// By place of the source, for those in buffers.
    places: Table<Option<Stored>>,
    /// The same for arrays of blocks.
    arrays: Table<Option<Blocks>>,
    /// By binding, the buffers of blocks.
    buffers: Map<Binding, Value>,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let is_numbers = |ir: &Builder<'_>, global: &Global| {
        let is_storage = matches!(global.class, Class::Buffer { .. });
        is_storage || global.class.is_uniform_buffer() && !ir[global.place].ty.is_opaque()
    };
    let (buffers, others): (Vec<_>, Vec<_>) =
        ir.declared.iter().partition(|&&id| is_numbers(ir, &ir.globals[id]));
    if buffers.is_empty() {
        return false;
    }
    ir.declared = others;
    // The layouts read the source's types while this pass adds to the module's.
    let types = ir.types.clone();
    let mut planner = Planner {
        types: StoredTypes::new(ir, &types),
        places: Table::new(ir),
        arrays: Table::new(ir),
        buffers: Map::default(),
    };
    let mut loose = Vec::new();
    for id in buffers {
        let global = ir.globals[id];
        match global.class {
            Class::Block { binding } => planner.declare_block(ir, global, Rules::Uniform, binding),
            Class::Buffer { binding } => {
                let is_std430 = ir.decorations_of(&global).packing == Packing::Std430;
                let rules = if is_std430 { Rules::Std430 } else { Rules::Std140 };
                planner.declare_block(ir, global, rules, binding);
            }
            Class::Uniform { offset, .. } => loose.push((offset, global)),
            _ => {}
        }
    }
    planner.declare_own_block(ir, loose);
    ir.rewrite(|ir, id| planner.edit(ir, id));
    true
}

impl Planner<'_> {
    fn declare_block(
        &mut self,
        ir: &mut Builder<'_>,
        block: Global,
        rules: Rules,
        binding: Binding,
    ) {
        let whole = ir[block.place].ty;
        let declared = ir.types.without_array(whole);
        let name = match ir.types.as_struct(declared) {
            Some(definition) if block.name == Name::EMPTY => {
                let name = format!("{}_block", ir.name(definition.name));
                ir.make_name(name)
            }
            _ => block.name,
        };
        let ty = self.types.of_block(ir, declared, rules);
        self.record(ir, block.place, Blocks { name, ty, rules, first_binding: binding });
    }

    /// Notes that `place` is these blocks, and declares the buffer if it is just one.
    fn record(&mut self, ir: &mut Builder<'_>, place: Value, blocks: Blocks) {
        if ir.types.is_array(ir[place].ty) {
            self.arrays[place] = Some(blocks);
            return;
        }
        let Blocks { name, ty, rules, first_binding: binding } = blocks;
        let class = match rules {
            Rules::Uniform => Class::Block { binding },
            Rules::Std140 | Rules::Std430 => Class::Buffer { binding },
        };
        let declare = || ir.add_global(name, ty, Some(Precision::High), class);
        let buffer = *self.buffers.entry(binding).or_insert_with(declare);
        self.places[place] = Some(Stored::Place { place: buffer, form: Form::of(rules) });
    }

    /// Declares one buffer for the uniforms outside blocks, which are given with their offsets.
    fn declare_own_block(&mut self, ir: &mut Builder<'_>, mut uniforms: Vec<(u32, Global)>) {
        if uniforms.is_empty() {
            return;
        }
        uniforms.sort_by_key(|&(offset, _)| offset);
        let mut fields = Vec::new();
        for &(offset, Global { name, place, .. }) in &uniforms {
            let field = Field::new(name, Span::default(), ir[place].ty, ir[place].precision);
            fields.push((offset, field));
        }
        let (fields, members) = self.types.of_loose_uniforms(ir, &fields);
        let name = ir.make_name("Uniforms".into());
        let ty = ir.types.to_mut().add_struct(Struct { name, span: Span::default(), fields });
        let buffer = ir.make_global("uniforms", ty, Class::Block { binding: ir.default_block });
        for ((_, uniform), member) in uniforms.into_iter().zip(members) {
            self.places[uniform.place] = Some(Stored::Member { buffer, member });
        }
    }

    fn edit(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let Some(&whole) = ir.arguments(id).first() else { return Edit::Keep };
        let ty = ir[whole].ty;
        let second = ir.arguments(id).get(1).copied();
        if let (Some(blocks), Some(index)) = (self.arrays[whole], second) {
            let each = ir.types.element_count(ir[id].ty);
            let before = ir.integer(index).unwrap_or(0).saturating_mul(each);
            self.record(
                ir,
                id,
                Blocks { first_binding: blocks.first_binding.plus(before), ..blocks },
            );
            return Edit::Remove;
        }
        match (ir[id].op, self.places[whole], second) {
            // What was a column or a component of a uniform has become a value.
            (Op::Load, None, _) if !ir[whole].op.is_place() => Edit::Replace(whole),
            (Op::Access, None, Some(index)) if !ir[whole].op.is_place() => {
                Edit::Replace(ir.index(whole, index))
            }
            (_, None, _) => Edit::Keep,
            (Op::Load, Some(stored), _) => Edit::Replace(stored.load(ir, ty)),
            // It is taken from the loaded value, since the buffer may have another shape.
            (Op::Access, Some(stored), Some(index)) if stored.is_uniform() && !ty.is_compound() => {
                let value = stored.load(ir, ty);
                Edit::Replace(ir.index(value, index))
            }
            (Op::Access, Some(stored), Some(index)) => {
                self.places[id] = Some(stored.part(ir, &self.types, ty, index));
                Edit::Remove
            }
            (Op::Store, Some(stored), Some(value)) => {
                stored.store(ir, value);
                Edit::Remove
            }
            // An atomic function, or the length of an array.
            (_, Some(stored), _) => {
                let mut arguments = ir.arguments(id).to_vec();
                (arguments[0], _) = stored.place(ir);
                ir.set_arguments(id, &arguments);
                Edit::Keep
            }
        }
    }
}
