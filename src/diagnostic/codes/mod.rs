//! The table of diagnostic codes. `chamfer explain` and `docs/errors.md` are both made from it,
//! and a test compiles every example in it.

mod declarations;
mod expressions;
mod link;
mod preprocess;
mod tooling;
mod translate;
mod validate;

/// What a diagnostic code means.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The code, as in [`Diagnostic::code`](super::Diagnostic::code).
    pub code: &'static str,
    /// The rule and how to meet it, in Markdown.
    pub text: &'static str,
    /// Absent where only a very large shader or a special option brings the diagnostic about.
    pub example: Option<Example>,
}

/// A mistake and its correction, under the default options with every extension available.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example {
    /// Gets the diagnostic.
    pub wrong: Sources,
    /// Gets no diagnostic at all.
    pub right: Sources,
}

/// One shader, or the two of a program.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sources {
    /// The vertex shader's text.
    pub vertex: Option<&'static str>,
    /// The fragment shader's text.
    pub fragment: Option<&'static str>,
}

/// Every diagnostic code, in the order of the stages that report them.
pub fn explanations() -> impl Iterator<Item = &'static Explanation> {
    [
        preprocess::TABLE,
        expressions::TABLE,
        declarations::TABLE,
        validate::TABLE,
        link::TABLE,
        translate::TABLE,
        tooling::TABLE,
    ]
    .into_iter()
    .flatten()
}

/// Looks up a diagnostic code.
///
/// ```
/// let explanation = chamfer::explain("undeclared-name").unwrap();
/// assert!(explanation.example.is_some());
/// ```
pub fn explain(code: &str) -> Option<&'static Explanation> {
    explanations().find(|explanation| explanation.code == code)
}

/// A kind of problem. Only the table makes these, so each has an explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Code(&'static str);

impl Code {
    pub const fn name(self) -> &'static str {
        self.0
    }
}

const NO_EXAMPLE: Option<Example> = None;

/// An example that is a vertex shader alone.
const fn vertex(wrong: &'static str, right: &'static str) -> Option<Example> {
    Some(Example {
        wrong: Sources { vertex: Some(wrong), fragment: None },
        right: Sources { vertex: Some(right), fragment: None },
    })
}

/// An example that is a fragment shader alone.
const fn fragment(wrong: &'static str, right: &'static str) -> Option<Example> {
    Some(Example {
        wrong: Sources { vertex: None, fragment: Some(wrong) },
        right: Sources { vertex: None, fragment: Some(right) },
    })
}

/// Each pair is a vertex and a fragment shader.
const fn program(wrong: [&'static str; 2], right: [&'static str; 2]) -> Option<Example> {
    Some(Example {
        wrong: Sources { vertex: Some(wrong[0]), fragment: Some(wrong[1]) },
        right: Sources { vertex: Some(right[0]), fragment: Some(right[1]) },
    })
}

/// Makes a [`Code`] and a row of the calling module's `TABLE` from each `CONSTANT "code" "explanation",
/// example;`.
macro_rules! codes {
    ($($constant:ident $code:literal $text:literal, $example:expr;)*) => {
        impl super::Code {
            $(pub const $constant: Self = Self($code);)*
        }
        pub(super) static TABLE: &[super::Explanation] =
            &[$(super::Explanation { code: $code, text: $text, example: $example }),*];
    };
}
use codes;
