//! From the tree to text.

use super::{
    Body, Compound, Construct, Declaration, Expression, Form, Function, Item, Statement, Word,
};
use crate::analysis::minify::numbers;
use crate::analysis::minify::writer::Writer;

/// How tightly an expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sequence,
    Assignment,
    Binary(u8),
    Prefix,
    Postfix,
}

/// `names` has the new name of each symbol that gets one.
pub fn print(items: &[Item], names: &[Option<String>], is_final: bool) -> String {
    let mut printer = Printer { writer: Writer::default(), names };
    for Item { statement, .. } in items {
        // Some engines find these by how a line starts.
        let is_interface = match statement {
            Statement::Declaration(declaration) => declaration.is_interface(),
            _ => false,
        };
        if is_interface && !is_final {
            printer.writer.start_line();
        }
        printer.statement(statement);
    }
    printer.writer.finish()
}

struct Printer<'a> {
    writer: Writer,
    names: &'a [Option<String>],
}

impl Printer<'_> {
    fn write(&mut self, token: &str) {
        self.writer.write(token);
    }

    fn word(&mut self, word: Word) {
        let name = word.symbol.and_then(|symbol| self.names[symbol].as_deref());
        self.writer.write(name.unwrap_or(word.text));
    }

    fn list<T>(&mut self, list: &[T], print: impl Fn(&mut Self, &T)) {
        for (number, entry) in list.iter().enumerate() {
            if number > 0 {
                self.write(",");
            }
            print(self, entry);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Unparsed(tokens) => {
                tokens.iter().for_each(|token| self.writer.write_token(token));
            }
            Statement::Directive(line) => self.writer.write_token(line),
            Statement::Precision { precision, ty } => {
                ["precision", precision.keyword(), ty, ";"]
                    .into_iter()
                    .for_each(|token| self.write(token));
            }
            Statement::Declaration(declaration) => {
                self.declaration(declaration);
                self.write(";");
            }
            Statement::Function(function) => self.function(function),
            Statement::Expression(only) => self.between("", only, ";"),
            Statement::Jump(word, value) => self.between(word, value, ";"),
            Statement::Label(word, value) => self.between(word, value, ":"),
            Statement::Compound(compound) => self.compound(compound),
        }
    }

    fn between(&mut self, before: &str, expression: &Expression, after: &str) {
        self.write(before);
        self.expression(expression, Binding::Sequence);
        self.write(after);
    }

    fn declaration(&mut self, declaration: &Declaration) {
        declaration.qualifiers.iter().for_each(|token| self.write(token));
        if declaration.is_struct {
            self.write("struct");
        }
        self.word(declaration.ty);
        if let Some(members) = &declaration.members {
            self.write("{");
            for member in members {
                self.declaration(member);
                self.write(";");
            }
            self.write("}");
        }
        self.sizes(&declaration.sizes);
        self.list(&declaration.declarators, |printer, declarator| {
            printer.word(declarator.name);
            printer.sizes(&declarator.sizes);
            if let Some(value) = &declarator.value {
                printer.write("=");
                printer.expression(value, Binding::Assignment);
            }
        });
    }

    fn sizes(&mut self, sizes: &[Expression]) {
        for size in sizes {
            self.write("[");
            self.expression(size, Binding::Assignment);
            self.write("]");
        }
    }

    fn function(&mut self, function: &Function) {
        self.declaration(&function.result);
        self.word(function.name);
        self.write("(");
        self.list(&function.parameters, Self::declaration);
        self.write(")");
        match &function.body {
            Some(statements) => self.block(statements),
            None => self.write(";"),
        }
    }

    fn block(&mut self, statements: &[Statement]) {
        self.write("{");
        statements.iter().for_each(|statement| self.statement(statement));
        self.write("}");
    }

    fn compound(&mut self, Compound { construct, start, header, bodies }: &Compound) {
        match construct {
            Construct::Block => return self.block(&bodies[0].statements),
            Construct::Do => self.write("do"),
            Construct::For => {
                self.write("for");
                self.write("(");
                start.iter().for_each(|statement| self.statement(statement));
                self.between("", &header[0], ";");
                self.between("", &header[1], ")");
            }
            Construct::If => self.condition("if", &header[0]),
            Construct::While => self.condition("while", &header[0]),
            Construct::Switch => self.condition("switch", &header[0]),
        }
        let has_else = bodies.len() > 1;
        if has_else && takes_else(&bodies[0]) {
            self.block(&bodies[0].statements);
        } else {
            self.body(&bodies[0]);
        }
        if has_else {
            self.write("else");
            self.body(&bodies[1]);
        } else if *construct == Construct::Do {
            self.condition("while", &header[0]);
            self.write(";");
        }
    }

    fn condition(&mut self, keyword: &str, condition: &Expression) {
        self.write(keyword);
        self.between("(", condition, ")");
    }

    fn body(&mut self, body: &Body) {
        match bare(body) {
            Some(only) => self.statement(only),
            None => self.block(&body.statements),
        }
    }

    /// In parentheses if it binds less tightly than `least`.
    fn expression(&mut self, expression: &Expression, least: Binding) {
        if binding(expression.form) < least {
            return self.between("(", expression, ")");
        }
        let Expression { form, word, operands } = expression;
        match *form {
            Form::Nothing => {}
            Form::Name => self.word(*word),
            Form::Integer => self.writer.write_number(word.text),
            Form::Float => self.writer.write_number(&numbers::shortest(word.text)),
            Form::WholeFloat => self.writer.write_number(&numbers::as_integer(word.text)),
            Form::Group => self.between("(", &operands[0], ")"),
            Form::Prefix => {
                self.write(word.text);
                self.expression(&operands[0], Binding::Prefix);
            }
            Form::Binary(op) => {
                self.expression(&operands[0], Binding::Binary(op.precedence()));
                self.write(op.symbol());
                self.expression(&operands[1], Binding::Binary(op.precedence() + 1));
            }
            Form::Assign(op) => {
                self.expression(&operands[0], Binding::Binary(0));
                self.write(&format!("{}=", op.map_or("", |op| op.symbol())));
                self.expression(&operands[1], Binding::Assignment);
            }
            Form::Conditional => {
                self.expression(&operands[0], Binding::Binary(0));
                self.between("?", &operands[1], ":");
                self.expression(&operands[2], Binding::Assignment);
            }
            Form::Sequence => self.arguments(operands),
            Form::Call => {
                self.word(*word);
                self.call(operands);
            }
            Form::Postfix | Form::Field | Form::Index | Form::IndirectCall => {
                self.expression(&operands[0], Binding::Postfix);
                self.suffix(expression);
            }
        }
    }

    fn suffix(&mut self, Expression { form, word, operands }: &Expression) {
        match form {
            Form::Field => {
                self.write(".");
                self.word(*word);
            }
            Form::Index => {
                self.between("[", operands.get(1).unwrap_or(&Expression::default()), "]")
            }
            Form::IndirectCall => self.call(&operands[1..]),
            _ => self.write(word.text),
        }
    }

    fn call(&mut self, arguments: &[Expression]) {
        self.write("(");
        self.arguments(arguments);
        self.write(")");
    }

    fn arguments(&mut self, arguments: &[Expression]) {
        self.list(arguments, |printer, argument| printer.expression(argument, Binding::Assignment));
    }
}

fn binding(form: Form) -> Binding {
    match form {
        Form::Sequence => Binding::Sequence,
        Form::Assign(_) | Form::Conditional => Binding::Assignment,
        Form::Binary(op) => Binding::Binary(op.precedence()),
        Form::Prefix => Binding::Prefix,
        _ => Binding::Postfix,
    }
}

/// Its statement, if it is written without braces.
fn bare<'a, 't>(body: &'a Body<'t>) -> Option<&'a Statement<'t>> {
    let [only] = &body.statements[..] else { return None };
    let can_be_bare = match only {
        Statement::Expression(_) | Statement::Jump(..) => true,
        // A block would lose its own scope to that of a `for`.
        Statement::Compound(compound) => compound.construct != Construct::Block,
        _ => false,
    };
    (can_be_bare && !body.has_braces).then_some(only)
}

/// Whether it ends with an `if` that an `else` after it would belong to.
fn takes_else(body: &Body) -> bool {
    let Some(Statement::Compound(compound)) = bare(body) else { return false };
    match (compound.construct, &compound.bodies[..]) {
        (Construct::If, [_]) => true,
        (Construct::If | Construct::For | Construct::While, [.., last]) => takes_else(last),
        _ => false,
    }
}
