//! Uniforms that are bound or located by a `layout`: samplers, images and atomic counters (GLSL 4.60,
//! sections 4.4.3 and 4.4.6 to 4.4.8), and the memory qualifiers (section 4.10).

use super::layout::{Layout, Setting};
use super::layout_words::{Choice, Part};
use super::qualifiers::Kind;
use super::{Checker, Declaration, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::{Decorations, Feature, ImageFormat, Memory, Precision, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Variable};

const COUNTER_BYTES: u32 = 4;

impl Checker<'_> {
    /// The parts of a `layout` that a uniform takes, whose innermost type is `element`.
    pub(super) fn uniform_parts(&self, element: Type) -> Part {
        match element {
            _ if !self.is_native() => Part::empty(),
            Type::ERROR => Part::all(),
            Type::ATOMIC_COUNTER => Part::BINDING | Part::OFFSET,
            _ if element.is_storage_image() => Part::LOCATION | Part::BINDING | Part::FORMAT,
            _ if element.is_opaque() => Part::LOCATION | Part::BINDING,
            _ => Part::LOCATION,
        }
    }

    /// Gives a variable or a parameter its memory qualifiers, if it is an image.
    pub(super) fn apply_memory(&mut self, qualifiers: &Qualifiers, variable: &mut Variable) {
        let Some(span) = qualifiers.span(Kind::Memory) else { return };
        let element = self.tree.types.without_array(variable.ty);
        if element.is_storage_image() {
            self.decorate(variable, |decorations| decorations.memory = qualifiers.memory);
        } else if element != Type::ERROR {
            let place = "anything but an image, or a storage block and its members";
            self.report(self.does_not_apply(Code::MISPLACED_QUALIFIER, span, place));
        }
    }

    pub(super) fn apply_uniform_layout(
        &mut self,
        declaration: &Declaration,
        variable: &mut Variable,
    ) {
        let layout = declaration.layout;
        if let Some(Setting { span, .. }) = self.setting(layout, Part::LOCATION)
            && self.require(Feature::UniformLocations, span, "locations for uniforms")
        {
            let locations = self.limits.native.max_uniform_locations;
            variable.location = self.number_within(layout, Part::LOCATION, 0..locations);
        }
        let element = self.tree.types.without_array(variable.ty);
        if element == Type::ATOMIC_COUNTER {
            self.place_counter(declaration, variable);
        } else if element.is_storage_image() {
            let binding = self.binding(layout, variable.ty, self.units_for(element));
            let format = self.image_format(layout, variable);
            self.decorate(variable, |decorations| {
                *decorations = Decorations { binding, format, ..*decorations };
            });
        } else if element.is_opaque() {
            let binding = self.binding(layout, variable.ty, self.units_for(element));
            self.decorate(variable, |decorations| decorations.binding = binding);
        }
    }

    /// How many bindings there are for a sampler or an image of this type.
    fn units_for(&self, element: Type) -> u32 {
        if element.is_storage_image() {
            return self.limits.native.max_image_units;
        }
        self.limits.max_combined_texture_image_units
    }

    /// For an array of samplers or images that has got its size after its binding.
    pub(super) fn check_late_bindings(&mut self, variable: &Variable) {
        let element = self.tree.types.without_array(variable.ty);
        let units = self.units_for(element);
        // A first binding that is too high has had its error.
        if let Some(first) = self.tree.decorations_of(variable).binding
            && element.is_opaque()
            && first < units
        {
            self.check_last_binding(first, variable.ty, units, variable.span);
        }
    }

    /// The first binding of something of type `ty`, whose elements each take one of so `many`.
    pub(super) fn binding(&mut self, layout: Layout, ty: Type, many: u32) -> Option<u32> {
        let Setting { number: first, span, .. } = self.setting(layout, Part::BINDING)?;
        self.check_last_binding(first, ty, many, span);
        Some(first)
    }

    fn check_last_binding(&mut self, first: u32, ty: Type, many: u32, span: Span) {
        let end = first.saturating_add(self.tree.types.element_count(ty));
        if end > many {
            let message = format!("this needs binding {}, but they must be below {many}", end - 1);
            self.error(Code::LAYOUT, span, message);
        }
    }

    fn image_format(&mut self, layout: Layout, variable: &Variable) -> Option<ImageFormat> {
        let memory = self.tree.decorations_of(variable).memory;
        let is_essl = !self.has(Feature::DesktopImages);
        let Some(Setting { choice: Choice::Format(format), span, .. }) =
            self.setting(layout, Part::FORMAT)
        else {
            if is_essl || !memory.contains(Memory::WRITE_ONLY) {
                let report =
                    Report::error(Code::LAYOUT, variable.span, "this image needs a format");
                self.report(report.help("state it as in `layout(rgba8)`"));
            }
            return None;
        };
        let element = self.tree.types.without_array(variable.ty);
        if element.as_image().is_some_and(|image| image.texel() != format.texel()) {
            let message =
                format!("`{}` is no format of `{}`", format.keyword(), self.spell(element));
            self.error(Code::LAYOUT, span, message);
        } else if is_essl
            && !format.is_one_word()
            && !memory.intersects(Memory::READ_ONLY | Memory::WRITE_ONLY)
        {
            let message = "in ESSL an image of this format must be `readonly` or `writeonly`";
            self.error(Code::LAYOUT, variable.span, message);
        }
        Some(format)
    }

    /// A counter follows the last one of its binding, unless it is the first after an `offset`.
    fn place_counter(&mut self, declaration: &Declaration, variable: &mut Variable) {
        if variable.precision != Some(Precision::High) {
            self.error(Code::BAD_PRECISION, variable.span, "an atomic counter is always `highp`");
        }
        if self.tree.types.contents(variable.ty).has_open_array && self.has(Feature::ImplicitSizes)
        {
            return self.error(Code::ARRAY, variable.span, "an array of counters needs a size");
        }
        let Some((binding, offset)) = self.set_counter_offset(declaration) else {
            let report = Report::error(Code::LAYOUT, variable.span, "a counter needs a binding");
            return self.report(report.help("state it as in `layout(binding = 0)`"));
        };
        let count = self.tree.types.element_count(variable.ty);
        let end = offset.saturating_add(count.saturating_mul(COUNTER_BYTES));
        let most = self.limits.native.max_atomic_counter_buffer_size;
        if end > most {
            let message = format!("this ends at byte {end}, but a counter buffer has {most}");
            self.error(Code::LAYOUT, variable.span, message);
        }
        self.counter_offsets.insert(binding, end);
        self.decorate(variable, |decorations| {
            *decorations = Decorations { binding: Some(binding), offset, ..*decorations };
        });
    }

    /// Takes in a counter's `layout`, and gives its binding and where the next counter there starts.
    pub(super) fn set_counter_offset(&mut self, declaration: &Declaration) -> Option<(u32, u32)> {
        let layout = declaration.layout;
        let bindings = self.limits.native.max_atomic_counter_buffer_bindings;
        let binding = self.binding(layout, Type::ATOMIC_COUNTER, bindings)?;
        if let Some(Setting { number: offset, span, .. }) = self.setting(layout, Part::OFFSET)
            && declaration.is_first
        {
            if !offset.is_multiple_of(COUNTER_BYTES) {
                let message = format!("a counter's offset is a multiple of {COUNTER_BYTES}");
                self.error(Code::LAYOUT, span, message);
            }
            self.counter_offsets.insert(binding, offset);
        }
        Some((binding, *self.counter_offsets.entry(binding).or_default()))
    }

    /// The memory qualifiers of the image, or the member of a storage block, that `id` is in.
    pub(super) fn memory_of(&self, mut id: Id<Expr>) -> Memory {
        let mut memory = Memory::empty();
        loop {
            id = match self.tree.exprs[id].kind {
                ExprKind::Variable(variable) => {
                    return memory
                        | self.tree.decorations_of(&self.tree.variables[variable]).memory;
                }
                ExprKind::Field(whole, at) => {
                    memory |= self.tree.types.fields(self.type_of(whole))[at as usize].memory;
                    whole
                }
                ExprKind::Index(whole, _) | ExprKind::Swizzle(whole, _) => whole,
                _ => return memory,
            };
        }
    }

    /// A parameter may add memory qualifiers to its image's, and drop only `restrict`.
    pub(super) fn check_image_argument(&mut self, argument: Id<Expr>, parameter: &Variable) {
        let kept = self.tree.decorations_of(parameter).memory | Memory::RESTRICT;
        if let Some(dropped) = (self.memory_of(argument) - kept).keywords().next() {
            let message = format!("this image is `{dropped}`, and the parameter is not");
            let report = Report::error(Code::MEMORY_ACCESS, self.span_of(argument), message);
            self.report(report.related(parameter.span, format!("make this `{dropped}` too")));
        }
    }
}
