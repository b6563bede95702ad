//! The fast way through text that is switched off. It makes no tokens: only a `#` can end such
//! text, and only a comment can hide a `#`.

use super::Preprocessor;
use super::scanner::{is_blank, word_length};
use super::token::{rest_of_comment, rest_of_line};
use crate::source::Span;

impl Preprocessor<'_> {
    /// Goes to just past the next `#` that begins a line, and gives its span.
    pub(super) fn skip_to_directive(&mut self) -> Option<Span> {
        let text = self.scanner.text.as_bytes();
        let mut at = self.scanner.at as usize;
        // Whether only blanks and comments lie between the start of the line and `at`.
        let mut begins_line = self.at_line_start;
        while let Some(distance) = memchr::memchr2(b'#', b'/', &text[at..]) {
            let passed = &text[at..at + distance];
            if distance > self.longest_token {
                self.find_long_token(at, passed);
            }
            if let Some(last) = passed.iter().rfind(|&&byte| !is_blank(byte)) {
                begins_line = matches!(last, b'\n' | b'\r');
            }
            at += distance;
            match &text[at..] {
                [b'#', ..] if begins_line => {
                    self.scanner.at = at as u32 + 1;
                    self.at_line_start = false;
                    return Some(Span::new(at as u32, self.scanner.at));
                }
                [b'/', b'/', rest @ ..] => at += "//".len() + rest_of_line(rest),
                [b'/', b'*', rest @ ..] => {
                    let Some(length) = rest_of_comment(rest) else {
                        self.unclosed_comment(at as u32);
                        return None;
                    };
                    at += "/*".len() + length;
                }
                _ => {
                    at += 1;
                    begins_line = false;
                }
            }
        }
        self.scanner.skip_to_end();
        self.at_line_start = false;
        None
    }

    /// Reports the first word of `skipped` that is too long, since that limit holds there too.
    /// `offset` is where `skipped` starts in the text.
    fn find_long_token(&mut self, offset: usize, skipped: &[u8]) {
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
        // Such a word must cover a multiple of the limit, so only those bytes are looked at.
        for at in (self.longest_token..skipped.len()).step_by(self.longest_token) {
            let start = at - skipped[..at].iter().rev().take_while(in_word).count();
            let end = at + word_length(&skipped[at..]);
            if end - start > self.longest_token {
                let word = Span::new((offset + start) as u32, (offset + end) as u32);
                return self.token_too_long(word);
            }
        }
    }
}
