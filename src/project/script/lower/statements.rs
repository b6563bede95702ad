//! Statements, as regions and scopes. What is not named here is walked for what is inside it.

use std::cell::Cell;

use oxc_ast::ast::{
    AssignmentTargetPropertyIdentifier, BindingPattern, CatchClause, Class, DoWhileStatement,
    ExportAllDeclaration, ExportDefaultDeclaration, ExportNamedDeclaration, Expression,
    ForInStatement, ForOfStatement, ForStatement, ForStatementLeft, Function, IfStatement,
    ImportDeclaration, JSXElement, ReturnStatement, SimpleAssignmentTarget, Statement, SwitchCase,
    TSEnumDeclaration, TSExportAssignment, TSInterfaceDeclaration, TSType, TSTypeName,
    ThrowStatement, VariableDeclaration, WhileStatement,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;
use oxc_syntax::scope::{ScopeFlags, ScopeId};

use super::Lowerer;
use crate::project::script::table::{Kind, RegionKind, WriteKind};

impl<'a> Visit<'a> for Lowerer<'_> {
    fn enter_scope(&mut self, flags: ScopeFlags, _: &Cell<Option<ScopeId>>) {
        self.scopes.enter(flags.is_var());
    }

    fn leave_scope(&mut self) {
        self.scopes.leave();
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.expression(expression);
    }

    fn visit_jsx_element(&mut self, element: &JSXElement<'a>) {
        self.deeper(element.span, |this| this.element(element));
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        self.deeper(statement.span(), |this| walk::walk_statement(this, statement));
    }

    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        for declarator in &declaration.declarations {
            let value = declarator.init.as_ref().map(|value| self.expression(value));
            self.bind(&declarator.id, value, declaration.kind.is_var());
        }
    }

    /// A pattern that nothing else has taken, such as that of `catch`.
    fn visit_binding_pattern(&mut self, pattern: &BindingPattern<'a>) {
        let unknown = self.add(Kind::Unknown, pattern.span());
        self.bind(pattern, Some(unknown), false);
    }

    /// A target whose value is not followed, as in `i++` or `[a, b] = pair`.
    fn visit_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        let unknown = self.add(Kind::Unknown, target.span());
        self.assign(target, WriteKind::Set, unknown);
    }

    fn visit_assignment_target_property_identifier(
        &mut self,
        property: &AssignmentTargetPropertyIdentifier<'a>,
    ) {
        walk::walk_assignment_target_property_identifier(self, property);
        let unknown = self.add(Kind::Unknown, property.span);
        self.write(&property.binding.name, WriteKind::Set, unknown);
    }

    fn visit_function(&mut self, function: &Function<'a>, _: ScopeFlags) {
        // An overload's signature has no body.
        if function.body.is_some() {
            let value = self.plain_function(function, RegionKind::Function);
            self.declare(function.id.as_ref(), value);
        }
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        let value = self.class(class);
        self.declare(class.id.as_ref(), value);
    }

    fn visit_ts_enum_declaration(&mut self, declaration: &TSEnumDeclaration<'a>) {
        self.enumeration(declaration);
    }

    fn visit_if_statement(&mut self, statement: &IfStatement<'a>) {
        let test = self.expression(&statement.test);
        let branch = |when| RegionKind::Branch { test, when };
        self.in_region(branch(true), |this| this.visit_statement(&statement.consequent));
        if let Some(alternate) = &statement.alternate {
            self.in_region(branch(false), |this| this.visit_statement(alternate));
        }
    }

    fn visit_for_statement(&mut self, statement: &ForStatement<'a>) {
        self.in_region(RegionKind::Loop, |this| {
            this.scopes.enter(false);
            if let Some(start) = &statement.init {
                this.visit_for_statement_init(start);
            }
            this.in_region(RegionKind::Loop, |this| {
                for clause in statement.test.iter().chain(&statement.update) {
                    this.expression(clause);
                }
                this.visit_statement(&statement.body);
            });
            this.scopes.leave();
        });
    }

    fn visit_for_in_statement(&mut self, statement: &ForInStatement<'a>) {
        self.in_region(RegionKind::Loop, |this| walk::walk_for_in_statement(this, statement));
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        self.in_region(RegionKind::Loop, |this| walk::walk_for_of_statement(this, statement));
    }

    fn visit_for_statement_left(&mut self, left: &ForStatementLeft<'a>) {
        let ForStatementLeft::VariableDeclaration(declaration) = left else {
            return self.visit_assignment_target(left.to_assignment_target());
        };
        for declarator in &declaration.declarations {
            let unknown = self.add(Kind::Unknown, declarator.span);
            self.bind(&declarator.id, Some(unknown), declaration.kind.is_var());
        }
    }

    fn visit_while_statement(&mut self, statement: &WhileStatement<'a>) {
        // An element that holds a shader has one child, so a walk over its children makes one trip.
        if let Statement::BlockStatement(body) = &statement.body
            && body.body.last().is_some_and(steps_to_sibling)
        {
            let test = self.expression(&statement.test);
            let once = RegionKind::Branch { test, when: true };
            return self.in_region(once, |this| this.visit_block_statement(body));
        }
        self.in_region(RegionKind::Loop, |this| walk::walk_while_statement(this, statement));
    }

    fn visit_do_while_statement(&mut self, statement: &DoWhileStatement<'a>) {
        self.in_region(RegionKind::Loop, |this| walk::walk_do_while_statement(this, statement));
    }

    fn visit_switch_case(&mut self, case: &SwitchCase<'a>) {
        self.in_region(RegionKind::Case, |this| walk::walk_switch_case(this, case));
    }

    fn visit_catch_clause(&mut self, clause: &CatchClause<'a>) {
        self.in_region(RegionKind::Case, |this| walk::walk_catch_clause(this, clause));
    }

    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        let result = match &statement.argument {
            Some(argument) => self.expression(argument),
            None => self.add(Kind::Nothing, statement.span),
        };
        self.current_function().results.push(result);
        self.table.regions[self.region].is_dead_end = true;
    }

    fn visit_throw_statement(&mut self, statement: &ThrowStatement<'a>) {
        self.expression(&statement.argument);
        self.table.regions[self.region].is_dead_end = true;
    }

    fn visit_import_declaration(&mut self, declaration: &ImportDeclaration<'a>) {
        self.import(declaration);
    }

    fn visit_export_named_declaration(&mut self, declaration: &ExportNamedDeclaration<'a>) {
        self.export_named(declaration);
    }

    fn visit_export_default_declaration(&mut self, declaration: &ExportDefaultDeclaration<'a>) {
        self.export_default(declaration);
    }

    fn visit_export_all_declaration(&mut self, declaration: &ExportAllDeclaration<'a>) {
        let module = self.module(&declaration.source);
        match &declaration.exported {
            Some(name) => self.export(&name.name(), module),
            None => self.table.reexports.push(module),
        }
    }

    fn visit_ts_export_assignment(&mut self, assignment: &TSExportAssignment<'a>) {
        self.table.whole_export = Some(self.expression(&assignment.expression));
    }

    // Types hold no values, and their chains may be of any length.
    fn visit_ts_type(&mut self, _: &TSType<'a>) {}

    fn visit_ts_type_name(&mut self, _: &TSTypeName<'a>) {}

    fn visit_ts_interface_declaration(&mut self, _: &TSInterfaceDeclaration<'a>) {}
}

/// Whether it is as `node = node.nextSibling;`.
fn steps_to_sibling(statement: &Statement) -> bool {
    let Statement::ExpressionStatement(statement) = statement else { return false };
    let Expression::AssignmentExpression(assignment) = &statement.expression else { return false };
    let member = assignment.right.as_member_expression();
    member.is_some_and(|member| member.static_property_name() == Some("nextSibling"))
}
