//! Builds a [`Reflection`] from shaders and their layouts.

mod bound;
mod webgpu;

use std::fmt::Write;

use super::listing::{self, Costs, MOST_ENTRIES};
use super::{Block, Checked, DataType, Declared, DefaultBlock, Layout, Linked, Parameter, Port};
use super::{Points, PushConstant, Reflection, Uniform};
use crate::diagnostic::Report;
use crate::lang::{BuiltinVariable, Field, MemoryLayout};
use crate::source::{Map, Name, Stage};
use crate::tree::{Interpolation, Storage, Tree};

pub(crate) fn reflect_program(shaders: [&Checked; 2], linked: &Linked) -> Reflection {
    let mut reflection =
        reflect(&[(shaders[0], &linked.layouts[0]), (shaders[1], &linked.layouts[1])]);
    reflection.feedback = linked.captured.clone();
    reflection
}

/// Fails for a shader that is far too large for any program.
pub(crate) fn reflect_alone(shader: &Checked, layout: &Layout) -> Result<Reflection, Report> {
    listing::check_alone(shader).map(|()| reflect(&[(shader, layout)]))
}

fn reflect(stages: &[(&Checked, &Layout)]) -> Reflection {
    let mut reflector =
        Reflector { out: Reflection::default(), listed: Map::default(), inactive_entries: 0 };
    for &(shader, layout) in stages {
        let costs = Costs::of(&shader.tree);
        reflector.add_ports(shader, layout, &costs);
        let std140 = MemoryLayout::std140(&shader.tree.types);
        for uniform in shader.declared(Storage::Uniform).chain(shader.builtins(Storage::Uniform)) {
            if uniform.is_active() || reflector.has_room(costs.entries(uniform)) {
                reflector.add_uniform(uniform, layout, &std140);
            }
        }
        for &(block, binding) in &layout.blocks {
            reflector.add_block(shader.global(block), binding, &std140);
        }
        let (out, stage) = (&mut reflector.out, shader.tree.stage);
        if layout.uniform_bytes > 0 {
            out.default_blocks.push(DefaultBlock {
                stage,
                size: layout.uniform_bytes,
                binding: stage as u32,
            });
        }
        for parameter in Parameter::of(shader) {
            out.push_constants.push(PushConstant { parameter, offset: parameter.offset() });
        }
        out.resources.extend(super::resources(shader, layout));
        if stage == Stage::Vertex && layout.crossing.has_points {
            out.points = Some(Points::new(&out.resources));
        }
        out.view_count = out.view_count.or(shader.tree.view_count);
    }
    reflector.out.push_constants.sort_by_key(|it| it.offset);
    reflector.out.push_constants.dedup();
    reflector.out.ask_of_webgpu(stages, false);
    reflector.out
}

struct Reflector<'a> {
    out: Reflection,
    /// Where the entries of what an earlier stage declared begin.
    listed: Map<(List, &'a str), usize>,
    inactive_entries: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum List {
    Varyings,
    Uniforms,
    Blocks,
    Members,
}

/// A scalar, vector, matrix or sampler, or an array of them, within a variable.
#[derive(Clone, Copy)]
struct Leaf {
    field: Field,
    offset: u32,
    samplers_before: u32,
}

impl<'a> Reflector<'a> {
    /// Takes room for entries that are inactive, if there is any.
    fn has_room(&mut self, entries: u32) -> bool {
        let fits = entries <= MOST_ENTRIES - self.inactive_entries;
        self.inactive_entries += if fits { entries } else { 0 };
        fits
    }

    fn add_ports(&mut self, shader: &'a Checked, layout: &Layout, costs: &Costs) {
        use BuiltinVariable::{FragColor, FragData, SecondaryFragColor, SecondaryFragData};
        if shader.tree.stage == Stage::Vertex {
            let attributes = shader.declared(Storage::Input).chain(shader.builtins(Storage::Input));
            self.out.attributes.extend(attributes.flat_map(|it| ports(it, layout)));
            return shader
                .declared(Storage::Output)
                .for_each(|it| self.add_varying(it, layout, costs));
        }
        shader.declared(Storage::Input).for_each(|it| self.add_varying(it, layout, costs));
        let output_ports = |output: Declared<'_>| {
            let is_named = shader.analysis.usage.is_named(output.id);
            let mut ports = ports(output, layout);
            // The translation gives such a colour as zero, but GL leaves its target alone.
            for port in ports.iter_mut().filter(|_| !is_named) {
                (port.active, port.live_size, port.location) = (false, 0, None);
            }
            ports
        };
        for output in shader.declared(Storage::Output) {
            self.out.outputs.extend(output_ports(output));
        }
        for (color, blend_index) in
            [(FragColor, 0), (FragData, 0), (SecondaryFragColor, 1), (SecondaryFragData, 1)]
        {
            for port in shader.builtin(color).into_iter().flat_map(output_ports) {
                let (location, size) = (port.active.then_some(0), layout.color_outputs);
                let live_size =
                    if port.size > 1 { port.live_size.min(size) } else { port.live_size * size };
                self.out.outputs.push(Port { location, size, live_size, blend_index, ..port });
            }
        }
    }

    fn add_varying(&mut self, varying: Declared<'a>, layout: &Layout, costs: &Costs) {
        if layout.slots_of(varying.id).is_empty() && !self.has_room(costs.entries(varying)) {
            return;
        }
        let list = &mut self.out.varyings;
        let first = *self.listed.entry((List::Varyings, varying.name())).or_insert(list.len());
        for (at, port) in (first..).zip(ports(varying, layout)) {
            match list.get_mut(at) {
                Some(known) => {
                    (known.precision, known.static_use) =
                        (port.precision, known.static_use | port.static_use)
                }
                None => list.push(port),
            }
        }
    }

    fn add_uniform(&mut self, uniform: Declared<'a>, layout: &Layout, std140: &MemoryLayout<'_>) {
        let (variable, stage, is_active) =
            (uniform.variable, uniform.tree().stage, uniform.is_active());
        let placement = layout.placement(uniform.id);
        let field = Field::new(variable.name, variable.span, variable.ty, variable.precision);
        self.add_leaves(
            List::Uniforms,
            uniform,
            uniform.name().into(),
            field,
            std140,
            &mut |entry, leaf| {
                entry.active |= is_active;
                entry.stages.extend(is_active.then_some(stage));
                match (placement, stage) {
                    (None, _) => {}
                    (Some(it), _) if entry.ty.is_sampler() => {
                        entry.binding = Some(it.binding.saturating_add(leaf.samplers_before))
                    }
                    (Some(it), Stage::Vertex) => {
                        entry.vertex_offset = Some(it.offset.saturating_add(leaf.offset))
                    }
                    (Some(it), Stage::Fragment) => {
                        entry.fragment_offset = Some(it.offset.saturating_add(leaf.offset))
                    }
                }
            },
        );
    }

    fn add_block(&mut self, block: Declared<'a>, binding: u32, std140: &MemoryLayout<'_>) {
        let (variable, stage) = (block.variable, block.tree().stage);
        let ty = block.tree().types.without_array(variable.ty);
        let list = &mut self.out.blocks;
        let first = *self.listed.entry((List::Blocks, block.name())).or_insert(list.len());
        for element in 0..block.array_length().unwrap_or(1) {
            let at = first + element as usize;
            if at == list.len() {
                let name = block
                    .array_length()
                    .map_or(block.name().into(), |_| format!("{}[{element}]", block.name()));
                let (size, binding) = (std140.size(ty, false), binding.saturating_add(element));
                list.push(Block { name, size, binding, static_use: false, stages: Vec::new() });
            }
            list[at].static_use |= variable.used;
            list[at].stages.push(stage);
        }
        let owner = list[first].name.clone();
        let prefix = if variable.name == Name::EMPTY { "" } else { block.name() };
        let field = Field::new(variable.name, variable.span, ty, None);
        self.add_leaves(List::Members, block, prefix.into(), field, std140, &mut |entry, leaf| {
            (entry.active, entry.block, entry.offset) =
                (true, Some(owner.clone()), Some(leaf.offset));
            entry.stages.push(stage);
        });
    }

    /// Has `update` fill in the entry of each leaf, which is new unless an earlier stage made it.
    fn add_leaves(
        &mut self,
        kind: List,
        owner: Declared<'a>,
        mut name: String,
        field: Field,
        std140: &MemoryLayout<'_>,
        update: &mut dyn FnMut(&mut Uniform, Leaf),
    ) {
        let (list, tree) = (&mut self.out.uniforms, owner.tree());
        let mut at = *self.listed.entry((kind, owner.name())).or_insert(list.len());
        let whole = Leaf { field, offset: 0, samplers_before: 0 };
        for_each_leaf(tree, std140, &mut name, whole, &mut |name, leaf| {
            if at == list.len() {
                list.extend(new_uniform(tree, std140, name, leaf.field));
            }
            list[at].static_use |= owner.variable.used;
            update(&mut list[at], leaf);
            at += 1;
        });
    }
}

fn new_uniform(
    tree: &Tree,
    std140: &MemoryLayout<'_>,
    name: &str,
    field: Field,
) -> Option<Uniform> {
    let array = tree.types.as_array(field.ty);
    let (element, size) = array.unwrap_or((field.ty, 1));
    Some(Uniform {
        name: array.map_or_else(|| name.into(), |_| format!("{name}[0]")),
        ty: DataType::of(element)?,
        size,
        precision: field.precision,
        static_use: false,
        active: false,
        block: None,
        offset: None,
        vertex_offset: None,
        fragment_offset: None,
        array_stride: array.map_or(0, |_| std140.stride(element, field.row_major)),
        matrix_stride: std140.matrix_stride(element, field.row_major),
        row_major: element.is_matrix() && field.row_major,
        binding: None,
        stages: Vec::new(),
    })
}

fn for_each_leaf(
    tree: &Tree,
    std140: &MemoryLayout<'_>,
    name: &mut String,
    at: Leaf,
    visit: &mut dyn FnMut(&str, Leaf),
) {
    let (Field { ty, row_major, .. }, length) = (at.field, name.len());
    let inner = |field, offset: u32, samplers: u32| Leaf {
        field,
        offset: at.offset.saturating_add(offset),
        samplers_before: at.samplers_before.saturating_add(samplers),
    };
    match tree.types.as_array(ty) {
        _ if tree.types.contents(ty).struct_depth == 0 => visit(name, at),
        Some((ty, count)) => {
            let (stride, samplers) =
                (std140.stride(ty, row_major), tree.types.contents(ty).samplers);
            for element in 0..count {
                let _ = write!(name, "[{element}]");
                let leaf = inner(
                    Field { ty, ..at.field },
                    stride.saturating_mul(element),
                    samplers.saturating_mul(element),
                );
                for_each_leaf(tree, std140, name, leaf, visit);
                name.truncate(length);
            }
        }
        None => {
            for (&field, bytes) in tree.types.fields(ty).iter().zip(std140.fields(ty, row_major)) {
                name.extend([if length == 0 { "" } else { "." }, &tree.names[field.name]]);
                let field = Field { row_major: row_major || field.row_major, ..field };
                for_each_leaf(
                    tree,
                    std140,
                    name,
                    inner(field, bytes.start, field.first_sampler),
                    visit,
                );
                name.truncate(length);
            }
        }
    }
}

/// One port, or for a struct one for each field.
fn ports(declared: Declared<'_>, layout: &Layout) -> Vec<Port> {
    let (tree, variable, slots) =
        (declared.tree(), declared.variable, layout.slots_of(declared.id));
    let whole = [Field::new(Name::EMPTY, variable.span, variable.ty, variable.precision)];
    let fields = Some(tree.types.fields(variable.ty)).filter(|it| !it.is_empty()).unwrap_or(&whole);
    let mut vectors_before = 0;
    let port = |(at, field): (usize, &Field)| {
        let slot = slots.get(at).or(slots.first());
        let location =
            slot.map(|it| it.location.saturating_add(it.field.map_or(vectors_before, |_| 0)));
        vectors_before += tree.types.contents(field.ty).vectors;
        let array = tree.types.as_array(field.ty);
        let (element, size) = array.unwrap_or((field.ty, 1));
        let dot = if field.name == Name::EMPTY { "" } else { "." };
        let active = slot.is_some() || variable.builtin.is_some() && declared.is_active();
        let live_size = match (slot.map_or(declared.used_parts(), |it| it.live_parts), field.name) {
            _ if !active || variable.storage == Storage::Input && !declared.is_active() => 0,
            (parts, Name::EMPTY) => parts.min(size),
            (fields, _) => {
                if (at as u32) < fields {
                    size
                } else {
                    0
                }
            }
        };
        Some(Port {
            name: [declared.name(), dot, &tree.names[field.name], array.map_or("", |_| "[0]")]
                .concat(),
            ty: DataType::of(element)?,
            size,
            precision: field.precision,
            static_use: variable.used,
            active,
            live_size,
            location,
            component: slot.map_or(0, |it| it.component.into()),
            blend_index: slot.map_or(0, |it| it.blend_index.into()),
            flat: variable.interpolation == Interpolation::Flat,
            invariant: variable.invariant || variable.invariant_by_pragma,
        })
    };
    fields.iter().enumerate().filter_map(port).collect()
}
