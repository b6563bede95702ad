//! Splitting the uniforms and parameters that hold samplers.

use super::{Hoister, Holder, holds_samplers};
use crate::ir::{Block, Builder, Class, Global, Value};
use crate::lang::limits::{PARAMETERS, STRUCT_FIELDS};
use crate::lang::{Precision, Type};
use crate::passes::globals;
use crate::source::Id;

/// A sampler's new name is only for readers, so its parts are cut to this length.
const LONGEST_NAME: usize = 128;

/// A part of a uniform or parameter, at any depth.
struct Part<'a> {
    /// The subscripts and fields that lead to it.
    path: &'a str,
    ty: Type,
    precision: Option<Precision>,
}

impl Hoister {
    /// `None` if there are too many samplers.
    pub(super) fn split_roots(&mut self, ir: &mut Builder<'_>) -> Option<()> {
        let count = count_samplers(ir, ir.declared_globals().map(|(_, global)| global.place));
        ir.require("samplers", count, STRUCT_FIELDS)?;
        for id in std::mem::take(&mut ir.declared) {
            self.split_global(ir, id);
        }
        for at in 0..ir.call_order.len() {
            self.split_parameters(ir, ir.functions[ir.call_order[at]].body)?;
        }
        Some(())
    }

    /// Declares the global again, or else its samplers and then what is left of it.
    fn split_global(&mut self, ir: &mut Builder<'_>, id: Id<Global>) {
        let whole @ Global { name, place, class, .. } = ir.globals[id];
        let mut binding = match class {
            Class::Uniform { binding, .. } if holds_samplers(ir, ir[place].ty) => binding,
            _ => return ir.declared.push(id),
        };
        let holder = self.split(ir, place, |ir, sampler| {
            let name = format!("{}{}", ir.name(name), sampler.path);
            let name = ir.make_name(name);
            let class = Class::Uniform { offset: 0, binding };
            binding = binding.plus(1);
            let hoisted = ir.add_global(name, sampler.ty, sampler.precision, class);
            globals::decorate_like(ir, hoisted, &whole);
            hoisted
        });
        if holder.numbers.is_some() {
            ir.declared.push(id);
        }
    }

    fn split_parameters(&mut self, ir: &mut Builder<'_>, body: Id<Block>) -> Option<()> {
        let old = ir.parameters(body).to_vec();
        // This is checked first too, so that no time goes into a list that is far too long.
        ir.require("parameters", count_samplers(ir, old.iter().copied()), PARAMETERS)?;
        let mut new = Vec::new();
        for parameter in old {
            if !holds_samplers(ir, ir[parameter].ty) {
                new.push(parameter);
                continue;
            }
            let op = ir[parameter].op;
            let holder = self
                .split(ir, parameter, |ir, sampler| ir.add(op, sampler.ty, sampler.precision, &[]));
            new.extend(holder.numbers.iter().chain(&ir.values[holder.samplers]));
        }
        ir.blocks[body].parameters = ir.list(&new);
        ir.require("parameters", new.len(), PARAMETERS)
    }

    /// Has `declare` make each sampler of `root`, which keeps only its numbers.
    fn split(
        &mut self,
        ir: &mut Builder<'_>,
        root: Value,
        mut declare: impl FnMut(&mut Builder<'_>, Part<'_>) -> Value,
    ) -> &Holder {
        let whole = ir[root];
        let mut samplers = Vec::new();
        let top = Part { path: "", ty: whole.ty, precision: whole.precision };
        for_each_sampler(ir, top, &mut |ir, sampler| samplers.push(declare(ir, sampler)));
        let mut numbers = None;
        if let Some(ty) = self.stripped[whole.ty.index()] {
            ir[root].ty = ty;
            numbers = Some(root);
        }
        let samplers = ir.list(&samplers);
        let holder = Holder { ty: whole.ty, numbers, samplers, first: 0, subscripts: Vec::new() };
        self.holders.entry(root).or_insert(holder)
    }
}

fn count_samplers(ir: &Builder<'_>, roots: impl Iterator<Item = Value>) -> usize {
    let each = roots.map(|id| ir.types.contents(ir[id].ty).opaques);
    each.fold(0, u32::saturating_add) as usize
}

fn for_each_sampler(
    ir: &mut Builder<'_>,
    whole: Part<'_>,
    visit: &mut impl FnMut(&mut Builder<'_>, Part<'_>),
) {
    if !whole.ty.is_compound() {
        return visit(ir, whole);
    }
    for at in 0..ir.types.part_count(whole.ty) {
        let ty = ir.types.part(whole.ty, at);
        if ir.types.holds_opaque(ty) {
            let (path, precision) = match ir.types.fields(whole.ty).get(at as usize) {
                Some(field) => (
                    format!("{:.LONGEST_NAME$}.{:.LONGEST_NAME$}", whole.path, ir.name(field.name)),
                    field.precision,
                ),
                None => (format!("{}[{at}]", whole.path), whole.precision),
            };
            for_each_sampler(ir, Part { path: &path, ty, precision }, visit);
        }
    }
}
