//! Which built-in functions the names of the interface will hide.
//!
//! ESSL keeps such a name as it is, since a page looks its uniforms up by name. Desktop GLSL
//! reserves it, and a prefix sets it apart.

use super::globals::interface_names;
use super::{Dialect, Language, Naming, TextFeature, builtins, reserved};
use crate::ir::Module;
use crate::lang::{Builtin, Type, words};
use crate::source::Stage;

pub(crate) struct HiddenFunctions {
    language: &'static Language,
    stage: Stage,
    names: Vec<&'static str>,
}

impl HiddenFunctions {
    /// `None` if there are none.
    pub fn of(ir: &Module<'_>, dialect: Dialect, naming: &Naming) -> Option<Self> {
        if dialect.has(TextFeature::DesktopWords) || !naming.prefix.is_empty() {
            return None;
        }
        let functions = interface_names(ir).filter_map(words::function);
        // A name that hides any other function is escaped where the text may call that.
        let functions = functions.filter(|function| function.is_in_browsers());
        let mut names: Vec<_> = functions.map(|function| function.name).collect();
        names.retain(|name| !reserved::everywhere(name));
        (!names.is_empty()).then_some(Self { language: dialect.language, stage: ir.stage, names })
    }

    /// `first` is the type of the function's first argument.
    pub fn contains(&self, function: Builtin, first: Type) -> bool {
        let mut name = String::new();
        builtins::write_name(&mut name, self.language, self.stage, function, first);
        self.names.contains(&name.as_str())
    }
}
