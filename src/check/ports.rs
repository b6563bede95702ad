//! The `layout(...)` of inputs and outputs: locations, streams and transform feedback (GLSL 4.60,
//! sections 4.4.1 and 4.4.2).

use super::layout::{Layout, Setting};
use super::layout_words::Part;
use super::{Checker, Declaration};
use crate::diagnostic::Code;
use crate::lang::{Decorations, FEEDBACK_BUFFERS, Feature, FeedbackPlace, Rate, Type};
use crate::source::Span;
use crate::tree::{Role, Storage, Variable};

/// Dual-source blending has two colours, numbered from 0.
const LAST_BLEND_INDEX: u32 = 1;
const COMPONENTS: u32 = 4;
pub(super) const WORD_BYTES: u32 = 4;

impl Checker<'_> {
    /// The parts of a `layout` that an input or an output takes.
    pub(super) fn port_parts(&self, role: Role, storage: Storage) -> Part {
        let place = Part::LOCATION | Part::COMPONENT;
        match (role, storage) {
            (Role::Attribute, _) => place,
            // A built-in variable's own parts pass here, since it has a rule that says more.
            (Role::FragmentOutput, _) => place | Part::BLEND_INDEX | Part::DEPTH,
            (Role::Varying, _) if !self.is_native() => Part::empty(),
            (Role::Varying, Storage::Output) => place | Part::STREAM | Part::XFB,
            (Role::Varying, _) => place | Part::ORIGIN | Part::PIXEL_CENTER | Part::STREAM,
        }
    }

    /// Gives an input or an output what its declaration's `layout` states.
    pub(super) fn apply_port_layout(&mut self, declaration: &Declaration, variable: &mut Variable) {
        let layout = declaration.layout;
        if let Some(depth) = self.setting(layout, Part::DEPTH) {
            let message = "a promise about depth applies to `gl_FragDepth` only";
            self.error(Code::LAYOUT, depth.span, message);
        }
        if let Some(Setting { number: index, span, .. }) = self.setting(layout, Part::BLEND_INDEX) {
            if index > LAST_BLEND_INDEX {
                self.error(Code::LAYOUT, span, "`index` must be 0 or 1");
            } else if self.setting(layout, Part::LOCATION).is_none() {
                self.error(Code::LAYOUT, span, "`index` needs a `location`");
            } else {
                variable.blend_index = Some(index as u8);
            }
        }
        if let Some(Setting { number: location, span, .. }) = self.setting(layout, Part::LOCATION) {
            variable.location = Some(location);
            let most = self.limits.max_vertex_attribs;
            if !declaration.is_first && !self.is_native() {
                let message = "a declaration with a location has one name";
                self.error(Code::LAYOUT, variable.span, message);
            } else if self.tree.role(variable) == Some(Role::Attribute) && location >= most {
                let message = format!("an attribute's location must be below {most}");
                self.error(Code::LOCATION, span, message);
            }
        }
        if self.is_native() {
            self.apply_native_port_layout(layout, variable);
        }
    }

    fn apply_native_port_layout(&mut self, layout: Layout, variable: &mut Variable) {
        if let Some(stray) = self.setting(layout, Part::ORIGIN | Part::PIXEL_CENTER) {
            self.report(self.does_not_apply(Code::LAYOUT, stray.span, "any but `gl_FragCoord`"));
        }
        self.require_locations(layout, variable);
        let component = self.component(layout, variable);
        self.decorate(variable, |decorations| decorations.component = component);
        self.apply_output_layout(layout, variable);
    }

    /// The stream of an output, and where transform feedback puts it.
    pub(super) fn apply_output_layout(&mut self, layout: Layout, variable: &mut Variable) {
        if variable.storage != Storage::Output {
            return;
        }
        let stream = self.stream(layout, self.defaults.stream);
        let buffer = self.feedback_buffer(layout, self.defaults.feedback_buffer);
        let offset = self.feedback_offset(layout, self.captured_type(variable));
        let feedback = offset.map(|offset| FeedbackPlace { buffer, offset });
        self.decorate(variable, |decorations| {
            *decorations = Decorations { stream, feedback, ..*decorations };
        });
    }

    /// Checks that the shader has `location` for such a variable, if that is stated.
    pub(super) fn require_locations(&mut self, layout: Layout, variable: &Variable) {
        let Some(Setting { span, .. }) = self.setting(layout, Part::LOCATION) else { return };
        match self.tree.role(variable) {
            Some(Role::Varying) => {
                self.require(Feature::VaryingLocations, span, "locations for varyings");
            }
            _ => {
                self.require(Feature::EndLocations, span, "locations");
            }
        }
    }

    /// The `component` of a variable that has its location, if that is stated and right.
    pub(super) fn component(&mut self, layout: Layout, variable: &Variable) -> Option<u8> {
        let Setting { number: first, span, .. } = self.setting(layout, Part::COMPONENT)?;
        let element = self.tree.types.without_array(variable.ty);
        let fault = match element.shape().filter(|shape| !shape.is_matrix()) {
            _ if element == Type::ERROR => return None,
            _ if variable.location.is_none() => "`component` needs a `location`",
            None => "`component` is for scalars and vectors, and arrays of them",
            Some(shape) => {
                let words = u32::from(shape.scalar.width) / WORD_BYTES;
                if first.saturating_add(words * u32::from(shape.rows)) > COMPONENTS {
                    "from this component on, it does not fit in its location"
                } else if !first.is_multiple_of(words) {
                    "a `double` starts at component 0 or 2"
                } else {
                    return Some(first as u8);
                }
            }
        };
        self.error(Code::LAYOUT, span, fault);
        None
    }

    pub(super) fn stream(&mut self, layout: Layout, inherited: u8) -> u8 {
        let streams = self.limits.native.max_vertex_streams;
        self.number_within(layout, Part::STREAM, 0..streams)
            .map_or(inherited, |stream| stream as u8)
    }

    /// The `xfb_buffer` that is stated or `inherited`. It also takes in any stride for that buffer.
    pub(super) fn feedback_buffer(&mut self, layout: Layout, inherited: u8) -> u8 {
        self.tree.modes.states_feedback |= self.setting(layout, Part::XFB).is_some();
        let stated = self.number_within(layout, Part::XFB_BUFFER, 0..FEEDBACK_BUFFERS as u32);
        let buffer = stated.map_or(inherited, |buffer| buffer as u8);
        if let Some(Setting { number: stride, span, .. }) = self.setting(layout, Part::XFB_STRIDE) {
            self.set_mode(|modes| &mut modes.feedback_strides[usize::from(buffer)], stride, span);
        }
        buffer
    }

    /// The `xfb_offset` of something of type `ty`, if that is stated and right.
    pub(super) fn feedback_offset(&mut self, layout: Layout, ty: Type) -> Option<u32> {
        let Setting { number: offset, span, .. } = self.setting(layout, Part::XFB_OFFSET)?;
        self.require_capturable(ty, offset, span).then_some(offset)
    }

    pub(super) fn require_capturable(&mut self, ty: Type, offset: u32, span: Span) -> bool {
        let alignment = self.feedback_alignment(ty);
        let fault = if self.tree.types.contents(ty).has_open_array {
            "an array needs a size to be captured".to_owned()
        } else if !offset.is_multiple_of(alignment) {
            format!("this `xfb_offset` must be a multiple of {alignment}")
        } else {
            return true;
        };
        self.error(Code::LAYOUT, span, fault);
        false
    }

    pub(super) fn feedback_alignment(&self, ty: Type) -> u32 {
        if self.tree.types.contents(ty).has_double { 2 * WORD_BYTES } else { WORD_BYTES }
    }

    /// What one vertex has of an output.
    fn captured_type(&self, variable: &Variable) -> Type {
        match self.tree.decorations_of(variable).rate {
            Rate::PerVertex => self.tree.types.part(variable.ty, 0),
            Rate::Own | Rate::PerPatch => variable.ty,
        }
    }
}
