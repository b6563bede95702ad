//! What naga's targets cannot do, and where the source asks for it.

use super::globals::memory_of_block;
use super::{Language, barriers};
use crate::diagnostic::{Code, Report};
use crate::emit::Refusal;
use crate::interface::Layout;
use crate::ir::{Class, Global, Module, Op, Value};
use crate::lang::{Builtin, BuiltinVariable, Dimension, Effects, Image, Level, Memory, Scalar};
use crate::source::{Span, Stage};

const SAMPLED_INTEGERS: &str = "an integer texture read through a sampler: use `texelFetch`";

fn refuse(language: Language, what: &str, span: Option<Span>) -> Result<(), Refusal> {
    Err(Refusal::Unsupported { message: format!("{language} output cannot have {what}"), span })
}

/// The first thing that cannot be expressed. It is asked before any pass, so `-O` cannot matter.
pub(crate) fn unsupported(
    ir: &Module<'_>,
    layout: &Layout,
    language: Language,
) -> Result<(), Refusal> {
    if let Some(what) = lacking_mode(ir) {
        return refuse(language, &what, Some(ir.functions[ir.entry].span));
    }
    let lacking_types = lacking_types(ir);
    for (_, global) in ir.declared_globals() {
        let variable = ir[global.place];
        let what = lacking_builtin(ir, &global, layout, language).or_else(|| {
            let what = lacking_types[variable.ty.index()];
            what.or_else(|| lacking_qualifier(ir, &global, language)).map(String::from)
        });
        if let Some(what) = what {
            return refuse(language, &what, Some(variable.span));
        }
    }
    // Nothing says what format such a parameter has.
    for &function in ir.call_order.iter().filter(|&&function| ir.is_root(function)) {
        let parameters = ir.parameters(ir.functions[function].body);
        if parameters.iter().any(|&parameter| ir.types.contents(ir[parameter].ty).images > 0) {
            let span = Some(ir.functions[function].span);
            return refuse(language, "a kept function that takes an image", span);
        }
    }
    if let Some((port, what)) = misplaced_port(ir) {
        return refuse(language, what, Some(ir[port].span));
    }
    if let Some(color) = unlike_second_color(ir) {
        return refuse(language, "blend colours of two types", Some(ir[color].span));
    }
    if ir.view_count.is_some() {
        return refuse(language, "multiview", None);
    }
    for id in ir.instructions.ids().filter(|&id| !ir[id].op.is_constant()) {
        // A constant has no place in the source, and is blamed where it is used.
        let values = ir.arguments(id).iter().chain([&id]);
        let by_type = values.filter_map(|&value| lacking_types[ir[value].ty.index()]).next();
        if let Some(what) = by_type.or_else(|| lacking_operation(ir, id)) {
            return refuse(language, what, Some(ir[id].span));
        }
    }
    if ir.stage == Stage::Compute
        && language != Language::Hlsl
        && let Some(fence) = barriers::lone_fence(ir)
    {
        let what =
            "a memory barrier that only some invocations may reach: put it beside a `barrier()`";
        return refuse(language, what, Some(ir[fence].span));
    }
    Ok(())
}

/// The first shadow read that is spelled out, and may then not obey all of its sampler's state.
pub(crate) fn inexact_read(ir: &Module<'_>, language: Language) -> Option<Report> {
    // A read with a bias always goes through the sampler.
    let has_bias = |id: Value| ir[id].op.effects().contains(Effects::NEEDS_NEIGHBOURS);
    let read = ir.instructions.ids().find(|&id| ir.chooses_shadow_level(id) && !has_bias(id))?;
    let message = format!("{language} has no shadow read at a chosen level");
    let help = "it is exact for a texture with one level; above level 0 it may not be filtered";
    Some(Report::warning(Code::TARGET_LACKS, ir[read].span, message).help(help))
}

fn lacking_mode(ir: &Module<'_>) -> Option<String> {
    if !matches!(ir.stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
        return Some(format!("a {} shader", ir.stage));
    }
    let is_position = |class: Class| class.builtin() == Some(BuiltinVariable::Position);
    let lacks_position = ir.stage == Stage::Vertex && ir.find_global(is_position).is_none();
    let modes = [
        (lacks_position, "a vertex shader with no `gl_Position`"),
        (ir.modes.early_fragment_tests, "`early_fragment_tests`"),
        (ir.modes.states_feedback, "transform feedback"),
        (ir.modes.is_precise, "`precise`"),
    ];
    modes.into_iter().find_map(|(is_set, what)| is_set.then(|| what.into()))
}

/// An input or an output at a location that it states, and cannot have.
fn misplaced_port(ir: &Module<'_>) -> Option<(Value, &'static str)> {
    let mut stated = Vec::new();
    for (_, global) in ir.declared_globals() {
        if let (Some(location), Some(_)) = (global.declaration.location, global.class.port()) {
            let is_output = matches!(global.class, Class::Output(_));
            let row = (is_output, global.declaration.blend_index.unwrap_or(0));
            stated.push((row, location, global.place));
        }
    }
    stated.sort_unstable();
    for (&(row, first, earlier), &(next_row, next, later)) in
        stated.iter().zip(stated.iter().skip(1))
    {
        if row == next_row && next - first < ir.types.contents(ir[earlier].ty).locations {
            return Some((later, "two variables at one location"));
        }
    }
    let is_dual_source = stated.iter().any(|&((_, blend_index), ..)| blend_index == 1);
    let beside =
        stated.iter().find(|&&((is_output, _), at, _)| is_dual_source && is_output && at != 0);
    beside
        .map(|&(.., output)| (output, "a second blend colour and an output at any location but 0"))
}

/// A colour that is made of other scalars than the second one of dual-source blending.
fn unlike_second_color(ir: &Module<'_>) -> Option<Value> {
    let is_color = |global: &Global| {
        matches!(global.class, Class::Output(_)) && global.declaration.builtin.is_none()
    };
    let mut colors = ir.declared_globals().map(|(_, global)| global).filter(is_color);
    let scalar = |color: &Global| ir.types.without_array(ir[color.place].ty).scalar();
    let second = colors.clone().find(|color| color.declaration.blend_index == Some(1))?;
    colors.find(|color| scalar(color) != scalar(&second)).map(|color| color.place)
}

/// By type: what it is or holds that the targets lack.
fn lacking_types(ir: &Module<'_>) -> Vec<Option<&'static str>> {
    let mut lacking: Vec<Option<&str>> = Vec::with_capacity(ir.types.len());
    // A type comes after those that it is made of.
    for ty in ir.types.all() {
        lacking.push(match (ty.as_image(), ir.types.as_array(ty)) {
            (Some(image), _) => lacking_image(image),
            (_, Some((element, _))) => lacking[element.index()],
            _ if ty.scalar() == Some(Scalar::DOUBLE) => Some("doubles"),
            _ => ir.types.fields(ty).iter().find_map(|field| lacking[field.ty.index()]),
        });
    }
    lacking
}

fn lacking_image(image: Image) -> Option<&'static str> {
    Some(match image.dimension {
        Dimension::D1 if !image.is_storage() => "a 1D sampler",
        Dimension::D1 if image.arrayed => "a 1D array image",
        Dimension::Buffer => "a buffer texture",
        Dimension::Cube if image.is_storage() => "a cube image",
        _ if image.multisampled && image.is_storage() => "a multisampled image",
        _ if image.multisampled && image.arrayed => "a multisampled array texture",
        _ => return None,
    })
}

fn lacking_builtin(
    ir: &Module<'_>,
    global: &Global,
    layout: &Layout,
    language: Language,
) -> Option<String> {
    use BuiltinVariable::*;
    let condition = match (global.class.builtin()?, global.class) {
        (ViewId | CullDistance | SamplePosition, _) => "",
        (HelperInvocation | PrimitiveId | Layer | ViewportIndex, _) => "",
        // naga writes its declaration as no HLSL compiler takes it.
        (ClipDistance, _) if language == Language::Hlsl => "",
        (ClipDistance, Class::Input(_)) if layout.crossing.clip_distances.is_none() => {
            " in a fragment shader alone: link it with its vertex shader"
        }
        _ => return None,
    };
    Some(format!("`{}`{condition}", ir.name(global.name)))
}

fn lacking_qualifier(ir: &Module<'_>, global: &Global, language: Language) -> Option<&'static str> {
    let decorations = ir.decorations_of(global);
    let ty = ir.types.without_array(ir[global.place].ty);
    let memory = match global.class {
        Class::Buffer { .. } => memory_of_block(ir, ty),
        Class::Counter { .. } => Memory::empty(),
        _ if ty.is_storage_image() => decorations.memory,
        _ => Memory::READ_ONLY,
    };
    let is_writable = !memory.contains(Memory::READ_ONLY);
    if decorations.component.is_some() {
        Some("`layout(component)`")
    } else if memory.contains(Memory::VOLATILE) {
        Some("`volatile`")
    } else if is_writable && ir.stage == Stage::Vertex && language == Language::Wgsl {
        Some("memory that a vertex shader may write: declare it `readonly`")
    } else if decorations.format.is_none() && ir.types.contents(ty).images > 0 {
        Some("an image with no format")
    } else {
        None
    }
}

fn lacking_operation(ir: &Module<'_>, id: Value) -> Option<&'static str> {
    use Builtin::*;
    let Op::Builtin(function) = ir[id].op else { return None };
    let arguments = ir.arguments(id);
    let image = arguments.first().and_then(|&first| ir[first].ty.as_image());
    Some(match (function, image) {
        _ if function.interpolates() => "interpolation at a chosen place",
        _ if function.is_vote() => "a vote among invocations",
        (TextureQueryLod, _) => "`textureQueryLod`",
        (ImageAtomic(_), _) => "an atomic function on an image",
        (Atomic(_), _) if is_component(ir, arguments[0]) => {
            "an atomic function on a component of a vector"
        }
        (MemoryBarrier(_), _) if ir.stage != Stage::Compute => {
            "a memory barrier outside a compute shader"
        }
        (Gather(offsets), Some(image)) => {
            let offset = arguments[offsets.argument(image)?];
            return (!ir[offset].op.is_constant()).then_some("a gather with a computed offset");
        }
        (Texture(_), Some(Image { dimension: Dimension::Cube, .. }))
            if !ir.stage.facts().has_derivatives && ir.chooses_shadow_level(id) =>
        {
            "a cube shadow sampler read with gradients outside a fragment shader"
        }
        (Texture(_), Some(Image { dimension: Dimension::Rectangle, .. }))
            if ir.chooses_shadow_level(id) =>
        {
            "a rectangle shadow sampler read with gradients"
        }
        (Texture(read), Some(image))
            if read.level != Level::Fetch && image.texel().is_integer() =>
        {
            SAMPLED_INTEGERS
        }
        _ => return None,
    })
}

fn is_component(ir: &Module<'_>, place: Value) -> bool {
    ir[place].op == Op::Access && ir[ir.arguments(place)[0]].ty.is_vector()
}
