//! A shader, or a piece of one, as a file gives it: before a build tool or a library adds to it.

use std::ops::Range;
use std::sync::Arc;

use super::files::{Text, stage};
use super::passage::{Origin, Passage};
use crate::{Extension, Spec, Stage};

pub struct Snippet {
    /// The file that puts it together. Some of its text may be from others.
    pub file: Arc<Text>,
    /// The expression or element of `file` that gives it.
    pub extent: Range<usize>,
    pub passage: Passage,
    /// By the call or key that takes it, or else by its name.
    pub stage: Option<Stage>,
    pub destination: Destination,
    pub context: Context,
    /// Two snippets of a file with the same number are linked as a program.
    pub program: Option<usize>,
}

impl Snippet {
    /// A shader file by itself.
    pub fn whole(file: &Arc<Text>) -> Self {
        Self {
            file: file.clone(),
            extent: 0..file.content.len(),
            passage: Passage::whole(file),
            stage: stage::from_path(file),
            destination: Destination::Unknown,
            context: Context::default(),
            program: None,
        }
    }

    /// Where its text begins.
    pub fn start(&self) -> Origin {
        let Origin { file, range, .. } =
            self.passage.origins().next().cloned().unwrap_or_else(|| self.origin());
        Origin::new(&file, range.start..range.start)
    }

    /// The longest run of its text, which tells it from other snippets.
    pub fn core(&self) -> Origin {
        let longest = self.passage.origins().max_by_key(|origin| origin.range.len());
        longest.cloned().unwrap_or_else(|| self.origin())
    }

    fn origin(&self) -> Origin {
        Origin::new(&self.file, self.extent.clone())
    }
}

/// Where a script is seen to send a text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Destination {
    Unknown,
    /// To `shaderSource`, as it is.
    Browser,
    /// To a function or class whose code is out of sight.
    Call(Arc<Call>),
    /// Into a text that is out of sight, as the second argument of `replace` does.
    Splice,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Call {
    /// As its module exports it, or the last name of its path: `ShaderMaterial` for
    /// `new THREE.ShaderMaterial`, for `super` in a class that extends it, and for that JSX element.
    pub callee: String,
    /// The package that it is imported from.
    pub package: Option<String>,
    /// The option that has the text, such as `vertexShader`. `None` if it is an argument itself.
    pub key: Option<String>,
    /// The object that has that option, or else the first object among the arguments.
    pub options: Value,
}

/// What is known of a value in a script.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Unknown,
    Boolean(bool),
    /// A string, or a number as JavaScript prints it.
    Text(String),
    /// Something imported or global, by the last name of its path: `GLSL3` for `THREE.GLSL3`.
    Named(String),
    List(Vec<Value>),
    /// Also a `Map`. It is complete unless it may have or get fields that are not listed.
    Object {
        fields: Vec<(String, Value)>,
        is_complete: bool,
    },
}

/// What a script shows of the WebGL context.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Context {
    /// From `getContext`, if it can make only one kind.
    pub spec: Option<Spec>,
    /// From `getExtension`, if all calls of that are in sight.
    pub extensions: Option<Vec<Extension>>,
}
