//! What the preprocessor keeps only for a shader that has surroundings.

use super::groups::Groups;
use super::macros::Predefined;
use super::{Assumption, HOLE, Preprocessor, Surroundings};
use crate::lang::Extension;
use crate::source::{Name, Set};

/// The name that [`HOLE`] goes by among those of macros.
pub(super) const HOLE_NAME: Name = Name::EMPTY;

pub(super) struct Context<'a> {
    pub surroundings: &'a mut dyn Surroundings,
    /// The macros that the text cannot change.
    assumed: Set<Name>,
    pub hole_value: i32,
    /// The `#` of the latest directive that has met a hole, or a name that unseen text may define.
    pub unknown_directive: Option<u32>,
    pub groups: Groups,
    /// The names in directives that unseen text may define.
    excused: Set<Name>,
    /// Tests are being read again, with other values.
    pub is_on_trial: bool,
}

impl<'a> Context<'a> {
    pub fn new(surroundings: &'a mut dyn Surroundings) -> Self {
        Self {
            surroundings,
            assumed: Set::default(),
            hole_value: 0,
            unknown_directive: None,
            groups: Groups::default(),
            excused: Set::default(),
            is_on_trial: false,
        }
    }
}

impl Preprocessor<'_, '_> {
    /// Puts the surroundings' assumptions in force.
    pub(super) fn assume(&mut self) {
        let Some(context) = &self.context else { return };
        for Assumption { name, value } in context.surroundings.assumptions().to_vec() {
            // Where a browser defines an extension's macro, it has the extension too.
            if let Some(extension) = self.extension_of_macro(&name).filter(|_| value.is_some()) {
                self.out.offered.set(extension, true);
            }
            let name =
                if name.starts_with(HOLE) { HOLE_NAME } else { self.out.names.intern(&name) };
            self.set_value(name, value);
            if let Some(context) = &mut self.context {
                context.assumed.insert(name);
            }
        }
    }

    /// Gives a macro, or a hole, the value of an [`Assumption`].
    pub(super) fn set_value(&mut self, name: Name, value: Option<i32>) {
        match (&mut self.context, value) {
            (Some(context), _) if name == HOLE_NAME => context.hole_value = value.unwrap_or(0),
            (_, Some(value)) => self.predefine(name, Predefined::Assumed(value as u32)),
            (_, None) => self.macros.undefine(name),
        }
    }

    /// The extension that a browser defines this macro for, if a shader of this version can have it.
    pub(super) fn extension_of_macro(&self, name: &str) -> Option<Extension> {
        let extension = Extension::from_directive_name(name)?;
        let exists = extension.exists_in(self.out.spec, self.out.version);
        (exists && extension.macro_names().contains(&name)).then_some(extension)
    }

    /// Whether a `#define` or `#undef` of `name` is to go ahead. If so, it can be undone.
    #[inline]
    pub(super) fn begin_change(&mut self, name: Name) -> bool {
        let Some(context) = &mut self.context else { return true };
        context.groups.note_change(name, self.macros.get(name));
        !context.assumed.contains(&name)
    }

    /// Whether text that is out of sight may define `name`.
    pub(super) fn may_be_defined(&mut self, name: Name) -> bool {
        let Some(context) = &mut self.context else { return false };
        // The surroundings take a question to mean that the shader depends on the answer.
        if !context.is_on_trial && context.surroundings.may_declare(&self.out.names[name]) {
            context.excused.insert(name);
        }
        context.excused.contains(&name)
    }
}
