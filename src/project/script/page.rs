//! The `<script>` elements of a page or a component.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

/// The types under which a browser, or Babel in the page, runs an element.
#[rustfmt::skip]
const CODE_TYPES: [&str; 11] = [
    "", "module", "text/javascript", "application/javascript", "application/x-javascript",
    "text/ecmascript", "application/ecmascript", "text/babel", "text/jsx", "text/typescript",
    "module-shim",
];

#[derive(Default)]
pub struct Element {
    pub content: Range<usize>,
    attributes: Vec<(String, String)>,
}

impl Element {
    /// Empty if it has none of that name.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value.trim())
    }

    pub fn is_code(&self) -> bool {
        CODE_TYPES.iter().any(|known| known.eq_ignore_ascii_case(self.attribute("type")))
    }
}

pub fn scripts(page: &str) -> Vec<Element> {
    let mut open: Option<Element> = None;
    let mut is_in_start_tag = false;
    let mut unclosed = None;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                open = (name == b"script").then(Element::default);
                is_in_start_tag = true;
            }
            CallbackEvent::AttributeName { name } if is_in_start_tag => {
                open.as_mut()?.attributes.push((text(name), String::new()));
            }
            CallbackEvent::AttributeValue { value } if is_in_start_tag => {
                open.as_mut()?.attributes.last_mut()?.1 = text(value);
            }
            CallbackEvent::CloseStartTag { .. } => {
                is_in_start_tag = false;
                open.as_mut()?.content = span.end..page.len();
                unclosed = open.take();
            }
            CallbackEvent::EndTag { .. } => {
                let mut element = unclosed.take()?;
                element.content.end = end_tag_before(page, span.end)?;
                return Some(element);
            }
            _ => {}
        }
        None
    });
    emitter.naively_switch_states(true);
    let mut elements: Vec<Element> = Tokenizer::new_with_emitter(page, emitter).flatten().collect();
    elements.extend(unclosed);
    elements.retain(|element| page.get(element.content.clone()).is_some());
    elements
}

/// Where the end tag starts that ends at `end`.
fn end_tag_before(page: &str, end: usize) -> Option<usize> {
    memchr::memmem::rfind(page.as_bytes().get(..end)?, b"</")
}
