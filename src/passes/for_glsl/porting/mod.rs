//! Carries the interface of a shader that was read under a native spec over to another language.
//!
//! These steps come before all other passes. What they change must still meet the other stages, so
//! they see those too, as lowering has left them.

mod fixed_function;
mod images;
mod lengths;
mod precisions;
mod tessellation;
mod varyings;

pub(crate) use self::varyings::input_of_renamed_struct;
use crate::ir::{Builder, Class, Global, Module};
use crate::lang::{Decorations, DepthLayout, Feature};
use crate::passes::globals;
use crate::source::{Id, Map, Name, Set, Stage};

/// What the steps need to know of the language that will be printed, and of the program.
pub(crate) struct PortingRules<'a> {
    /// Whether the language has a feature, by itself or with an extension.
    pub can_have: &'a dyn Fn(Feature) -> bool,
    /// Every stage of the program, in pipeline order. It is empty for a shader alone.
    pub program: &'a [Module<'a>],
    /// The locations for the outputs of a fragment shader that state none, if the language needs them.
    pub color_locations: &'a Map<Name, u32>,
}

impl PortingRules<'_> {
    fn has(&self, feature: Feature) -> bool {
        (self.can_have)(feature)
    }

    fn position_of(&self, stage: Stage) -> Option<usize> {
        self.program.iter().position(|module| module.stage == stage)
    }

    fn before(&self, stage: Stage) -> Option<&Module<'_>> {
        self.program.get(self.position_of(stage)?.checked_sub(1)?)
    }

    fn after(&self, stage: Stage) -> Option<&Module<'_>> {
        self.program.get(self.position_of(stage)? + 1)
    }
}

pub(crate) fn port(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    ir.end_pass();
    // These match variables by their names in the source, so they precede those that rename.
    lengths::agree(ir, rules);
    varyings::agree_on_interpolation(ir, rules);
    if rules.has(Feature::InvarianceMatches) {
        varyings::agree_on_invariance(ir, rules);
    }

    if !rules.has(Feature::VaryingLocations) {
        varyings::link_by_name(ir, rules);
    }
    if !rules.has(Feature::PortBlocks) {
        varyings::dissolve_blocks(ir);
    }
    if !rules.has(Feature::FixedFunction) {
        fixed_function::make_ordinary(ir, rules);
    }
    if !rules.has(Feature::Bindings) {
        drop_default_bindings(ir);
    }
    if !rules.has(Feature::DesktopImages) {
        images::state_direction(ir, rules);
    }
    if rules.has(Feature::InactiveAttributesTakeRoom)
        && !ir.features.has(Feature::InactiveAttributesTakeRoom)
    {
        drop_unused_attributes(ir);
    }
    locate_colors(ir, rules);
    tessellation::share_extensions(ir, rules);
    if rules.has(Feature::Precisions) && !ir.features.has(Feature::Precisions) {
        precisions::narrow_builtins(ir);
        // It only lets a device be quicker, and is not worth an extension.
        ir.depth_layout = DepthLayout::Any;
    }
}

/// A sampler or a block has binding 0 until the engine says otherwise.
fn drop_default_bindings(ir: &mut Builder<'_>) {
    for id in globals::select(ir, |global| ir.decorations_of(global).binding == Some(0)) {
        let global = ir.globals[id];
        // The elements of an array would have 0, 1, 2 and so on.
        if global.class.is_uniform_buffer() && !ir.types.is_array(ir[global.place].ty) {
            redecorate(ir, id, |decorations| decorations.binding = None);
        }
    }
}

fn drop_unused_attributes(ir: &mut Builder<'_>) {
    if ir.stage.facts().reads_varyings {
        return;
    }
    let used: Set<_> = ir.instructions.ids().flat_map(|id| ir.arguments(id)).copied().collect();
    let is_unused =
        |global: &Global| matches!(global.class, Class::Input(_)) && !used.contains(&global.place);
    let unused: Set<_> = globals::select(ir, is_unused).into_iter().collect();
    ir.declared.retain(|id| !unused.contains(id));
}

/// An index of 0 says nothing, and in ESSL would need an extension.
fn locate_colors(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    for id in globals::select(ir, |global| matches!(global.class, Class::Output(_))) {
        let Global { name, declaration, .. } = &mut ir.globals[id];
        declaration.location = declaration.location.or(rules.color_locations.get(name).copied());
        declaration.blend_index = declaration.blend_index.filter(|&index| index != 0);
    }
}

fn redecorate(ir: &mut Builder<'_>, id: Id<Global>, change: impl FnOnce(&mut Decorations)) {
    let mut decorations = ir.decorations_of(&ir.globals[id]);
    change(&mut decorations);
    ir.globals[id].declaration.decorations = Some(ir.decorations.push(decorations));
}

/// What the stages know a variable by: its name, or `Block.member`.
fn linked_name(ir: &Module<'_>, global: &Global) -> String {
    let own = ir.name(global.name);
    match ir.decorations_of(global).member_of {
        Some(block) => format!("{}.{own}", ir.name(ir.port_blocks[block].name)),
        None => own.to_owned(),
    }
}

/// Each varying that a stage writes, with its own name and the one that it links by.
pub(crate) fn output_names(ir: &Module<'_>) -> Vec<(Id<Global>, Name, String)> {
    outputs(ir)
        .into_iter()
        .map(|(id, output)| (id, output.name, linked_name(ir, &output)))
        .collect()
}

/// The varyings that a stage reads, built-in ones apart.
fn inputs(ir: &Module<'_>) -> Vec<(Id<Global>, Global)> {
    varyings(ir, |class| matches!(class, Class::Input(_)) && ir.stage.facts().reads_varyings)
}

/// Those that it writes.
fn outputs(ir: &Module<'_>) -> Vec<(Id<Global>, Global)> {
    varyings(ir, |class| matches!(class, Class::Output(_)) && ir.stage.facts().writes_varyings)
}

fn varyings(ir: &Module<'_>, test: impl Fn(Class) -> bool) -> Vec<(Id<Global>, Global)> {
    let is_wanted = |global: &Global| test(global.class) && global.declaration.builtin.is_none();
    ir.declared_globals().filter(|(_, global)| is_wanted(global)).collect()
}

/// An input that nothing supplies reads as zero.
fn disconnect(ir: &mut Builder<'_>, id: Id<Global>) {
    let was = globals::make_private(ir, id);
    let ty = ir[was.place].ty;
    ir.globals[id].initial = Some(ir.zero(ty));
    redecorate(ir, id, |decorations| *decorations = Decorations::default());
}
