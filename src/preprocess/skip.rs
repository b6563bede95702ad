//! The fast way through text that is switched off. It makes no tokens: only a `#` can end such
//! text, and only a comment can hide a `#`.

use super::Preprocessor;
use super::scanner::{MASK, is_blank, word_length};
use super::token::{rest_of_comment, rest_of_line};
use crate::source::Span;

/// Where the `/*` of a comment that never ends stands.
pub(super) struct UnclosedComment(usize);

/// The next `#` from `at` on that begins a line. `begins_line` says whether only blanks and comments
/// lie between the start of the line and `at`. `pass` is given each run of code, and its offset.
#[inline(always)]
pub(super) fn next_directive(
    text: &[u8],
    mut at: usize,
    mut begins_line: bool,
    mut pass: impl FnMut(usize, &[u8]),
) -> Result<Option<usize>, UnclosedComment> {
    while let Some(distance) = memchr::memchr2(b'#', b'/', &text[at..]) {
        let passed = &text[at..at + distance];
        pass(at, passed);
        if let Some(&last) = passed.iter().rfind(|&&byte| !is_blank(byte)) {
            // A hole may end in a line end.
            begins_line = matches!(last, b'\n' | b'\r' | MASK);
        }
        at += distance;
        match &text[at..] {
            [b'#', ..] if begins_line => return Ok(Some(at)),
            [b'/', b'/', rest @ ..] => at += "//".len() + rest_of_line(rest),
            [b'/', b'*', rest @ ..] => {
                at += "/*".len() + rest_of_comment(rest).ok_or(UnclosedComment(at))?;
            }
            _ => {
                at += 1;
                begins_line = false;
            }
        }
    }
    Ok(None)
}

impl Preprocessor<'_, '_> {
    /// Goes to just past the next `#` that begins a line, and gives its span.
    pub(super) fn skip_to_directive(&mut self) -> Option<Span> {
        let text = self.scanner.text.as_bytes();
        let found =
            next_directive(text, self.scanner.at as usize, self.at_line_start, |at, passed| {
                if passed.len() > self.longest_token {
                    self.find_long_token(at, passed);
                }
            });
        match found {
            Ok(Some(hash)) => {
                self.scanner.at = hash as u32 + 1;
                self.at_line_start = false;
                return Some(Span::new(hash as u32, self.scanner.at));
            }
            Ok(None) => {
                self.scanner.skip_to_end();
                self.at_line_start = false;
            }
            Err(UnclosedComment(start)) => self.unclosed_comment(start as u32),
        }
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
