//! The words of the script or page around embedded shaders.

use std::collections::HashSet;
use std::sync::Arc;

use super::Snippet;
use crate::project::Text;

#[derive(Default)]
pub struct HostWords {
    all: HashSet<String>,
    /// Those that follow the word `defines`, up to the end of its object or statement.
    defines: HashSet<String>,
}

impl HostWords {
    pub fn of(file: &Arc<Text>) -> &Self {
        file.host_words.get_or_init(|| {
            let (mut words, mut at) = (Self::default(), 0);
            for extent in Snippet::all_in(file).iter().map(|it| it.extent()) {
                // A template may lie inside another.
                words.read(file.content.get(at..extent.start).unwrap_or_default());
                at = at.max(extent.end);
            }
            words.read(&file.content[at..]);
            words
        })
    }

    fn read(&mut self, code: &str) {
        for phrase in code.split(['}', ';']) {
            let (mut previous, mut is_defining) = ("", false);
            for word in words(phrase) {
                if previous != "Math" {
                    self.all.insert(word.to_owned());
                    self.defines.extend(is_defining.then(|| word.to_owned()));
                }
                (previous, is_defining) = (word, is_defining || word == "defines");
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        words(name).all(|it| self.all.contains(it))
    }

    pub fn may_define(&self, word: &str) -> bool {
        self.defines.contains(word) || !word.contains(char::is_lowercase) && self.all.contains(word)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty())
}
