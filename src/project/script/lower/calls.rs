//! Calls, and what is lowered as one: `new`, `super` and JSX elements.

use oxc_ast::ast::{
    Argument, CallExpression, Expression, JSXAttributeItem, JSXAttributeValue, JSXElement,
    JSXElementName, JSXMemberExpression, JSXMemberExpressionObject, NewExpression,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Lowerer;
use crate::project::script::literal::Quoting;
use crate::project::script::table::{Field, Key, Kind, NodeId, RegionKind, WriteKind};

/// The methods other than `push` that change a list.
const LIST_CHANGERS: [&str; 7] = ["unshift", "splice", "pop", "shift", "sort", "reverse", "fill"];

impl Lowerer<'_> {
    pub(super) fn call_of(&mut self, callee: NodeId, arguments: Vec<NodeId>, span: Span) -> NodeId {
        self.add(Kind::Call { callee, arguments, is_new: false }, span)
    }

    pub(super) fn call(&mut self, call: &CallExpression) -> NodeId {
        let span = call.span;
        if let [Argument::StringLiteral(specifier)] = &call.arguments[..]
            && call.callee.is_specific_id("require")
        {
            return self.module(specifier);
        }
        let callee = match (&call.callee, self.receiver.base) {
            (Expression::Super(_), Some(base)) => base,
            (callee, _) => self.function_expression(callee, RegionKind::Callback),
        };
        let arguments = self.arguments(&call.arguments);
        if call.callee.is_super() {
            return self.add(Kind::Call { callee, arguments, is_new: true }, span);
        }
        let node = self.method_call(callee, &arguments, call);
        node.unwrap_or_else(|| {
            let node = self.call_of(callee, arguments.clone(), span);
            self.lend(&arguments, span);
            node
        })
    }

    /// Records what a standard method changes. Gives a node if the call stands for something else.
    fn method_call(
        &mut self,
        callee: NodeId,
        arguments: &[NodeId],
        call: &CallExpression,
    ) -> Option<NodeId> {
        let span = call.span;
        let Kind::Member { object, key: Key::Named(method) } = self.table.kind(callee) else {
            return None;
        };
        let object = *object;
        let is_of_object =
            matches!(self.table.kind(object), Kind::Global(name) if name == "Object");
        match (method.as_str(), arguments) {
            ("freeze" | "seal", &[value]) if is_of_object => return Some(value),
            ("assign", &[target, ref sources @ ..]) if is_of_object => {
                for &value in sources {
                    let key = Key::Spread;
                    self.add(Kind::Store { object: target, key, value, is_plain: true }, span);
                }
                let fields = arguments.iter().map(|&value| Field { key: Key::Spread, value });
                return Some(self.add(Kind::Object(fields.collect()), span));
            }
            // `Base.call(this, ...)` is `super(...)` without classes.
            ("call", &[this, ref rest @ ..]) if matches!(self.table.kind(this), Kind::This(_)) => {
                let call = Kind::Call { callee: object, arguments: rest.to_vec(), is_new: true };
                return Some(self.add(call, span));
            }
            ("set", &[key, value]) => {
                let key = self.key_of(key);
                self.add(Kind::Store { object, key, value, is_plain: true }, span);
            }
            // Its callback is run with the promise's value.
            ("then", &[callback, ..]) => self.set_runs_with_outer(callback, false),
            // A request is an object whose `responseText` is `fetch(address).text()`.
            ("open", &[_, address, ..]) => {
                let fetch = self.add(Kind::Global("fetch".into()), span);
                let response = self.call_of(fetch, vec![address], span);
                let text = self.member(response, "text", span);
                let value = self.call_of(text, Vec::new(), span);
                let key = Key::Named("responseText".into());
                self.add(Kind::Store { object, key, value, is_plain: true }, span);
            }
            ("push", _) => {
                self.table.joined.extend(arguments);
                let pushed = self.add(Kind::List(arguments.to_vec()), span);
                self.change(object, WriteKind::Push, pushed, span);
            }
            (method, _) if LIST_CHANGERS.contains(&method) => {
                self.table.joined.extend(arguments);
                let unknown = self.add(Kind::Unknown, span);
                self.change(object, WriteKind::Set, unknown, span);
            }
            _ => {}
        }
        None
    }

    fn key_of(&self, node: NodeId) -> Key {
        match self.table.kind(node) {
            Kind::Literal { .. } => {
                Key::Named(self.text[self.table.nodes[node].range.clone()].into())
            }
            _ => Key::Computed(node),
        }
    }

    fn lend(&mut self, arguments: &[NodeId], span: Span) {
        for &argument in arguments {
            if let Kind::Global(_) = self.table.kind(argument) {
                self.change(argument, WriteKind::Lend, argument, span);
            }
        }
    }

    pub(super) fn construction(&mut self, new: &NewExpression) -> NodeId {
        let callee = self.expression(&new.callee);
        let arguments = self.arguments(&new.arguments);
        let is_object =
            ["Map", "XMLHttpRequest"].iter().any(|class| new.callee.is_specific_id(class));
        let entries = is_object.then(|| self.entries(&arguments)).flatten();
        let kind = entries.map_or(Kind::Call { callee, arguments, is_new: true }, Kind::Object);
        self.add(kind, new.span)
    }

    /// Those of `new Map([[key, value], ...])`.
    fn entries(&self, arguments: &[NodeId]) -> Option<Vec<Field>> {
        let items = |node: NodeId| match self.table.kind(node) {
            Kind::List(items) => Some(&items[..]),
            _ => None,
        };
        let Some(&list) = arguments.first() else { return Some(Vec::new()) };
        let fields = items(list)?.iter().map(|&pair| match items(pair)? {
            &[key, value] => Some(Field { key: self.key_of(key), value }),
            _ => None,
        });
        fields.collect()
    }

    fn arguments(&mut self, arguments: &[Argument]) -> Vec<NodeId> {
        let nodes = arguments.iter().map(|argument| match argument {
            Argument::SpreadElement(spread) => self.spread(&spread.argument),
            other => self.function_expression(other.to_expression(), RegionKind::Callback),
        });
        nodes.collect()
    }

    /// `<a b={c} />` is `new A({ b: c })`.
    pub(super) fn element(&mut self, element: &JSXElement) -> NodeId {
        let opening = &element.opening_element;
        let callee = self.element_name(&opening.name);
        let mut fields = Vec::new();
        for attribute in &opening.attributes {
            fields.push(match attribute {
                JSXAttributeItem::SpreadAttribute(spread) => {
                    Field { key: Key::Spread, value: self.expression(&spread.argument) }
                }
                JSXAttributeItem::Attribute(attribute) => Field {
                    key: Key::Named(attribute.name.get_identifier().name.as_str().into()),
                    value: self.attribute_value(attribute.value.as_ref(), attribute.span),
                },
            });
        }
        let arguments = vec![self.add(Kind::Object(fields), opening.span)];
        self.visit_jsx_children(&element.children);
        self.add(Kind::Call { callee, arguments, is_new: true }, element.span)
    }

    fn element_name(&mut self, name: &JSXElementName) -> NodeId {
        match name {
            JSXElementName::IdentifierReference(name) => self.read(&name.name, name.span),
            // React Three Fiber spells a class with a small first letter.
            JSXElementName::Identifier(name) => {
                let mut letters = name.name.chars();
                let first = letters.next().unwrap_or_default().to_ascii_uppercase();
                self.add(Kind::Global(format!("{first}{}", letters.as_str()).into()), name.span)
            }
            JSXElementName::MemberExpression(path) => {
                let JSXMemberExpression { object, property, span } = &**path;
                let object = match object {
                    JSXMemberExpressionObject::IdentifierReference(name) => {
                        self.read(&name.name, name.span)
                    }
                    _ => self.add(Kind::Unknown, *span),
                };
                self.member(object, &property.name, *span)
            }
            other => self.add(Kind::Unknown, other.span()),
        }
    }

    fn attribute_value(&mut self, value: Option<&JSXAttributeValue>, span: Span) -> NodeId {
        let Some(value) = value else { return self.add(Kind::Boolean(true), span) };
        if let JSXAttributeValue::StringLiteral(literal) = value {
            return self.string(literal.span, Quoting::Raw);
        }
        if let JSXAttributeValue::ExpressionContainer(container) = value
            && let Some(expression) = container.expression.as_expression()
        {
            return self.expression(expression);
        }
        self.visit_jsx_attribute_value(value);
        self.add(Kind::Unknown, span)
    }
}
