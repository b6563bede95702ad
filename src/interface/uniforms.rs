//! Uniforms and uniform blocks: their agreement between stages, their limits, and their places.

use super::layout::Placement;
use super::matching::{Difference, Matcher};
use super::{Checked, Declared, Layout};
use crate::diagnostic::{Code, Sink};
use crate::lang::MemoryLayout;
use crate::source::{Map, Name, Span, Stage};
use crate::tree::Storage;

pub(super) fn check_agreement(vertex: &Checked, fragment: &Checked, sink: &mut Sink) {
    let mut matcher = Matcher::new([&vertex.tree, &fragment.tree]);
    for (storage, kind) in [(Storage::Uniform, "uniform"), (Storage::Block, "block")] {
        let earlier: Map<_, _> = vertex.declared(storage).map(|it| (it.name(), it)).collect();
        for second in fragment.declared(storage) {
            if sink.is_full() {
                return;
            }
            let Some(&first) = earlier.get(second.name()) else { continue };
            let pair = [first, second];
            let with_precision = match storage {
                Storage::Block => vertex.tree.spec.is_webgl(),
                _ => first.variable.used && second.variable.used,
            };
            if let Err(difference) =
                matcher.compare(pair, with_precision).and_then(|()| compare_instances(pair))
            {
                sink.push(difference.report(Code::UNIFORM_MISMATCH, kind, second.name()));
            }
        }
    }
}

/// A block's instance name may differ between the stages, but not be missing from one.
fn compare_instances(pair: [Declared<'_>; 2]) -> Result<(), Difference> {
    let sides = pair
        .map(|it| (it.variable.span, if it.variable.name == Name::EMPTY { "none" } else { "one" }));
    match sides[0].1 == sides[1].1 {
        true => Ok(()),
        false => {
            Err(Difference::new("instance name", sides.map(|(span, text)| (span, text.into()))))
        }
    }
}

/// Each shader has seen to its own global names; the program must have them apart too.
pub(super) fn check_names(vertex: &Checked, fragment: &Checked, sink: &mut Sink) {
    let earlier: Map<_, _> =
        program_names(vertex).map(|(name, span, it)| (name, (span, it))).collect();
    for (name, span, second) in program_names(fragment) {
        let Some(&(other, first)) = earlier.get(name) else { continue };
        if (first.variable.storage, first.name()) != (second.variable.storage, second.name()) {
            let report = second.error_at(
                span,
                Code::NAME_CONFLICT,
                format!("`{name}` names two different things"),
            );
            sink.push(
                report.related_in(Stage::Vertex, other, "the other one").help("rename one of them"),
            );
        }
    }
}

/// The uniforms, and the members of blocks without an instance name, each with its owner.
fn program_names(shader: &Checked) -> impl Iterator<Item = (&str, Span, Declared<'_>)> {
    let open_blocks = shader.declared(Storage::Block).filter(|it| it.variable.name == Name::EMPTY);
    let members = open_blocks.flat_map(move |block| {
        let fields = shader.tree.types.fields(block.variable.ty).iter();
        fields.map(move |field| (&shader.tree.names[field.name], field.span, block))
    });
    shader.declared(Storage::Uniform).map(|it| (it.name(), it.variable.span, it)).chain(members)
}

pub(super) fn check_limits(shaders: [&Checked; 2], sink: &mut Sink) {
    let limits = &shaders[0].limits;
    let vectors = |it: Declared<'_>| it.vectors();
    let samplers = |it: Declared<'_>| it.tree().types.contents(it.variable.ty).samplers;
    let blocks = |it: Declared<'_>| it.array_length().unwrap_or(1);
    type Count<'a> = &'a dyn Fn(Declared<'_>) -> u32;
    // The limits are those of each stage, and of both together.
    #[rustfmt::skip]
    let resources: [(&str, Storage, Count<'_>, [u32; 3]); 3] = [
        ("uniform vectors", Storage::Uniform, &vectors, [limits.max_vertex_uniform_vectors, limits.max_fragment_uniform_vectors, u32::MAX]),
        ("samplers", Storage::Uniform, &samplers, [limits.max_vertex_texture_image_units, limits.max_texture_image_units, limits.max_combined_texture_image_units]),
        ("uniform blocks", Storage::Block, &blocks, [limits.max_vertex_uniform_blocks, limits.max_fragment_uniform_blocks, limits.max_combined_uniform_blocks]),
    ];
    for (what, storage, count, [first, second, both]) in resources {
        let scopes = [
            ("vertex shader", &shaders[..1], first),
            ("fragment shader", &shaders[1..], second),
            ("program", &shaders[..], both),
        ];
        let excess = scopes.into_iter().find_map(|(owner, shaders, most)| {
            let declared =
                shaders.iter().flat_map(|it| it.declared(storage).chain(it.builtins(storage)));
            let counted = declared.filter(|it| storage == Storage::Block || it.is_active());
            let total: u64 = counted.clone().map(|it| u64::from(count(it))).sum();
            let largest = counted.max_by_key(|&it| count(it)).filter(|_| total > most.into())?;
            let message = format!("the {owner} needs {total} {what}, but may have {most}");
            Some(
                largest
                    .error(Code::RESOURCE_LIMIT, message)
                    .label(format!("this takes {}", count(largest))),
            )
        });
        excess.into_iter().for_each(|report| sink.push(report));
    }
    for shader in shaders {
        let (std140, most) =
            (MemoryLayout::std140(&shader.tree.types), limits.max_uniform_block_size);
        for block in shader.declared(Storage::Block) {
            let size = std140.size(shader.tree.types.without_array(block.variable.ty), false);
            if size > most {
                let message =
                    format!("`{}` has {size} bytes, but a block may have {most}", block.name());
                sink.push(block.error(Code::RESOURCE_LIMIT, message));
            }
        }
    }
}

/// Where the bindings of a shader start when it is laid out alone. It may meet a stage of any
/// program, so it starts past all that a program may take. The vertex stage has the next range.
pub(super) fn first_binding_alone(shader: &Checked) -> u32 {
    let limits = &shader.limits;
    let program = limits.max_combined_texture_image_units + limits.max_combined_uniform_blocks;
    let vertex = limits.max_vertex_texture_image_units + limits.max_vertex_uniform_blocks;
    let skipped = match shader.tree.stage {
        Stage::Vertex => program,
        Stage::Fragment => program + vertex,
    };
    Layout::FIRST_FREE_BINDING + skipped
}

/// Gives out offsets and bindings. What the shaders share has one binding in all of them.
pub(super) fn place(shaders: &[&Checked], first_binding: u32, layouts: &mut [Layout]) {
    let mut next = first_binding;
    let mut given = Map::default();
    let mut bind = |name, is_block: bool, count: u32| {
        *given.entry((name, is_block)).or_insert_with(|| {
            let first = next;
            next = next.saturating_add(count);
            first
        })
    };
    for (shader, layout) in shaders.iter().zip(layouts) {
        for block in shader.declared(Storage::Block) {
            layout
                .blocks
                .push((block.id, bind(block.name(), true, block.array_length().unwrap_or(1))));
        }
        let (std140, mut end) = (MemoryLayout::std140(&shader.tree.types), 0);
        for uniform in shader.declared(Storage::Uniform).filter(|it| it.is_active()) {
            let samplers = shader.tree.types.contents(uniform.variable.ty).samplers;
            let binding = if samplers > 0 { bind(uniform.name(), false, samplers) } else { 0 };
            let bytes = std140.place(end, uniform.variable.ty, false);
            layout.uniforms.push(Placement { variable: uniform.id, offset: bytes.start, binding });
            end = bytes.end;
        }
        layout.uniform_bytes = end.checked_next_multiple_of(16).unwrap_or(u32::MAX);
    }
}
