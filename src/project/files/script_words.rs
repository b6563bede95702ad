//! The words of the script or page around embedded shaders.

use std::collections::HashSet;

#[derive(Default)]
pub struct ScriptWords {
    all: HashSet<String>,
    /// Those that follow the word `defines`, up to the end of its object or statement.
    defines: HashSet<String>,
}

impl ScriptWords {
    pub fn read(&mut self, code: &str) {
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
