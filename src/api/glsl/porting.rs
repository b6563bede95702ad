//! What the text of a shader under a native spec needs from outside its IR.

use std::sync::Arc;

use crate::diagnostic::Report;
use crate::emit::Refusal;
use crate::emit::glsl::Offer;
use crate::interface::{self, Checked};
use crate::ir::{Builder, Class, Declaration, Module, Port, Wire};
use crate::lang::{Feature, Rate, words};
use crate::lower::{Destination, lower};
use crate::passes::for_glsl::{self, PortingRules};
use crate::source::{Map, Name};
use crate::tree::{Role, Storage, Tree};

/// `program` has every stage, or none for a shader alone.
pub(super) fn port(
    ir: &mut Builder<'_>,
    shader: &Checked,
    offer: &Offer,
    program: &[Module<'_>],
) -> Result<(), Refusal> {
    let rules = PortingRules {
        can_have: &|feature| offer.can_have(feature),
        program,
        color_locations: &added_color_locations(shader, offer).map_err(Refusal::Unlinkable)?,
    };
    if !offer.spec.is_native()
        && let Some(input) = for_glsl::input_of_renamed_struct(ir, &rules)
    {
        let message = "in a browser, this struct must have the same name in both stages".into();
        return Err(Refusal::Unsupported { message, span: Some(input) });
    }
    for_glsl::port(ir, &rules);
    Ok(())
}

/// ESSL leaves the driver no choice among several outputs, so they go where reflection has them.
fn added_color_locations(shader: &Checked, offer: &Offer) -> Result<Map<Name, u32>, Report> {
    if !offer.can_have(Feature::OutputLocationsRequired) {
        return Ok(Map::default());
    }
    let tree = &shader.tree;
    let variables = tree.global_variables().map(|(_, variable)| variable);
    let colors: Vec<_> =
        variables.filter(|variable| tree.role(variable) == Some(Role::FragmentOutput)).collect();
    if colors.len() < 2 || colors.iter().all(|color| color.location.is_some()) {
        return Ok(Map::default());
    }
    let slots = interface::locate_colors(shader)?;
    Ok(slots.iter().map(|slot| (tree.variables[slot.variable].name, slot.location)).collect())
}

/// Each stage as the others see it.
pub(super) fn as_neighbours(program: &[Arc<Checked>]) -> Vec<Module<'_>> {
    program.iter().map(|shader| as_neighbour(shader)).collect()
}

fn as_neighbour(shader: &Checked) -> Module<'_> {
    let mut ir = lower(shader, Destination::Gl);
    complete_vertex_blocks(&mut ir, &shader.tree);
    ir.module
}

/// Adds the members of a `gl_PerVertex` that is declared again, and that no code needs. The next
/// stage has them too, or it would not link. It comes after the passes, so nothing writes them.
pub(super) fn complete_vertex_blocks(ir: &mut Builder<'_>, tree: &Tree) {
    for &id in &tree.builtins {
        let variable = &tree.variables[id];
        let is_member = words::variable(variable.name).is_some_and(|row| row.is_per_vertex);
        let Some(builtin) = variable.builtin.filter(|_| is_member) else { continue };
        let rate = tree.decorations_of(variable).rate;
        let port =
            Port { rate, invariant: variable.invariant, ..Port::plain(Wire::Builtin(builtin)) };
        let class = match variable.storage {
            Storage::Input if tree.modes.redeclares_vertex_inputs && rate == Rate::PerVertex => {
                Class::Input(port)
            }
            Storage::Output if tree.modes.redeclares_vertex_outputs => Class::Output(port),
            _ => continue,
        };
        let is_same = |other: Class| {
            other.port().is_some_and(|other| other.wire == port.wire)
                && std::mem::discriminant(&other) == std::mem::discriminant(&class)
        };
        if ir.find_global(is_same).is_none() {
            ir.span = variable.span;
            ir.add_global(variable.name, variable.ty, variable.precision, class);
            let added = ir.declared[ir.declared.len() - 1];
            ir.globals[added].declaration = Declaration {
                builtin: Some(builtin),
                decorations: variable.decorations,
                ..Declaration::default()
            };
        }
    }
}
