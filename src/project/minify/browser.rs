//! Those of the browser's macros that are the same on every device and page.

use std::collections::BTreeMap;

use crate::preprocess::version_line;
use crate::project::files::code_words;
use crate::project::review::Prospects;
use crate::{Extension, Spec, Version};

/// The macros in `GL_` that are no extension's.
const OF_THE_LANGUAGE: [&str; 2] = ["GL_ES", "GL_FRAGMENT_PRECISION_HIGH"];

/// By their names. `None` says that one is not defined.
pub type Macros = BTreeMap<String, Option<String>>;

/// An engine may read these itself, or run the text as another version. So they are sure only of a
/// final text.
pub fn language_macros(text: &str) -> Macros {
    let values = [("GL_ES", 1), ("__VERSION__", version_of(text).number())];
    values.map(|(name, value)| (name.to_owned(), Some(value.to_string()))).into()
}

/// Those that the text has, where the settings list the extensions that the page enables.
pub fn extension_macros(text: &str, prospects: &Prospects<'_>, is_final: bool) -> Macros {
    let options = &prospects.settings.options;
    let offered_in = |version: Version| {
        let spec = options.spec.unwrap_or(Spec::default_for(version));
        let offered = Extension::offered(&options.extensions, spec, version);
        offered.iter().map(|extension| extension.directive_names()[0]).collect::<Vec<_>>()
    };
    let version = version_of(text);
    let may_be_raised =
        !is_final && prospects.libraries.iter().any(|library| !library.heads.is_empty());
    let as_written = offered_in(version);
    let as_run = offered_in(if may_be_raised { Version::Essl300 } else { version });

    let mut macros = Macros::new();
    for name in code_words(text) {
        let is_defined = as_written.contains(&name);
        if name.starts_with("GL_")
            && !OF_THE_LANGUAGE.contains(&name)
            && is_defined == as_run.contains(&name)
        {
            macros.insert(name.to_owned(), is_defined.then(|| "1".to_owned()));
        }
    }
    macros
}

fn version_of(text: &str) -> Version {
    let line = &text[..version_line(text).unwrap_or(0)];
    if code_words(line).contains("es") { Version::Essl300 } else { Version::Essl100 }
}
