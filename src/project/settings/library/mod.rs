//! What a library adds to a shader, as data. Those that are built in and those of a `chamfer.toml`
//! are the same tables; docs/libraries.md describes each key.

mod built_in;
mod condition;
mod pattern;

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};

pub use self::built_in::BuiltIn;
pub use self::condition::{Condition, Release, Subject};
pub use self::pattern::{Match, Pattern};
use crate::Stage;
use crate::project::named::Named;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    /// A built-in library whose rules hold as well.
    #[serde(deserialize_with = "named")]
    pub extends: Option<BuiltIn>,
    /// The only stage that it takes.
    #[serde(deserialize_with = "named")]
    pub stage: Option<Stage>,
    /// The functions of which a whole shader has one, if that is not `main`.
    pub entry_points: Vec<String>,
    /// A shader is written to stand alone, so nothing but the library comes before it.
    pub stands_alone: bool,
    /// A shader goes into one of the library's own, and may use what the chunks declare.
    pub is_spliced: bool,
    /// The option of a call that holds macros.
    pub defines_option: Option<String>,
    /// What it looks for in a shader as that is written. The minifier leaves it so.
    pub sought: Vec<Pattern>,
    pub evidence: Selection,
    pub variants: Vec<Variant>,
    /// The first that holds gives the `#version` line, which may be empty.
    pub heads: Vec<Part>,
    pub prelude: Vec<Part>,
    pub epilogue: Vec<Part>,
    pub companions: Vec<Companion>,
    pub renames: Vec<Rename>,
    pub chunks: Vec<Chunks>,
    pub counts: Vec<Counts>,
    pub loops: Vec<Loop>,
    pub rewrites: Vec<Rewrite>,
    /// The macros that it defines for some materials or scenes only.
    pub open_macros: Vec<Names>,
    /// The macros that are as they are for this shader. These win over `open_macros`.
    pub settled_macros: Vec<Names>,
    /// What it declares in text that is out of sight.
    pub declares: Vec<Names>,
    pub advice: Vec<Advice>,
    pub needs: Vec<Need>,
}

/// What shows that a shader goes through the library.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    /// Its names on npm. The first that a project has gives the version.
    pub packages: Vec<String>,
    /// Other packages that hand shaders on to it.
    pub through: Vec<String>,
    /// The functions and classes that take a shader along with its options.
    pub calls: Vec<String>,
    /// Those that take a shader, and choose the options out of sight.
    pub wrappers: Vec<String>,
    /// The options that tell one of those from another library's of the same name.
    pub keys: Vec<String>,
    /// If one of these holds, the shader is not tried bare.
    pub certain: Vec<Condition>,
    /// If one of these holds, the library is tried before the bare shader.
    pub likely: Vec<Condition>,
    /// If one of these holds, the library is tried after the bare shader.
    pub possible: Vec<Condition>,
    /// A text that has one of these has been through the library, and gets nothing more.
    pub finished: Vec<Pattern>,
}

/// Another way that a shader may take, to be tried if the plain one gives errors.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variant {
    pub when: Condition,
    /// What conditions call it.
    pub name: String,
    /// The library to take instead.
    #[serde(deserialize_with = "named")]
    pub library: Option<BuiltIn>,
    /// The version to take the library for.
    pub version: Option<Release>,
}

/// Some text to add. With `each` or `each_entry` it is a template, filled once for each find.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub when: Condition,
    pub text: String,
    /// A pattern in the shader, whose groups fill the template.
    pub each: Option<Pattern>,
    /// Keys of the JSON in the shader's first comment. The fields of their entries fill the template.
    pub each_entry: Vec<String>,
    /// The values that an entry's fields must have.
    pub with_fields: BTreeMap<String, Vec<String>>,
}

/// A file beside the shader's own that goes with it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Companion {
    #[serde(default)]
    pub when: Condition,
    /// A pattern for the name of the shader's file.
    pub pattern: Pattern,
    /// Templates for the companion's name. The first that there is will do.
    pub names: Vec<String>,
    /// Whether its text comes before the shader. Else it has the shader's JSON comment.
    #[serde(default)]
    pub comes_first: bool,
}

/// Names of the shader's own that get a prefix, and a capital after that.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rename {
    #[serde(default)]
    pub when: Condition,
    /// Its first group finds the names.
    pub pattern: Pattern,
    #[serde(default)]
    pub except: Vec<String>,
    pub prefix: String,
}

/// Texts that the library puts in the place of an `#include`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chunks {
    #[serde(default)]
    pub when: Condition,
    /// The directive. It has the group `name`, and may have `replacements` and `indices`.
    pub pattern: Pattern,
    /// What `indices` take the place of in the chunk.
    pub index: Option<Pattern>,
    /// Rewrites of the name.
    #[serde(default)]
    pub aliases: Vec<Rewrite>,
    /// The objects in which a script may store more chunks.
    #[serde(default)]
    pub tables: Vec<String>,
    /// With none, a chunk is left out, and only the words in `folders` tell what it may declare.
    #[serde(default)]
    pub files: Vec<ChunkFile>,
    /// The chunks whose names `declares` lists. Out of sight, they leave no hole.
    pub listed: Option<Pattern>,
    /// The folders in the package that hold all that a spliced piece may use, at any depth.
    #[serde(default)]
    pub folders: Vec<String>,
}

/// Where the chunks of some names are.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChunkFile {
    /// For the chunk's name.
    pub pattern: Pattern,
    /// A template for the path of a script or a shader file.
    pub path: String,
    /// The path counts from the shader's folder, and not from the package.
    #[serde(default)]
    pub is_beside: bool,
    /// Which of a script's texts it is, from 0.
    #[serde(default)]
    pub nth: usize,
}

/// Words in whose place the library writes a number from the scene.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counts {
    #[serde(default)]
    pub when: Condition,
    pub names: Vec<String>,
    /// The number when checking, unless the settings give one.
    pub assumed: u32,
}

/// A loop that the library writes out.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loop {
    #[serde(default)]
    pub when: Condition,
    /// Some text that each such loop has. It spares other shaders the pattern.
    pub mark: String,
    /// It has the groups `first`, `end` and `body`.
    pub pattern: Pattern,
    /// What becomes the number of the trip: its first group, or else all of it.
    pub index: Pattern,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rewrite {
    #[serde(default)]
    pub when: Condition,
    pub pattern: Pattern,
    /// `pattern` is looked for only in the matches of this.
    pub within: Option<Pattern>,
    /// A template.
    pub with: String,
    /// Only the first match is replaced.
    #[serde(default)]
    pub once: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub when: Condition,
    pub names: Vec<String>,
    pub pattern: Option<Pattern>,
    /// Also the words of the other strings in the script that has the shader.
    pub script_words: bool,
    /// Also the words of the library's chunks.
    pub chunk_words: bool,
}

/// What to do about an error whose cause lies with the library.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advice {
    #[serde(default)]
    pub when: Condition,
    pub code: String,
    /// The words that the error may be at. With none, any will do.
    #[serde(default)]
    pub words: Vec<String>,
    pub text: String,
}

/// Something that a translation depends on, and that no shader shows.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Need {
    #[serde(default)]
    pub when: Condition,
    /// Macros or functions. A `-D` or `-U` of one settles them all.
    pub words: Vec<String>,
    /// The library defines one of them only along with this macro.
    pub under: Option<String>,
    pub text: String,
}

/// An entry of a library's table, which counts only under a condition.
pub trait Rule {
    fn when(&self) -> &Condition;
}

macro_rules! rules {
    ($($name:ident)*) => {$(
        impl Rule for $name {
            fn when(&self) -> &Condition {
                &self.when
            }
        }
    )*};
}

rules! { Variant Part Companion Rename Chunks Counts Loop Rewrite Names Advice Need }

fn named<'de, D: Deserializer<'de>, T: Named>(from: D) -> Result<Option<T>, D::Error> {
    T::named(&String::deserialize(from)?).map(Some).map_err(de::Error::custom)
}
