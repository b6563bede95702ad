//! What the stage as a whole needs, and its global variables.

use super::{Outcome, Survey};
use crate::emit::glsl::builtin_variables::{stand_in, wired_builtin};
use crate::emit::glsl::port_blocks::{is_in_vertex_block, member_type};
use crate::ir::{Class, Global, Port};
use crate::lang::Feature::{self, *};
use crate::lang::{Bits, BuiltinVariable, Decorations, DepthLayout, Extension, FragCoordLayout};
use crate::lang::{Interpolation, Memory, Rate, Sampling, Type};

impl Survey<'_> {
    pub(super) fn modes(&mut self) -> Outcome {
        let ir = self.ir;
        let modes = ir.modes;
        self.span = ir.functions[ir.entry].span;
        // Multiview is one of ESSL's extensions to the tables, and the printer asks the desktop for it.
        let has_views = ir.view_count.is_some() && self.is_essl();
        // These add to `gl_PerVertex`, so the other tessellation stage may count on them.
        let keeps = |extension| {
            self.is_essl()
                && ir.features.has(TessellationStage)
                && ir.extensions.contains(extension)
        };
        let has_invocations = modes.invocations.is_some_and(|count| count > 1);
        #[rustfmt::skip]
        let needs = [
            (has_views, ViewCountLayout, "multiview"),
            (keeps(Extension::OesTessellationPointSize), PointSizes, "`gl_PointSize`"),
            (keeps(Extension::ExtClipCullDistance), ClipDistances, "`gl_ClipDistance`"),
            (has_invocations, InvocationsLayout, "`invocations`"),
            (modes.early_fragment_tests, EarlyTestsLayout, "`early_fragment_tests`"),
            (modes.blend_equations != 0, AdvancedBlendLayouts, "the advanced blend equations"),
            (modes.states_feedback, EnhancedLayouts, "the `xfb_` qualifiers"),
        ];
        self.need_each(&needs)
    }

    fn need_each(&mut self, needs: &[(bool, Feature, &str)]) -> Outcome {
        needs
            .iter()
            .try_for_each(|&(is_needed, feature, what)| self.need_if(is_needed, feature, what))
    }

    pub(super) fn globals(&mut self) -> Outcome {
        let ir = self.ir;
        for (_, global) in ir.declared_globals() {
            self.span = ir[global.place].span;
            let ty = ir[global.place].ty;
            let decorations = ir.decorations_of(&global);
            match global.class {
                Class::Input(port) | Class::Output(port) => {
                    match wired_builtin(&global) {
                        Some(builtin) => self.builtin(&global, builtin)?,
                        None if decorations.is_fixed_function && self.offer.is_compatibility => {}
                        None => self.port(&global, port, decorations)?,
                    }
                    self.interpolation(port)?;
                }
                Class::Uniform { .. } => self.uniform(&global, decorations)?,
                Class::Block { .. } => {
                    self.need(UniformBlocks, "uniform blocks")?;
                    self.need_if(decorations.binding.is_some(), Bindings, "`layout(binding)`")?;
                    self.buffer_block(&global)?;
                }
                Class::Buffer { .. } => {
                    self.need(StorageBlocks, "storage blocks")?;
                    self.buffer_block(&global)?;
                }
                Class::Private | Class::Shared | Class::Counter { .. } | Class::PushConstant(_) => {
                    self.held_type(ty)?;
                    self.own_variable(ty)?;
                }
            }
        }
        Ok(())
    }

    fn interpolation(&mut self, port: Port) -> Outcome {
        let is_linear = port.interpolation == Interpolation::NoPerspective;
        self.need_if(is_linear, NoPerspectiveQualifier, "`noperspective`")?;
        self.need_if(port.sampling == Sampling::Sample, SampleQualifier, "`sample`")
    }

    fn builtin(&mut self, global: &Global, builtin: BuiltinVariable) -> Outcome {
        use BuiltinVariable::*;
        let (ir, offer) = (self.ir, self.offer);
        self.need_if(is_in_vertex_block(ir, offer, global), PortBlocks, "`gl_PerVertex`")?;
        match builtin {
            // Every stage that can have a position has it, and every language has some way to colours.
            Position | FragColor | FragData | SecondaryFragColor | SecondaryFragData => {
                return Ok(());
            }
            ViewId if !self.is_essl() => return Ok(()),
            DrawId if stand_in(self.dialect, builtin).is_some() => return Ok(()),
            FragCoord if ir.modes.frag_coord.unwrap_or_default() != FragCoordLayout::default() => {
                self.need(CoordinateLayouts, "layouts for `gl_FragCoord`")?;
            }
            FragDepth if ir.depth_layout != DepthLayout::Any => {
                self.need(DepthLayouts, "depth layouts")?;
            }
            _ => {}
        }
        let Some(spelling) = offer.variable(builtin) else { return Ok(()) };
        if !offer.can_have(spelling.needs) {
            return self.refuse(offer.lack(&format!("`{}`", ir.name(global.name)), |other| {
                other.way_to(other.variable(builtin)?.needs)
            }));
        }
        self.need(spelling.needs, spelling.name)
    }

    fn port(&mut self, global: &Global, port: Port, decorations: Decorations) -> Outcome {
        let ir = self.ir;
        let facts = ir.stage.facts();
        let is_input = matches!(global.class, Class::Input(_));
        let is_attribute = is_input && !facts.reads_varyings;
        let is_varying = if is_input { facts.reads_varyings } else { facts.writes_varyings };
        let is_located = global.declaration.location.is_some();
        let block = decorations.member_of.map(|block| ir.port_blocks[block]);

        let whole = ir[global.place].ty;
        let ty = block.map_or(whole, |block| member_type(ir, whole, block));
        self.held_type(ty)?;
        self.own_variable(ty)?;
        let contents = ir.types.contents(ty);
        let has_block_arrays = block.is_some_and(|block| block.dimensions > 1);
        let is_located_block = is_located && block.is_some() && !self.is_essl();
        // What an ESSL source nests, the text may nest, unless that has lost its block.
        let may_nest = !ir.features.has(NestedVaryings) && self.offer.can_have(PortBlocks);
        let nests = is_varying && block.is_none() && !may_nest && self.nests(ty, port.rate);
        #[rustfmt::skip]
        let needs = [
            (block.is_some(), PortBlocks, "blocks of inputs and outputs"),
            (has_block_arrays, ArraysOfArrays, "arrays of arrays"),
            (has_block_arrays, NestedVaryings, "arrays of arrays of blocks"),
            (!is_input && !is_varying && contents.array_depth > 1, NestedVaryings, "arrays of arrays of colours"),
            (is_located_block, EnhancedLayouts, "locations in blocks"),
            (is_located && is_varying, VaryingLocations, "locations on varyings"),
            (is_located && !is_varying, EndLocations, "`layout(location)`"),
            (global.declaration.blend_index.is_some(), BlendIndexLayout, "dual-source blending"),
            (decorations.component.is_some(), EnhancedLayouts, "`layout(component)`"),
            (decorations.feedback.is_some(), EnhancedLayouts, "the `xfb_` qualifiers"),
            (decorations.stream != 0, VertexStreams, "vertex streams"),
            (is_attribute && contents.has_array, AttributeArrays, "arrays as vertex inputs"),
            (is_attribute && contents.has_double, DoubleAttributes, "doubles as vertex inputs"),
            (contents.struct_depth > 0, StructVaryings, "structs as varyings"),
            (nests, NestedVaryings, "varyings that nest arrays or structs"),
        ];
        self.need_each(&needs)?;

        if let Some(first) = global.declaration.location.filter(|_| !is_varying && self.is_essl()) {
            let row = global.declaration.blend_index.unwrap_or(0);
            let ports = if is_attribute { "vertex inputs" } else { "colours" };
            for location in (first..).take(contents.locations as usize) {
                let is_shared = !self.end_locations.insert((row, location));
                self.need_if(
                    is_shared,
                    SharedLocations,
                    &format!("{ports} that share a location"),
                )?;
            }
        }
        Ok(())
    }

    /// Whether a varying has an array or a struct inside another. A struct for each vertex is none.
    fn nests(&self, whole: Type, rate: Rate) -> bool {
        let types = &self.ir.types;
        let is_one_struct = rate == Rate::PerVertex && !types.is_array(types.part(whole, 0));
        let contents = types.contents(if is_one_struct { types.part(whole, 0) } else { whole });
        contents.struct_depth + u32::from(contents.array_depth) > 1
    }

    fn uniform(&mut self, global: &Global, decorations: Decorations) -> Outcome {
        let ir = self.ir;
        let ty = ir[global.place].ty;
        self.held_type(ty)?;
        let initial = global.declaration.initializer.and_then(|constant| ir.scalars(constant));
        let starts_as_zero = initial.unwrap_or_default().iter().all(|&bits| bits == Bits::ZERO);
        self.need_each(&[
            (!starts_as_zero, UniformInitializers, "initialisers on uniforms"),
            (global.declaration.location.is_some(), UniformLocations, "locations on uniforms"),
            (decorations.binding.is_some(), Bindings, "`layout(binding)`"),
        ])?;
        if self.is_essl() && ir.types.contents(ty).images > 0 {
            self.essl_image(decorations)?;
        }
        Ok(())
    }

    /// ESSL 3.20, section 4.4.7.
    fn essl_image(&mut self, Decorations { format, memory, .. }: Decorations) -> Outcome {
        let Some(format) = format else { return self.need(DesktopImages, "images with no format") };
        let keyword = format.keyword();
        self.need_if(!format.is_in_essl(), DesktopImages, &format!("the format `{keyword}`"))?;
        let goes_both_ways = !memory.intersects(Memory::READ_ONLY | Memory::WRITE_ONLY);
        let what = format!("`{keyword}` images that are neither `readonly` nor `writeonly`");
        self.need_if(goes_both_ways && !format.is_one_word(), DesktopImages, &what)
    }

    fn buffer_block(&mut self, global: &Global) -> Outcome {
        let ir = self.ir;
        let ty = ir[global.place].ty;
        let has_instance = !ir.name(global.name).is_empty();
        self.need_if(has_instance, BlockInstances, "instance names on blocks")?;
        let has_arrays = ir.types.lengths(ty).count() > 1;
        self.need_if(has_arrays, ArraysOfArrays, "arrays of arrays")?;
        self.need_if(has_arrays, NestedVaryings, "arrays of arrays of blocks")?;
        self.nesting(ty)?;
        for member in ir.types.fields(ir.types.without_array(ty)) {
            self.span = member.span;
            self.need_if(
                member.offset.is_some(),
                EnhancedLayouts,
                "`offset` and `align` in blocks",
            )?;
            self.held_type(member.ty)?;
        }
        Ok(())
    }
}
