//! `#if` and its kin. A group is the text from one of these directives to the next.

use super::{Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::source::Span;

/// An `#if` whose `#endif` has not come yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conditional {
    /// The word `if`, `ifdef` or `ifndef`.
    span: Span,
    state: State,
    /// The word `else`, once that has come.
    else_span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// The current group is the one to keep.
    Taken,
    /// No condition has held so far.
    Seeking,
    /// An earlier group was kept.
    Done,
    /// The whole of it is inside a skipped group.
    Buried,
}

/// What a directive asks before it keeps its group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    /// `#if` and `#elif`
    Expression,
    /// `#ifdef`
    Defined,
    /// `#ifndef`
    Undefined,
    /// `#else`
    Always,
}

impl Preprocessor<'_, '_> {
    pub(super) fn is_skipping(&self) -> bool {
        self.conditionals.last().is_some_and(|open| open.state != State::Taken)
    }

    #[inline(always)]
    pub(super) fn open_conditional(&mut self, span: Span, test: Test) -> Result<(), Report> {
        let state = if self.is_skipping() { State::Buried } else { State::Seeking };
        self.conditionals.push(Conditional { span, state, else_span: None });
        self.next_group(test, true)
    }

    /// Reads a test, from after the name of its directive.
    #[inline(always)]
    pub(super) fn passes(&mut self, test: Test) -> Result<bool, Report> {
        match test {
            Test::Expression => self.condition(),
            Test::Defined => self.names_a_macro(),
            Test::Undefined => Ok(!self.names_a_macro()?),
            Test::Always => Ok(true),
        }
    }

    fn names_a_macro(&mut self) -> Result<bool, Report> {
        let name = self.lex_in_line();
        if !name.may_be_word() {
            return Err(self.expected("a macro's name", name));
        }
        // The test stands even with more after the name, so that the right group is read.
        if let Err(report) = self.end_of_directive() {
            self.report_directive(report);
        }
        Ok(self.is_defined(name))
    }

    /// Asks whether a name, or a hole, is that of a macro.
    #[inline]
    pub(super) fn is_defined(&mut self, name: Token) -> bool {
        if name.is(TokenKind::Hole) {
            return self.hole_value() != 0;
        }
        self.note_test(name);
        self.macros.is_defined(name.name())
    }

    pub(super) fn elif(&mut self, span: Span) -> Result<(), Report> {
        self.before_else(span)?;
        self.next_group(Test::Expression, false)
    }

    /// `#else`
    pub(super) fn otherwise(&mut self, span: Span) -> Result<(), Report> {
        let open = self.before_else(span)?;
        if open.state == State::Buried {
            return Ok(());
        }
        open.else_span = Some(span);
        self.next_group(Test::Always, false)?;
        self.end_of_directive()
    }

    pub(super) fn endif(&mut self, span: Span) -> Result<(), Report> {
        let closed = self.conditionals.pop().ok_or_else(|| unopened(self.text(span), span))?;
        if let Some(context) = &mut self.context
            && closed.state != State::Buried
        {
            context.groups.end(self.directive_start);
        }
        self.end_of_directive()
    }

    /// Begins a group of the innermost conditional. `test` is read only if it can matter, since it
    /// may be malformed where it cannot. A test that is in error counts as false.
    #[inline(always)]
    fn next_group(&mut self, test: Test, is_first: bool) -> Result<(), Report> {
        let Some(innermost) = self.conditionals.len().checked_sub(1) else { return Ok(()) };
        let state = self.conditionals[innermost].state;
        if state == State::Buried {
            return Ok(());
        }
        if let Some(context) = &mut self.context {
            context.groups.begin(self.directive_start, is_first, test, self.scanner.at);
        }
        if state != State::Seeking {
            self.conditionals[innermost].state = State::Done;
        } else if self.passes(test)? {
            self.conditionals[innermost].state = State::Taken;
            if let Some(context) = &mut self.context {
                context.groups.take_current();
            }
        }
        Ok(())
    }

    /// The innermost conditional, which may go on only if its `#else` has not come.
    fn before_else(&mut self, span: Span) -> Result<&mut Conditional, Report> {
        let directive = self.text(span);
        let open = self.conditionals.last_mut().ok_or_else(|| unopened(directive, span))?;
        let Some(else_span) = open.else_span else { return Ok(open) };
        let message = format!("`#{directive}` after `#else`");
        Err(Report::error(Code::UNMATCHED_CONDITIONAL, span, message)
            .related(else_span, "this began the last group"))
    }

    pub(super) fn check_conditionals_closed(&mut self) {
        if let Some(&Conditional { span, .. }) = self.conditionals.last() {
            let message = format!("this `#{}` has no `#endif`", self.text(span));
            self.abandon(Report::error(Code::UNMATCHED_CONDITIONAL, span, message));
        }
    }
}

fn unopened(directive: &str, span: Span) -> Report {
    Report::error(Code::UNMATCHED_CONDITIONAL, span, format!("`#{directive}` without `#if`"))
}
