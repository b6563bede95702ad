//! One shader's own text, which may be a string inside another language.

use std::ops::Range;
use std::sync::Arc;

use super::{html, script};
use crate::Stage;
use crate::project::files::{Language, ScriptWords, Text, stage};

pub struct Snippet {
    pub file: Arc<Text>,
    /// What the file's name or the text around the shader says.
    pub stage: Option<Stage>,
    /// Where the host puts in text that is not known.
    pub holes: Vec<Range<usize>>,
    /// With escapes undone and holes filled. `None` stands for the whole file.
    cooked: Option<String>,
    /// From each of these offsets in the text on, it runs in step with the file from the other.
    steps: Vec<(usize, usize)>,
}

impl Snippet {
    pub fn all_in(file: &Arc<Text>) -> Vec<Arc<Self>> {
        let snippets = match file.language {
            Language::Shader => vec![Self::whole(file)],
            Language::Script => script::snippets(file, 0..file.content.len()),
            Language::Html => html::snippets(file),
        };
        snippets.into_iter().map(Self::with_imports_hidden).map(Arc::new).collect()
    }

    /// glslify puts a module's text in place of `#pragma glslify: name = require(...)`.
    fn with_imports_hidden(mut self) -> Self {
        let text = self.text();
        let pragmas = memchr::memmem::find_iter(text.as_bytes(), "#pragma glslify");
        let line = |at: usize| text[at + 1..].split(['#', '\n']).next().unwrap_or_default();
        let imports: Vec<_> = pragmas.filter(|&at| line(at).contains("require(")).collect();
        self.holes.extend(imports.into_iter().map(|at| at..at));
        self.holes.sort_by_key(|it| it.start);
        self
    }

    fn whole(file: &Arc<Text>) -> Self {
        let mut whole = Self::embedded(file, stage::from_name(&file.path), 0);
        // An editor may pass on the byte order mark.
        match file.content.starts_with('\u{feff}') {
            true => whole.copy('\u{feff}'.len_utf8()..file.content.len()),
            false => whole.cooked = None,
        }
        whole
    }

    /// An empty one at `start`.
    pub(super) fn embedded(file: &Arc<Text>, stage: Option<Stage>, start: usize) -> Self {
        Self {
            file: file.clone(),
            stage,
            holes: Vec::new(),
            cooked: Some(String::new()),
            steps: vec![(0, start)],
        }
    }

    pub(super) fn copy(&mut self, mut range: Range<usize>) {
        let file = self.file.clone();
        // A page trims the text, or no `#version 300 es` could follow a tag.
        let trimmed = file.content[range.clone()].trim_start();
        if self.is_embedded() && self.text().is_empty() && trimmed.starts_with("#version") {
            range.start = range.end - trimmed.len();
        }
        self.replace(range.clone(), &file.content[range]);
    }

    pub(super) fn replace(&mut self, range: Range<usize>, text: &str) {
        let cooked = self.cooked.get_or_insert_default();
        self.steps.extend([(cooked.len(), range.start), (cooked.len() + text.len(), range.end)]);
        cooked.push_str(text);
    }

    pub(super) fn hide(&mut self, range: Range<usize>, stand_in: &str) {
        let start = self.text().len();
        self.holes.push(start..start + stand_in.len());
        self.replace(range, stand_in);
    }

    pub fn is_embedded(&self) -> bool {
        self.file.language != Language::Shader
    }

    pub fn text(&self) -> &str {
        self.cooked.as_ref().unwrap_or(&self.file.content)
    }

    /// The part of the file that it covers.
    pub fn extent(&self) -> Range<usize> {
        self.steps[0].1..self.offset_in_file(self.text().len())
    }

    pub fn offset_in_file(&self, offset: usize) -> usize {
        let after = self.steps.partition_point(|it| it.0 <= offset);
        let ((from, to), content) = (self.steps[after - 1], &self.file.content);
        let most = self.steps.get(after).map_or(content.len(), |it| it.1);
        (0..=most.min(to + offset - from)).rfind(|&it| content.is_char_boundary(it)).unwrap_or(0)
    }

    pub fn offset_in_text(&self, offset: usize) -> Option<usize> {
        let after = self.steps.partition_point(|it| it.1 <= offset);
        let (to, from) =
            self.steps[after.checked_sub(1).filter(|_| offset <= self.extent().end)?];
        let most = self.steps.get(after).map_or(self.text().len(), |it| it.0);
        Some(most.min(to + offset - from)).filter(|&it| self.text().is_char_boundary(it))
    }
}

/// The words of a file that stand outside its shaders.
pub fn script_words(file: &Arc<Text>) -> &ScriptWords {
    file.script_words.get_or_init(|| {
        let (mut words, mut at) = (ScriptWords::default(), 0);
        for extent in Snippet::all_in(file).iter().map(|it| it.extent()) {
            // A template may lie inside another.
            words.read(file.content.get(at..extent.start).unwrap_or_default());
            at = at.max(extent.end);
        }
        words.read(&file.content[at..]);
        words
    })
}
