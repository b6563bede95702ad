//! Tokens straight from the text: what the scanner finds, with names interned and numbers read.

use super::scanner::Simple;
use super::token::Mark;
use super::{Preprocessor, Token, TokenKind, number};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, HAS_NATIVE_SPECS};
use crate::source::{Name, Prefix, Span};

impl<'t> Preprocessor<'_, 't> {
    /// Copies tokens from the text to the output, up to the first that needs more than that: a
    /// macro's name, a flawed token or the end. That one is left for the expander.
    #[inline(never)]
    pub(super) fn copy_plain_tokens(&mut self) {
        loop {
            self.copy_simple_tokens();
            let Some(token) = self.read_code() else { continue };
            let is_macro = token.is(TokenKind::Identifier) && self.macros.is_defined(token.name());
            if is_macro || token.is_flawed() || token.is(TokenKind::End) {
                return self.expander.put_back(token);
            }
            self.out.tokens.push(token);
        }
    }

    /// Does what [`Self::read_code`] would for as long as the text is [`Simple`] and names no
    /// macro. It is the hottest loop of the compiler, so it keeps its place in locals.
    #[inline(never)]
    fn copy_simple_tokens(&mut self) {
        let mut scanner = self.scanner;
        let mut at_line_start = self.at_line_start;
        let tokens_before = self.out.tokens.len();
        while let Some((simple, span)) = scanner.peek_simple() {
            match simple {
                Simple::Symbol(kind) => {
                    self.out.tokens.push(Token::new(kind, span));
                    at_line_start = false;
                }
                Simple::Word(prefix) => {
                    let name = self.intern_short(prefix, span);
                    if self.macros.is_defined(name) {
                        break;
                    }
                    self.out.tokens.push(Token::word(name, span));
                    at_line_start = false;
                }
                Simple::Number(kind) => {
                    let token = self.number(kind, span);
                    // The number is read again, by the path that reports it.
                    if token.mark != Mark::None {
                        break;
                    }
                    self.out.tokens.push(token);
                    at_line_start = false;
                }
                Simple::Blank => {}
                Simple::LineEnd => at_line_start = true,
            }
            scanner.at = span.end;
        }
        self.scanner.at = scanner.at;
        self.at_line_start = at_line_start;
        self.seen_code |= self.out.tokens.len() > tokens_before;
    }

    /// The next token of the directive that is being read, or else of the code.
    #[inline(never)]
    pub(super) fn read_text(&mut self) -> Token {
        if self.in_directive {
            return self.lex_in_line();
        }
        loop {
            if let Some(token) = self.read_code() {
                return token;
            }
        }
    }

    /// Reads a token of the code. It gives `None` if it has read a line end in its place, or a
    /// directive and the text that this switches off.
    #[inline(always)]
    fn read_code(&mut self) -> Option<Token> {
        let token = self.lex();
        match token.kind {
            TokenKind::Newline => self.at_line_start = true,
            TokenKind::Hash if self.at_line_start => self.directives(),
            // A hole may be nothing but lines of directives, and more text may follow an end.
            TokenKind::Hole | TokenKind::End => {
                self.at_line_start = true;
                return Some(token);
            }
            _ => {
                self.at_line_start = false;
                self.seen_code = true;
                return Some(token);
            }
        }
        None
    }

    /// The next token of a directive. From its line's end on, that is [`TokenKind::End`].
    #[inline(always)]
    pub(super) fn lex_in_line(&mut self) -> Token {
        // Two in five of these tokens are a plain line end, which is not worth a call.
        let at = self.scanner.at;
        if !self.at_line_start && self.scanner.text.as_bytes().get(at as usize) == Some(&b'\n') {
            self.scanner.at += 1;
            self.at_line_start = true;
            return Token::new(TokenKind::End, Span::empty(at));
        }
        self.lex_any_in_line()
    }

    #[inline(never)]
    fn lex_any_in_line(&mut self) -> Token {
        if self.at_line_start {
            return Token::new(TokenKind::End, Span::empty(self.end_of_previous_line()));
        }
        let token = self.lex();
        if !matches!(token.kind, TokenKind::Newline | TokenKind::End) {
            return token;
        }
        self.at_line_start = true;
        Token::new(TokenKind::End, Span::empty(token.span.start))
    }

    /// Where the line end that has just been read starts.
    #[cold]
    fn end_of_previous_line(&self) -> u32 {
        let read = &self.scanner.text[..self.scanner.at as usize];
        let read = read.strip_suffix('\n').unwrap_or(read);
        read.strip_suffix('\r').unwrap_or(read).len() as u32
    }

    /// Passes over what is left of a directive, and gives that text without its last comment.
    pub(super) fn rest_of_directive(&mut self) -> Span {
        let mut rest = Span::empty(self.scanner.at);
        while !self.at_line_start {
            match self.scan() {
                (TokenKind::Newline | TokenKind::End, _) => self.at_line_start = true,
                (_, span) => rest.end = span.end,
            }
        }
        rest
    }

    /// The next token, line ends included.
    #[inline(always)]
    fn lex(&mut self) -> Token {
        let (kind, span) = self.scan();
        match kind {
            TokenKind::Identifier => Token::word(self.intern(span), span),
            TokenKind::Int | TokenKind::Uint | TokenKind::Float => self.number(kind, span),
            TokenKind::Double if self.out.spec.is_native() => self.number(kind, span),
            TokenKind::Double => self.double_in_browser(span),
            TokenKind::Invalid if self.out.spec.is_native() => self.number_before_swizzle(span),
            _ => Token::new(kind, span),
        }
    }

    /// The number in `0.5.xxx`, which the scanner takes for one malformed number.
    #[cold]
    fn number_before_swizzle(&mut self, span: Span) -> Token {
        let Some((kind, length)) = number::before_swizzle(self.text(span)) else {
            return Token::new(TokenKind::Invalid, span);
        };
        self.scanner.at = span.start + length as u32;
        self.number(kind, Span::new(span.start, self.scanner.at))
    }

    /// It is one malformed number. But that cannot have a sign in it, so after a signed exponent
    /// the suffix is a word.
    #[cold]
    fn double_in_browser(&mut self, span: Span) -> Token {
        if !self.text(span).contains(['+', '-']) {
            return Token::new(TokenKind::Invalid, span);
        }
        self.scanner.at -= number::DOUBLE_SUFFIX.len() as u32;
        self.number(TokenKind::Float, Span::new(span.start, self.scanner.at))
    }

    #[inline(always)]
    fn intern(&mut self, word: Span) -> Name {
        let text = self.scanner.text;
        let length = word.range().len();
        match text.as_bytes()[word.start as usize..].first_chunk() {
            Some(window) if length < Prefix::BYTES => {
                self.intern_short(Prefix::in_window(window, length), word)
            }
            _ => self.out.names.intern(&text[word.range()]),
        }
    }

    /// `prefix` is the whole of `word`.
    #[inline(always)]
    fn intern_short(&mut self, prefix: Prefix, word: Span) -> Name {
        self.out.names.find_short(prefix).unwrap_or_else(|| self.add_short(prefix, word))
    }

    /// Out of line, so that the loops that meet known words keep their registers.
    #[inline(never)]
    fn add_short(&mut self, prefix: Prefix, word: Span) -> Name {
        self.out.names.add_short(prefix, &self.scanner.text[word.range()])
    }

    #[inline(never)]
    fn number(&mut self, kind: TokenKind, span: Span) -> Token {
        self.number_spelt(kind, &self.scanner.text.as_bytes()[span.range()], span)
    }

    #[inline(always)]
    pub(super) fn number_spelt(&mut self, kind: TokenKind, text: &[u8], span: Span) -> Token {
        let number = match kind {
            TokenKind::Float => number::float(text, self.has(Feature::ChromiumFloats)),
            TokenKind::Double if HAS_NATIVE_SPECS => number::double(text),
            _ => number::int_or_uint(text),
        };
        let lacks_suffix = || match kind {
            TokenKind::Uint => !self.has(Feature::UnsignedIntegers),
            TokenKind::Float => !self.has(Feature::NumberSuffixes),
            // An extension may give doubles, so the checker judges those.
            _ => false,
        };
        let mark = if number.has_suffix && lacks_suffix() {
            Mark::Suffixed
        } else if number.overflows {
            Mark::Overflows
        } else {
            Mark::None
        };
        self.out.literals.token(kind, number.bits, span).marked(mark)
    }

    /// The next token, line ends included, without its value.
    #[inline(always)]
    pub(super) fn scan(&mut self) -> (TokenKind, Span) {
        let (kind, span) = self.scanner.next();
        if matches!(kind, TokenKind::UnclosedComment) {
            self.unclosed_comment(span.start);
            return (TokenKind::End, Span::empty(span.end));
        }
        if (span.end - span.start) as usize > self.longest_token {
            self.token_too_long(span);
        }
        (kind, span)
    }

    /// The text of a span that the scanner gave, which has no line continuations in it.
    #[inline]
    pub(super) fn text(&self, span: Span) -> &'t str {
        self.scanner.text.get(span.range()).unwrap_or_default()
    }

    #[cold]
    pub(super) fn token_too_long(&mut self, span: Span) {
        let message = format!("a token may have at most {} characters", self.longest_token);
        self.sink.push(Report::error(Code::TOKEN_TOO_LONG, span, message));
    }

    /// `start` is where its `/*` stands.
    #[cold]
    pub(super) fn unclosed_comment(&mut self, start: u32) {
        let opening = Span::new(start, start + 2);
        let report = Report::error(Code::UNCLOSED_COMMENT, opening, "this comment never ends");
        let end = Span::empty(self.out.file.text.len() as u32);
        self.abandon(report.help("close it with `*/`").noticed_at(end));
    }
}
