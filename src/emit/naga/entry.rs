//! The entry points: each takes the inputs, calls `main`, and gives the outputs.

use naga::{
    Binding, BuiltIn, Expression, FunctionArgument, FunctionResult, ShaderStage, Statement,
};

use super::points::Quad;
use super::types::Member;
use super::{Emitter, Expr};
use crate::interface::Points;
use crate::ir::{Class, Global, Module, Port, Wire};
use crate::lang::{Bits, BuiltinVariable, Interpolation, Sampling, Scalar, Type};
use crate::source::Stage;

const VERTEX_MAIN: &str = "vertex_main";
const FRAGMENT_MAIN: &str = "fragment_main";
const COMPUTE_MAIN: &str = "compute_main";

/// Whether naga, which trims and joins underscores, would take the name for an entry point's.
pub(super) fn is_entry_point(name: &str) -> bool {
    let words = name.split('_').filter(|word| !word.is_empty());
    let entry_points = [VERTEX_MAIN, FRAGMENT_MAIN, COMPUTE_MAIN, Points::ENTRY_POINT];
    entry_points.iter().any(|entry_point| entry_point.split('_').eq(words.clone()))
}

impl Emitter<'_> {
    pub(super) fn define_entry_points(&mut self) {
        match self.ir.stage {
            Stage::Vertex => self.define_entry_point(VERTEX_MAIN, ShaderStage::Vertex, None),
            Stage::Fragment => self.define_entry_point(FRAGMENT_MAIN, ShaderStage::Fragment, None),
            Stage::Compute => self.define_entry_point(COMPUTE_MAIN, ShaderStage::Compute, None),
            other => unreachable!("a {other} shader has been refused"),
        }
        if self.setup.has_points && self.setup.language.expands_points() {
            let quad = self.open_quad();
            self.define_entry_point(Points::ENTRY_POINT, ShaderStage::Vertex, Some(quad));
        }
    }

    /// With a `quad`, it is the one that draws each point as two triangles.
    fn define_entry_point(&mut self, name: &str, stage: ShaderStage, quad: Option<Quad>) {
        let ir = self.ir;
        for (_, global) in ir.declared_globals() {
            let value = match global.class {
                Class::Input(port) => Some(self.input(&global, port, quad)),
                _ => self.initial_value(&global),
            };
            if let Some(value) = value {
                let pointer = self.port_pointer(&global);
                self.store(pointer, value);
            }
        }
        if let Some(function) = self.functions[ir.entry.index()] {
            self.push(Statement::Call { function, arguments: Vec::new(), result: None });
        }
        self.give_outputs(quad);
        let function = self.finish_function();
        self.module.entry_points.push(naga::EntryPoint {
            name: name.into(),
            stage,
            early_depth_test: None,
            workgroup_size: ir.modes.local_size.unwrap_or_default(),
            workgroup_size_overrides: None,
            function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
    }

    /// `None` for zero, which every private variable starts as by itself.
    fn initial_value(&mut self, global: &Global) -> Option<Expr> {
        let initial = global.initial?;
        let is_zero = self.ir.scalars(initial)?.iter().all(|&bits| bits == Bits::ZERO);
        (!is_zero).then(|| self.expression(initial))
    }

    /// The private variable that stands for an input or output.
    /// GL has a sample mask as an array of one `int`, and this is that element.
    fn port_pointer(&mut self, global: &Global) -> Expr {
        let whole = self.expression(global.place);
        match global.class.builtin() {
            Some(BuiltinVariable::SampleMask | BuiltinVariable::SampleMaskIn) => {
                self.part(whole, 0)
            }
            _ => whole,
        }
    }

    /// The built-in integers are unsigned here.
    fn port_type(&self, global: &Global) -> Type {
        let ty = self.ir[global.place].ty;
        let is_builtin_integer =
            global.class.builtin().is_some() && self.ir.types.without_array(ty) == Type::INT;
        if is_builtin_integer { Type::UINT } else { ty }
    }

    fn input(&mut self, global: &Global, port: Port, quad: Option<Quad>) -> Expr {
        let builtin = global.class.builtin();
        if let (Some(quad), Some(builtin)) = (quad, builtin)
            && let Some(value) = self.quad_input(quad, builtin)
        {
            return value;
        }
        // A point that is not expanded is one pixel, which is at its centre.
        if builtin == Some(BuiltinVariable::PointCoord) && self.ir.feeds_rasterizer {
            return self.floats([0.5, 0.5]);
        }
        let ty = self.port_type(global);
        let expr = self.take_argument(self.name(global.name), ty, self.binding(global, port));
        if ty == self.ir[global.place].ty { expr } else { self.convert(expr, Scalar::INT) }
    }

    pub(super) fn take_builtin(&mut self, name: &str, builtin: BuiltIn) -> Expr {
        self.take_argument(Some(name.into()), Type::UINT, Binding::BuiltIn(builtin))
    }

    fn take_argument(&mut self, name: Option<String>, ty: Type, binding: Binding) -> Expr {
        let ty = self.ty(ty);
        self.add_argument(FunctionArgument { name, ty, binding: Some(binding) })
    }

    fn give_outputs(&mut self, quad: Option<Quad>) {
        let mut members = Vec::new();
        let mut components = Vec::new();
        for (_, global) in self.ir.declared_globals() {
            let Class::Output(port) = global.class else { continue };
            let builtin = global.class.builtin();
            // The language has no such output. The size only moves the corners of a quad.
            if builtin == Some(BuiltinVariable::PointSize) && self.setup.language.expands_points() {
                continue;
            }
            let ty = self.port_type(&global);
            let pointer = self.port_pointer(&global);
            let mut expr = self.load(pointer);
            if ty != self.ir[global.place].ty {
                expr = self.convert(expr, Scalar::UINT);
            }
            if let (Some(quad), Some(BuiltinVariable::Position)) = (quad, builtin) {
                expr = self.move_to_corner(quad, expr);
            }
            let binding = Some(self.binding(&global, port));
            members.push(Member { name: self.name(global.name), ty: self.ty(ty), binding });
            components.push(expr);
        }
        let value = (!members.is_empty()).then(|| {
            let ty = self.structure(Some("Outputs".into()), members);
            self.function.result = Some(FunctionResult { ty, binding: None });
            self.add(Expression::Compose { ty, components })
        });
        self.push(Statement::Return { value });
    }

    fn binding(&self, global: &Global, port: Port) -> Binding {
        let (location, blend_index) = match port.wire {
            Wire::Builtin(variable) => return Binding::BuiltIn(builtin(variable, port.invariant)),
            Wire::Location { location, blend_index, .. } => (location, blend_index),
            Wire::Packed(_) => unreachable!("packed varyings have been split"),
        };
        let is_output = matches!(global.class, Class::Output(_));
        let is_varying = global.class.is_varying_in(self.ir.stage);
        // Desktop GLSL asks only the fragment shader to call an integer `flat`.
        let is_integer = self.ir[global.place].ty.scalar().is_some_and(Scalar::is_integer);
        let how = if is_integer { Interpolation::Flat } else { port.interpolation };
        let interpolation = is_varying.then(|| interpolation(how));
        let is_interpolated = is_varying && how != Interpolation::Flat;
        let sampling = is_interpolated.then(|| sampling(port.sampling));
        let blend_src = (is_output && is_dual_source(self.ir)).then_some(blend_index.into());
        Binding::Location { location, interpolation, sampling, blend_src, per_primitive: false }
    }
}

fn is_dual_source(ir: &Module<'_>) -> bool {
    let mut ports = ir.declared_globals().filter_map(|(_, global)| global.class.port());
    ports.any(|port| matches!(port.wire, Wire::Location { blend_index: 1, .. }))
}

fn interpolation(interpolation: Interpolation) -> naga::Interpolation {
    match interpolation {
        Interpolation::Smooth => naga::Interpolation::Perspective,
        Interpolation::NoPerspective => naga::Interpolation::Linear,
        Interpolation::Flat => naga::Interpolation::Flat,
    }
}

fn sampling(sampling: Sampling) -> naga::Sampling {
    match sampling {
        Sampling::Center => naga::Sampling::Center,
        Sampling::Centroid => naga::Sampling::Centroid,
        Sampling::Sample => naga::Sampling::Sample,
    }
}

fn builtin(variable: BuiltinVariable, invariant: bool) -> BuiltIn {
    match variable {
        BuiltinVariable::Position => BuiltIn::Position { invariant },
        BuiltinVariable::FragCoord => BuiltIn::Position { invariant: false },
        BuiltinVariable::VertexId => BuiltIn::VertexIndex,
        BuiltinVariable::InstanceId => BuiltIn::InstanceIndex,
        BuiltinVariable::PointSize => BuiltIn::PointSize,
        BuiltinVariable::ClipDistance => BuiltIn::ClipDistances,
        BuiltinVariable::PointCoord => BuiltIn::PointCoord,
        BuiltinVariable::FrontFacing => BuiltIn::FrontFacing,
        BuiltinVariable::FragDepth => BuiltIn::FragDepth,
        BuiltinVariable::SampleId => BuiltIn::SampleIndex,
        BuiltinVariable::SampleMask | BuiltinVariable::SampleMaskIn => BuiltIn::SampleMask,
        BuiltinVariable::NumWorkGroups => BuiltIn::NumWorkGroups,
        BuiltinVariable::WorkGroupId => BuiltIn::WorkGroupId,
        BuiltinVariable::LocalInvocationId => BuiltIn::LocalInvocationId,
        BuiltinVariable::GlobalInvocationId => BuiltIn::GlobalInvocationId,
        BuiltinVariable::LocalInvocationIndex => BuiltIn::LocalInvocationIndex,
        other => unreachable!("{other:?} has been replaced or refused"),
    }
}
