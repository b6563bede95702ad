//! Splitting the uniforms and parameters that hold samplers.

use super::{Hoister, Holder, holds_samplers};
use crate::ir::{Block, Builder, Class, Global, Value};
use crate::lang::limits::{PARAMETERS, STRUCT_FIELDS};
use crate::lang::{Precision, Type};
use crate::source::Id;

/// A sampler's new name is only for readers, so its parts are cut to this length.
const LONGEST: usize = 128;

/// One sampler in a larger type.
struct Leaf<'a> {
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
            self.global(ir, id);
        }
        (0..ir.call_order.len())
            .try_for_each(|at| self.parameters(ir, ir.functions[ir.call_order[at]].body))
    }

    fn global(&mut self, ir: &mut Builder<'_>, id: Id<Global>) {
        let Global { name, place, class, .. } = ir.globals[id];
        let (Class::Uniform { mut binding, .. }, true) = (class, holds_samplers(ir, ir[place].ty))
        else {
            return ir.declared.push(id);
        };
        let holder = self.split(ir, place, |ir, leaf| {
            let name = format!("{}{}", ir.name(name), leaf.path);
            let (name, class) = (ir.make_name(name), Class::Uniform { offset: 0, binding });
            binding = binding.plus(1);
            ir.add_global(name, leaf.ty, leaf.precision, class)
        });
        ir.declared.extend(holder.numbers.map(|_| id));
    }

    fn parameters(&mut self, ir: &mut Builder<'_>, body: Id<Block>) -> Option<()> {
        let (old, mut new) = (ir.parameters(body).to_vec(), Vec::new());
        ir.require("parameters", count_samplers(ir, old.iter().copied()), PARAMETERS)?;
        for parameter in old {
            if !holds_samplers(ir, ir[parameter].ty) {
                new.push(parameter);
                continue;
            }
            let op = ir[parameter].op;
            let holder =
                self.split(ir, parameter, |ir, leaf| ir.add(op, leaf.ty, leaf.precision, &[]));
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
        mut declare: impl FnMut(&mut Builder<'_>, Leaf<'_>) -> Value,
    ) -> &Holder {
        let (whole, mut samplers) = (ir[root], Vec::new());
        let top = Leaf { path: "", ty: whole.ty, precision: whole.precision };
        for_each_sampler(ir, top, &mut |ir, leaf| samplers.push(declare(ir, leaf)));
        let numbers = self.stripped[whole.ty.index()].map(|ty| {
            ir[root].ty = ty;
            root
        });
        let samplers = ir.list(&samplers);
        let holder = Holder { ty: whole.ty, numbers, samplers, first: 0, steps: Vec::new() };
        self.holders.entry(root).or_insert(holder)
    }
}

fn count_samplers(ir: &Builder<'_>, roots: impl Iterator<Item = Value>) -> usize {
    let each = roots.map(|id| ir.types.contents(ir[id].ty).samplers);
    each.fold(0, u32::saturating_add) as usize
}

fn for_each_sampler(
    ir: &mut Builder<'_>,
    whole: Leaf<'_>,
    visit: &mut impl FnMut(&mut Builder<'_>, Leaf<'_>),
) {
    if !whole.ty.is_compound() {
        return visit(ir, whole);
    }
    for at in 0..ir.types.part_count(whole.ty) {
        let ty = ir.types.part(whole.ty, at);
        if ir.types.contents(ty).samplers > 0 {
            let (path, precision) = match ir.types.fields(whole.ty).get(at as usize) {
                Some(field) => (
                    format!("{:.LONGEST$}.{:.LONGEST$}", whole.path, ir.name(field.name)),
                    field.precision,
                ),
                None => (format!("{}[{at}]", whole.path), whole.precision),
            };
            for_each_sampler(ir, Leaf { path: &path, ty, precision }, visit);
        }
    }
}
