//! A macro that the settings define, or take back.

use crate::lang::words::is_in_word;

/// The value of a macro that is only switched on.
const ON: &str = "1";

#[derive(Clone)]
pub struct Define {
    /// The name, with the parameters if there are any.
    pub head: String,
    /// `None` takes an earlier layer's definition back.
    pub value: Option<String>,
}

impl Define {
    pub fn new(head: &str, value: Option<&str>) -> Result<Self, String> {
        let name = head.split('(').next().unwrap_or_default();
        let is_word = name.chars().all(is_in_word);
        if !is_word || !name.starts_with(|c: char| !c.is_ascii_digit()) {
            return Err(format!("`{name}` is not a macro's name"));
        }
        // It becomes one `#define` line, which must not reach into the next.
        let spills = |text: &str| text.contains(['\n', '\r', '\\']) || text.contains("/*");
        if spills(head) || value.is_some_and(spills) {
            return Err(format!("the macro `{name}` must be one line, with no `\\` or `/*`"));
        }
        Ok(Self { head: head.to_owned(), value: value.map(str::to_owned) })
    }

    /// For `true` or `false` in place of a value.
    pub fn switch(head: &str, is_on: bool) -> Result<Self, String> {
        Self::new(head, is_on.then_some(ON))
    }

    /// `NAME` or `NAME=VALUE`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (head, value) = text.split_once('=').unwrap_or((text, ON));
        Self::new(head, Some(value))
    }
}
