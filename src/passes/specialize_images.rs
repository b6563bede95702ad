//! Gives a function a copy for each choice of images that it is called with. Beyond GL, an image's
//! format and its memory qualifiers are part of its type, and a parameter has no format. For want of
//! one, Mesa's GL refuses atomics on it.
//!
//! ```text
//! void put(image2D to, vec4 c) { ... to ... }            void put(vec4 c) { ... left ... }
//! put(left, a); put(right, b); put(left, c);     =>      void put(vec4 c) { ... right ... }
//! ```
//!
//! In ESSL and GLSL an element of an array is still passed. For the other targets, it runs once each
//! image is a global or a parameter of its own.

use super::Pass;
use crate::ir::{Block, Builder, Edit, Function, Jump, Op, Value};
use crate::lang::Feature;
use crate::source::{Id, Map, Name};

pub(super) const PASS: Pass =
    Pass { name: "specialize-images", run: |ir, _| ir.features.has(Feature::Images) && run(ir) };

/// The choices of images may double with each level of calls.
const MOST_COPIES: usize = 4096;

/// By parameter, the global that takes its place. Only a function that is kept for other modules
/// has images that no global stands for.
type Images = Vec<Option<Value>>;

struct Copies {
    known: Map<(Id<Function>, Images), Id<Function>>,
    /// By function: what calls have asked for in its place. A copy has no code of its own yet.
    wanted: Vec<Vec<(Id<Function>, Images)>>,
}

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.call_order.iter().any(|&function| takes_images(ir, function)) {
        return false;
    }
    let mut copies = Copies { known: Map::default(), wanted: vec![Vec::new(); ir.functions.len()] };
    let mut order = Vec::new();
    // Callers come first, so all the copies of a function have been asked for when its turn comes.
    for function in std::mem::take(&mut ir.call_order).into_iter().rev() {
        let first = order.len();
        let mut stays = ir.is_root(function) || !takes_images(ir, function);
        for (copy, images) in std::mem::take(&mut copies.wanted[function.index()]) {
            if copy == function {
                stays = true;
            } else if ir.check_size().is_ok() {
                ir.functions[copy].body = copy_body(ir, function, &images);
                order.push(copy);
            }
        }
        // The copying has bound the original's values to those of the last copy.
        ir.end_pass();
        order.extend(stays.then_some(function));
        for &caller in &order[first..] {
            ir.rewrite_block(ir.functions[caller].body, &mut |ir, id| copies.redirect(ir, id));
        }
    }
    order.reverse();
    ir.call_order = order;
    true
}

fn takes_images(ir: &Builder<'_>, function: Id<Function>) -> bool {
    let parameters = ir.parameters(ir.functions[function].body);
    parameters.iter().any(|&parameter| ir[parameter].ty.is_storage_image())
}

impl Copies {
    /// Has a call that passes images go to the copy that has them.
    fn redirect(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let Op::Call(callee) = ir[id].op else { return Edit::Keep };
        if !takes_images(ir, callee) {
            return Edit::Keep;
        }
        let mut images = Images::new();
        let mut others = Vec::new();
        for &argument in ir.arguments(id) {
            let is_global = matches!(ir[argument].op, Op::Global(_));
            let image = Some(argument).filter(|_| is_global && ir[argument].ty.is_storage_image());
            images.push(image);
            others.extend(image.is_none().then_some(argument));
        }
        let is_original = others.len() == images.len();
        let copy = *self.known.entry((callee, images)).or_insert_with_key(|(_, images)| {
            let mut unexported = Function { export: None, ..ir.functions[callee] };
            // In text, the copies of one function would be overloads with the same parameters.
            if ir.target.links_by_name {
                unexported.name = Name::EMPTY;
            }
            let copy = if is_original { callee } else { ir.functions.push(unexported) };
            self.wanted[callee.index()].push((copy, images.clone()));
            copy
        });
        ir.require("copies of functions that take images", self.known.len(), MOST_COPIES);
        ir[id].op = Op::Call(copy);
        ir.set_arguments(id, &others);
        Edit::Keep
    }
}

fn copy_body(ir: &mut Builder<'_>, original: Id<Function>, images: &Images) -> Id<Block> {
    let Block { parameters, code, .. } = ir.blocks[ir.functions[original].body];
    let mut remaining = Vec::new();
    for (at, image) in images.iter().enumerate() {
        let parameter = ir.item(parameters, at);
        let replacement = image.unwrap_or_else(|| {
            let declaration = ir[parameter];
            remaining.push(ir.instructions.push(declaration));
            remaining[remaining.len() - 1]
        });
        ir.replace(parameter, replacement);
    }
    let open = ir.open();
    if let Some(jump) = ir.copy_until_jump(code) {
        ir.copy(jump);
    }
    let body = ir.close(open, Jump::Return, &[]);
    let parameters = ir.list(&remaining);
    ir.blocks.push(Block { parameters, ..body })
}
