//! The grammar of expressions.

use super::cursor::{DEEPEST, Parser};
use super::{Expression, Form, Word};
use crate::analysis::minify::tokens::Kind;

/// Below the precedence of every operator.
const ANY_OPERATOR: u8 = 0;

/// An expression with its height, which a chain of operators adds to without any recursion.
struct Node<'t> {
    expression: Expression<'t>,
    height: usize,
}

fn node<'t>(form: Form, text: &'t str, operands: Vec<Node<'t>>) -> Option<Node<'t>> {
    let height = 1 + operands.iter().map(|operand| operand.height).max().unwrap_or(0);
    let operands = operands.into_iter().map(|operand| operand.expression).collect();
    (height <= DEEPEST)
        .then_some(Node { expression: Expression::new(form, text, operands), height })
}

impl<'t> Parser<'_, 't> {
    /// Reads an expression, which may be left out, and the token that ends it.
    pub fn expression_before(&mut self, end: &str) -> Option<Expression<'t>> {
        if self.eat(end) {
            return Some(Expression::default());
        }
        let whole = self.sequence()?;
        self.expect(end)?;
        Some(whole.expression)
    }

    pub fn initializer(&mut self) -> Option<Expression<'t>> {
        Some(self.assignment()?.expression)
    }

    fn sequence(&mut self) -> Option<Node<'t>> {
        let mut parts = vec![self.assignment()?];
        while self.eat(",") {
            parts.push(self.assignment()?);
        }
        if parts.len() == 1 { parts.pop() } else { node(Form::Sequence, "", parts) }
    }

    fn assignment(&mut self) -> Option<Node<'t>> {
        self.nested(|parser| {
            let left = parser.binary(ANY_OPERATOR)?;
            if parser.eat("?") {
                let then = parser.sequence()?;
                parser.expect(":")?;
                node(Form::Conditional, "", vec![left, then, parser.assignment()?])
            } else if let Some(Kind::Assign(op)) = parser.rest.first().map(|token| token.kind) {
                parser.next();
                node(Form::Assign(op), "", vec![left, parser.assignment()?])
            } else {
                Some(left)
            }
        })
    }

    /// Reads on while the operators bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Option<Node<'t>> {
        let mut left = self.unary()?;
        while let Some(Kind::Binary(op)) = self.rest.first().map(|token| token.kind)
            && op.precedence() > floor
        {
            self.next();
            let right = self.nested(|parser| parser.binary(op.precedence()))?;
            left = node(Form::Binary(op), "", vec![left, right])?;
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Node<'t>> {
        let operator = self.peek(0);
        if !matches!(operator, "+" | "-" | "!" | "~" | "++" | "--") {
            return self.postfix();
        }
        self.next();
        node(Form::Prefix, operator, vec![self.nested(Self::unary)?])
    }

    fn postfix(&mut self) -> Option<Node<'t>> {
        let mut base = self.primary()?;
        loop {
            let operator = self.peek(0);
            if !matches!(operator, "." | "[" | "(" | "++" | "--") {
                return Some(base);
            }
            self.next();
            base = match operator {
                "." => node(Form::Field, self.word()?, vec![base]),
                "[" if self.eat("]") => node(Form::Index, "", vec![base]),
                "[" => {
                    let index = self.sequence()?;
                    self.expect("]")?;
                    node(Form::Index, "", vec![base, index])
                }
                "(" => self.call(base),
                _ => node(Form::Postfix, operator, vec![base]),
            }?;
        }
    }

    /// Reads from after the `(`.
    fn call(&mut self, callee: Node<'t>) -> Option<Node<'t>> {
        if self.peek(0) == "void" && self.peek(1) == ")" {
            return None;
        }
        let mut operands = self.list(")", Self::assignment)?;
        if let Expression { form: Form::Name, word: Word { text, .. }, .. } = callee.expression {
            return node(Form::Call, text, operands);
        }
        operands.insert(0, callee);
        node(Form::IndirectCall, "", operands)
    }

    fn primary(&mut self) -> Option<Node<'t>> {
        let token = self.next()?;
        let form = match token.kind {
            Kind::Word => Form::Name,
            Kind::Integer => Form::Integer,
            Kind::Float => Form::Float,
            Kind::Punctuation if token.text == "(" => {
                let inner = self.sequence()?;
                self.expect(")")?;
                return node(Form::Group, "", vec![inner]);
            }
            _ => return None,
        };
        node(form, token.text, Vec::new())
    }
}
