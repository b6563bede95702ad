//! What some built-in functions ask of their arguments, beyond the types (GLSL 4.60, section 8).

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::{Builtin, Feature, GatherOffsets, Memory, words};
use crate::source::{Id, Name, Span, Stage};
use crate::tree::{Expr, ExprKind, Storage};

/// The components of a texel.
const COMPONENTS: i64 = 4;

impl Checker<'_> {
    /// `name` is the function's.
    pub(super) fn check_arguments(&mut self, op: Builtin, arguments: &[Id<Expr>], name: Span) {
        match (op, arguments) {
            (Builtin::Texture(texture), &[sampler, ..]) => {
                if let Some(at) = texture.offset_argument(self.type_of(sampler)) {
                    let limits = self.limits;
                    let range = limits.min_program_texel_offset..=limits.max_program_texel_offset;
                    self.check_offset(arguments[at], range);
                }
            }
            (_, &[interpolant, ..]) if op.interpolates() => self.check_interpolant(interpolant),
            _ if !self.is_native() => {}
            (Builtin::Gather(offsets), _) => self.check_gather(offsets, arguments),
            (Builtin::ImageLoad, &[image, ..]) => self.check_access(image, Memory::WRITE_ONLY),
            (Builtin::ImageStore, &[image, ..]) => self.check_access(image, Memory::READ_ONLY),
            (Builtin::ImageAtomic(_), &[image, ..]) => self.check_atomic_image(image),
            (Builtin::Atomic(_), &[word, ..]) => self.check_atomic_word(word),
            (Builtin::EmitVertex | Builtin::EndPrimitive, &[stream]) => {
                let streams = self.limits.native.max_vertex_streams;
                self.check_constant_below(stream, streams.into(), "a stream");
            }
            (Builtin::ControlBarrier, _) => self.check_barrier(name),
            _ => {}
        }
    }

    /// It is a constant within the device's range.
    fn check_offset(&mut self, offset: Id<Expr>, range: std::ops::RangeInclusive<i32>) {
        if self.tree.has_unseen_value(offset) {
            return;
        }
        let Some(scalars) = self.tree.value(offset) else {
            return self.report(self.not_constant(offset, "a texture offset"));
        };
        if scalars.iter().any(|&bits| !range.contains(&bits.as_i32())) {
            let (least, most) = range.into_inner();
            let message = format!("a texture offset must be from {least} to {most}");
            self.error(Code::OUT_OF_RANGE, self.span_of(offset), message);
        }
    }

    fn check_gather(&mut self, offsets: GatherOffsets, arguments: &[Id<Expr>]) {
        let Some(image) = self.type_of(arguments[0]).as_image() else { return };
        if let Some(at) = offsets.argument(image) {
            let may_be_computed =
                offsets == GatherOffsets::One && self.has(Feature::ComputedGathers);
            if !may_be_computed || self.are_constant(&arguments[at..=at]) {
                self.check_offset(arguments[at], self.limits.native.gather_offsets());
            }
        }
        if let Some(&component) = offsets.component_argument(image).and_then(|at| arguments.get(at))
        {
            self.check_constant_below(component, COMPONENTS, "the component to gather");
        }
    }

    fn check_constant_below(&mut self, argument: Id<Expr>, bound: i64, what: &str) {
        match self.integer(argument) {
            Some(number) if (0..bound).contains(&number) => {}
            Some(_) => {
                let message = format!("{what} must be from 0 to {}", bound - 1);
                self.error(Code::OUT_OF_RANGE, self.span_of(argument), message);
            }
            None => self.report(self.not_constant(argument, what)),
        }
    }

    /// The first argument of an `interpolateAt` function is one of the shader's own inputs, or an
    /// element of one. On the desktop it may be any part of one.
    fn check_interpolant(&mut self, argument: Id<Expr>) {
        let takes_parts = self.has(Feature::AnyInterpolants);
        let mut whole = argument;
        loop {
            whole = match self.tree.exprs[whole].kind {
                ExprKind::Index(base, _) => base,
                ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) if takes_parts => base,
                ExprKind::Variable(id) => {
                    let variable = &self.tree.variables[id];
                    let block = self.tree.decorations_of(variable).member_of;
                    let is_field =
                        block.is_some_and(|id| self.tree.port_blocks[id].instance != Name::EMPTY);
                    if variable.storage == Storage::Input
                        && variable.builtin.is_none()
                        && (takes_parts || !is_field)
                    {
                        return;
                    }
                    break;
                }
                _ => break,
            };
        }
        let message = "only an input, or an element of one, can be interpolated";
        self.report(Report::error(Code::INTERPOLANT, self.span_of(argument), message));
    }

    /// Reports memory that has any of the qualifiers which rule an operation out.
    fn check_access(&mut self, memory: Id<Expr>, ruled_out: Memory) {
        if let Some(qualifier) = (self.memory_of(memory) & ruled_out).keywords().next() {
            let message = format!("this is `{qualifier}`, so the function cannot take it");
            self.error(Code::MEMORY_ACCESS, self.span_of(memory), message);
        }
    }

    fn check_atomic_image(&mut self, image: Id<Expr>) {
        self.check_access(image, Memory::READ_ONLY | Memory::WRITE_ONLY);
        let root = self.tree.root_variable(image).map(|id| &self.tree.variables[id]);
        let format = root.and_then(|variable| self.tree.decorations_of(variable).format);
        if format.is_some_and(|format| !format.is_one_word()) {
            let message = "an atomic function takes an image that is `r32i`, `r32ui` or `r32f`";
            self.error(Code::MEMORY_ACCESS, self.span_of(image), message);
        }
    }

    fn check_atomic_word(&mut self, word: Id<Expr>) {
        self.check_access(word, Memory::WRITE_ONLY);
        let storage = self.tree.root_variable(word).map(|id| self.tree.variables[id].storage);
        if !matches!(storage, Some(Storage::Buffer | Storage::Shared)) {
            let message = "an atomic function takes a `shared` variable, or one in a storage block";
            self.error(Code::MEMORY_ACCESS, self.span_of(word), message);
        }
    }

    /// Every invocation of a patch must plainly reach it (section 8.16).
    fn check_barrier(&mut self, name: Span) {
        let function = self.enclosing.function.map(|id| self.tree.functions[id].name);
        if self.tree.stage == Stage::TessControl
            && (function != Some(words::MAIN) || !self.enclosing.is_always_reached())
        {
            let message =
                "here `barrier()` must be in `main`, in no branch or loop, before any `return`";
            self.error(Code::MISPLACED_JUMP, name, message);
        }
    }
}
