//! Gives each sampler in an array or struct a global or a parameter of its own, and picks among
//! them with a `switch` where an index is not constant. No device feature is needed for that.
//!
//! ```text
//! struct Layer { float gain; sampler2D map; };         struct Layer { float gain; };
//! uniform Layer layers[2];                             uniform Layer layers[2];
//!                                                      uniform sampler2D map0, map1;
//! vec4 read(Layer layer);                       =>     vec4 read(Layer layer, sampler2D map);
//! read(layers[i]);                                     switch (i) {
//!                                                          case 0: read(layers[i], map0); break;
//!                                                          default: read(layers[i], map1);
//!                                                      }
//! ```
//!
//! The language lets what holds a sampler be only a uniform, a parameter, or a part of those.
//! Images are taken for samplers here.

mod roots;
mod uses;

use super::Pass;
use crate::ir::{Builder, Value};
use crate::lang::Type;
use crate::source::{List, Map};

pub(super) const PASS: Pass = Pass { name: "hoist-samplers", run: |ir, _| run(ir) };

/// What has become of a place or value that held samplers.
#[derive(Clone)]
struct Holder {
    /// Its type, with the samplers.
    ty: Type,
    /// The same without its samplers, if anything is left.
    numbers: Option<Value>,
    /// All the samplers of the uniform or parameter that it is a part of.
    samplers: List<Value>,
    /// Where its own are among those, if each index in `subscripts` is zero.
    first: u32,
    subscripts: Vec<Subscript>,
}

/// A subscript that is not constant, into an array of `length` elements.
#[derive(Clone, Copy)]
struct Subscript {
    index: Value,
    length: u32,
    samplers_each: u32,
}

struct Hoister {
    /// By type: the same without samplers. It is `None` where nothing is left.
    stripped: Vec<Option<Type>>,
    holders: Map<Value, Holder>,
}

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.types.compounds().any(|ty| holds_samplers(ir, ty)) {
        return false;
    }
    let mut hoister = Hoister { stripped: strip_types(ir), holders: Map::default() };
    if hoister.split_roots(ir).is_some() {
        ir.rewrite(|ir, id| hoister.edit(ir, id));
    }
    true
}

fn holds_samplers(ir: &Builder<'_>, ty: Type) -> bool {
    ty.is_compound() && ir.types.holds_opaque(ty)
}

fn strip_types(ir: &mut Builder<'_>) -> Vec<Option<Type>> {
    let mut stripped = Vec::new();
    // A type comes after those that it is made of.
    for ty in ir.types.all() {
        stripped.push(strip_type(ir, ty, &stripped));
    }
    stripped
}

fn strip_type(ir: &mut Builder<'_>, ty: Type, stripped: &[Option<Type>]) -> Option<Type> {
    let contents = ir.types.contents(ty);
    if contents.opaques == 0 {
        return Some(ty);
    }
    if let Some((element, length)) = ir.types.as_array(ty) {
        let element = stripped[element.index()]?;
        return Some(ir.types.to_mut().array(element, length));
    }
    if contents.scalars == 0 {
        return None;
    }
    let mut definition = ir.types.as_struct(ty)?.clone();
    definition.fields.retain_mut(|field| {
        let Some(numbers) = stripped[field.ty.index()] else { return false };
        field.ty = numbers;
        true
    });
    Some(ir.types.to_mut().add_struct(definition))
}
