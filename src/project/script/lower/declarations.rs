//! What gives names their values: patterns, assignments, functions, classes, imports and exports.

use oxc_ast::ast::{
    self, BindingIdentifier, BindingPattern, ClassElement, Declaration, ExportDefaultDeclaration,
    ExportDefaultDeclarationKind, ExportNamedDeclaration, FormalParameters, Function, FunctionBody,
    ImportDeclaration, ImportDeclarationSpecifier, MethodDefinitionKind, SimpleAssignmentTarget,
    Statement, StringLiteral, TSEnumDeclaration,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use oxc_syntax::operator::LogicalOperator;

use super::{Lowerer, Receiver};
use crate::project::script::table::{
    Class, Field, Key, Kind, NodeId, RegionKind, Write, WriteKind,
};

impl Lowerer<'_> {
    pub(super) fn write(&mut self, name: &str, kind: WriteKind, value: NodeId) {
        let write = Write { kind, value, time: self.table.nodes.len(), region: self.region };
        self.scopes.write(name.into(), write);
    }

    pub(super) fn declare(&mut self, name: Option<&BindingIdentifier>, value: NodeId) {
        if let Some(BindingIdentifier { name, .. }) = name {
            self.scopes.declare(name, false);
            self.write(name, WriteKind::Set, value);
        }
    }

    pub(super) fn bind(&mut self, pattern: &BindingPattern, value: Option<NodeId>, is_var: bool) {
        let span = pattern.span();
        if let BindingPattern::BindingIdentifier(identifier) = pattern {
            self.scopes.declare(&identifier.name, is_var);
            if let Some(value) = value {
                self.write(&identifier.name, WriteKind::Set, value);
            }
            return;
        }
        let whole = value.unwrap_or_else(|| self.add(Kind::Unknown, span));
        let mut rest = None;
        match pattern {
            BindingPattern::BindingIdentifier(_) => {}
            BindingPattern::AssignmentPattern(pattern) => {
                let value = self.or_default(whole, &pattern.right);
                self.bind(&pattern.left, Some(value), is_var);
            }
            BindingPattern::ObjectPattern(pattern) => {
                for property in &pattern.properties {
                    let key = self.key(&property.key);
                    let member = self.add(Kind::Member { object: whole, key }, property.span);
                    self.bind(&property.value, Some(member), is_var);
                }
                rest = pattern.rest.as_ref();
            }
            BindingPattern::ArrayPattern(pattern) => {
                for (index, element) in pattern.elements.iter().enumerate() {
                    if let Some(element) = element {
                        let member = self.member(whole, &index.to_string(), element.span());
                        self.bind(element, Some(member), is_var);
                    }
                }
                rest = pattern.rest.as_ref();
            }
        }
        if let Some(rest) = rest {
            let unknown = self.add(Kind::Unknown, rest.span);
            self.bind(&rest.argument, Some(unknown), is_var);
        }
    }

    fn or_default(&mut self, value: NodeId, default: &ast::Expression) -> NodeId {
        let fallback = self.expression(default);
        let node =
            self.add(Kind::Logical(LogicalOperator::Coalesce, value, fallback), Span::default());
        self.table.nodes[node].range = self.table.nodes[value].range.clone();
        node
    }

    pub(super) fn assign(
        &mut self,
        target: &SimpleAssignmentTarget,
        kind: WriteKind,
        value: NodeId,
    ) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier) = target {
            return self.write(&identifier.name, kind, value);
        }
        let place = match (target.as_member_expression(), target.get_expression()) {
            (Some(member), _) => self.member_expression(member),
            (None, Some(typed)) => self.expression(typed),
            (None, None) => return,
        };
        self.change(place, kind, value, target.span());
    }

    /// Records a write to what `place` reads.
    pub(super) fn change(&mut self, place: NodeId, kind: WriteKind, value: NodeId, span: Span) {
        match self.table.kind(place) {
            Kind::Global(name) => self.write(&name.clone(), kind, value),
            Kind::Member { object, key } => {
                let (object, key) = (*object, key.clone());
                match (self.table.last_name(object).map(|name| name.as_str()), &key) {
                    (Some("module"), Key::Named(name)) if name == "exports" => {
                        self.table.whole_export = Some(value);
                    }
                    (Some("exports"), Key::Named(name)) => self.export(name, value),
                    _ => {}
                }
                self.add(
                    Kind::Store { object, key, value, is_plain: kind == WriteKind::Set },
                    span,
                );
            }
            _ => {}
        }
    }

    /// One that has a `this` of its own, and is no method.
    pub(super) fn plain_function(&mut self, function: &Function, kind: RegionKind) -> NodeId {
        let outer = std::mem::take(&mut self.receiver);
        let node = self.function(&function.params, function.body.as_deref(), false, kind);
        self.receiver = outer;
        node
    }

    pub(super) fn function(
        &mut self,
        parameters: &FormalParameters,
        body: Option<&FunctionBody>,
        is_expression: bool,
        kind: RegionKind,
    ) -> NodeId {
        let region = self.in_region(kind, |this| {
            this.scopes.enter(true);
            this.parameters(parameters);
            match body.map_or(&[][..], |body| &body.statements) {
                [Statement::ExpressionStatement(only)] if is_expression => {
                    let result = this.expression(&only.expression);
                    this.current_function().results.push(result);
                }
                statements => statements.iter().for_each(|next| this.visit_statement(next)),
            }
            this.scopes.leave();
            this.region
        });
        self.add(Kind::Function(region), parameters.span)
    }

    fn parameters(&mut self, parameters: &FormalParameters) {
        for (index, parameter) in parameters.items.iter().enumerate() {
            let mut value = self.add(Kind::Parameter(index), parameter.pattern.span());
            if let Some(default) = &parameter.initializer {
                value = self.or_default(value, default);
            }
            self.bind(&parameter.pattern, Some(value), false);
        }
        if let Some(rest) = &parameters.rest {
            let value = self.add(Kind::Parameters(parameters.items.len()), rest.span);
            self.bind(&rest.rest.argument, Some(value), false);
        }
    }

    pub(super) fn class(&mut self, written: &ast::Class) -> NodeId {
        let base = written.super_class.as_ref().map(|base| self.expression(base));
        let name = written.id.as_ref().map(|identifier| identifier.name.as_str().into());
        let mut class = Class { name, base, ..Class::default() };
        // Its methods refer to it, so it has its number first.
        let node = self.add(Kind::Unknown, written.span);
        let outer = self.receiver;
        for element in &written.body.body {
            let is_static = element.r#static() || element.is_static_block();
            self.receiver = Receiver { class: Some(node), base, is_static };
            let (key, value) = match element {
                ClassElement::MethodDefinition(method) if method.value.body.is_some() => {
                    let Function { params, body, .. } = &*method.value;
                    let callee =
                        self.function(params, body.as_deref(), false, RegionKind::Function);
                    let value = match method.kind {
                        MethodDefinitionKind::Method => callee,
                        MethodDefinitionKind::Get => self.call_of(callee, Vec::new(), method.span),
                        MethodDefinitionKind::Set => continue,
                        MethodDefinitionKind::Constructor => {
                            self.set_runs_with_outer(callee, true);
                            class.constructor = Some(callee);
                            continue;
                        }
                    };
                    (&method.key, value)
                }
                ClassElement::PropertyDefinition(property) => match &property.value {
                    Some(value) => (&property.key, self.expression(value)),
                    None => continue,
                },
                ClassElement::StaticBlock(block) => {
                    self.visit_static_block(block);
                    continue;
                }
                _ => continue,
            };
            let fields = if is_static { &mut class.statics } else { &mut class.members };
            fields.push(Field { key: self.key(key), value });
        }
        self.receiver = outer;
        self.table.nodes[node].kind = Kind::Class(Box::new(class));
        node
    }

    pub(super) fn enumeration(&mut self, declaration: &TSEnumDeclaration) {
        let mut fields = Vec::new();
        let mut next = Some(0.0);
        for member in &declaration.body.members {
            let value = match &member.initializer {
                Some(value) => self.expression(value),
                None => self.add(next.map_or(Kind::Unknown, Kind::Number), member.span),
            };
            next = match self.table.kind(value) {
                Kind::Number(number) => Some(number + 1.0),
                _ => None,
            };
            fields.push(Field { key: Key::Named(member.id.static_name().as_str().into()), value });
        }
        let object = self.add(Kind::Object(fields), declaration.span);
        self.declare(Some(&declaration.id), object);
    }

    pub(super) fn module(&mut self, specifier: &StringLiteral) -> NodeId {
        self.add(Kind::Import(specifier.value.as_str().into()), specifier.span)
    }

    pub(super) fn import(&mut self, declaration: &ImportDeclaration) {
        let module = self.module(&declaration.source);
        for specifier in declaration.specifiers.iter().flatten() {
            let value = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => {
                    self.member(module, &named.imported.name(), named.span)
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(default) => {
                    self.member(module, "default", default.span)
                }
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => module,
            };
            self.declare(Some(specifier.local()), value);
        }
    }

    pub(super) fn export(&mut self, name: &str, value: NodeId) {
        self.table.exports.insert(name.into(), value);
    }

    pub(super) fn export_named(&mut self, export: &ExportNamedDeclaration) {
        let module = export.source.as_ref().map(|source| self.module(source));
        for specifier in &export.specifiers {
            let value = match module {
                Some(module) => self.member(module, &specifier.local.name(), specifier.span),
                None => self.exported_variable(&specifier.local.name(), specifier.span),
            };
            self.export(&specifier.exported.name(), value);
        }
        let Some(declaration) = &export.declaration else { return };
        self.visit_declaration(declaration);
        let mut names: Vec<&BindingIdentifier> = declaration.id().into_iter().collect();
        if let Declaration::VariableDeclaration(variables) = declaration {
            for declarator in &variables.declarations {
                names.extend(declarator.id.get_binding_identifiers());
            }
        }
        for BindingIdentifier { name, span, .. } in names {
            let value = self.exported_variable(name, *span);
            self.export(name, value);
        }
    }

    /// Another module reads it at some later time, as a function would.
    fn exported_variable(&mut self, name: &str, span: Span) -> NodeId {
        self.in_region(RegionKind::Function, |this| this.read(name, span))
    }

    pub(super) fn export_default(&mut self, export: &ExportDefaultDeclaration) {
        let (name, value) = match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                (function.id.as_ref(), self.plain_function(function, RegionKind::Function))
            }
            ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                (class.id.as_ref(), self.class(class))
            }
            other => match other.as_expression() {
                Some(expression) => (None, self.expression(expression)),
                None => return,
            },
        };
        self.declare(name, value);
        self.export("default", value);
    }
}
