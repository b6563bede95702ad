//! Strings and templates, and the marks that say that they are GLSL.

use oxc_ast::ast::{TaggedTemplateExpression, TemplateLiteral};
use oxc_span::Span;

use super::Lowerer;
use crate::project::script::literal::Quoting;
use crate::project::script::look;
use crate::project::script::table::{Kind, NodeId};

/// The tags that say that a template is GLSL, and leave it as it is.
const TAGS: [&str; 8] = ["glsl", "glslify", "vert", "frag", "vs", "fs", "vertex", "fragment"];

impl Lowerer<'_> {
    /// Whether a comment such as `/* glsl */` stands before it.
    pub(super) fn follows_mark(&self, span: Span, language: &str) -> bool {
        let before = self.text[..self.range(span).start].trim_end();
        let Some(comment) = before.strip_suffix("*/").map(str::trim_end) else { return false };
        let opening = comment.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        comment[opening.len()..].eq_ignore_ascii_case(language) && opening.trim_end().ends_with('*')
    }

    /// `span` has the quotes.
    pub(super) fn string(&mut self, span: Span, quoting: Quoting) -> NodeId {
        let is_marked = self.follows_mark(span, "glsl");
        self.literal(span.shrink(1), Kind::Literal { quoting, is_marked, is_part: false })
    }

    fn literal(&mut self, span: Span, kind: Kind) -> NodeId {
        if look::hints_at_shader(&self.text[self.range(span)]) {
            self.current_function().has_shader = true;
        }
        self.add(kind, span)
    }

    pub(super) fn template(
        &mut self,
        template: &TemplateLiteral,
        quoting: Quoting,
        is_marked: bool,
    ) -> NodeId {
        if template.expressions.is_empty() {
            let kind = Kind::Literal { quoting, is_marked, is_part: false };
            return self.literal(template.span.shrink(1), kind);
        }
        let mut parts = Vec::new();
        for (index, stretch) in template.quasis.iter().enumerate() {
            let kind = Kind::Literal { quoting, is_marked, is_part: true };
            parts.push(self.literal(stretch.span, kind));
            if let Some(substitution) = template.expressions.get(index) {
                parts.push(self.operand(substitution));
            }
        }
        self.add(Kind::Template { parts, is_marked }, template.span)
    }

    pub(super) fn tagged(&mut self, tagged: &TaggedTemplateExpression) -> NodeId {
        let tag = self.expression(&tagged.tag);
        let name = self.table.last_name(tag).map_or("", |name| name.as_str());
        let is_tag = TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
        if name == "wgsl" {
            return self.add(Kind::Unknown, tagged.span);
        }
        let is_raw = name == "raw";
        let is_marked = is_tag || self.follows_mark(tagged.span, "glsl");
        let is_kept = is_raw || is_tag;
        let quoting = if is_raw { Quoting::Raw } else { Quoting::Cooked };
        let text = self.template(&tagged.quasi, quoting, is_marked);
        if is_kept { text } else { self.add(Kind::Unknown, tagged.span) }
    }
}
