//! The typed tree of one shader.
//!
//! The checker builds it once, and nothing changes it afterwards: analyses write side tables.
//! Nodes sit in flat vectors, children before parents. In the tree of a valid shader:
//!
//! - No node has the error type, and operand types obey the language. There are no implicit
//!   conversions to insert.
//! - An expression has a value exactly if it is a constant expression in the specification's
//!   sense. It keeps its operands, but they count as used no further: take the value.
//! - Apart from those operands, nesting is at most [`TREE_DEPTH`](crate::lang::limits::TREE_DEPTH)
//!   deep, so a walk may recurse.
//! - A constant subscript is in range. Any other may not be.

mod declarations;
mod dump;
mod expression;
mod statement;
mod traverse;

pub(crate) use declarations::{
    DepthLayout, Direction, Function, Interpolation, Sampling, Storage, Variable,
};
pub(crate) use expression::{Constant, Expr, ExprKind, Step};
pub(crate) use statement::{Loop, LoopKind, Stmt, StmtKind};
pub(crate) use traverse::{Visitor, walk_expression, walk_statement};

use crate::lang::{BuiltinVariable, ExtensionSet, Spec, Type, Types, Version};
use crate::source::{Arena, Id, Lists, Names, Stage};

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub stage: Stage,
    pub version: Version,
    pub spec: Spec,
    /// The extensions that `#extension` has switched on by the end of the shader.
    pub extensions: ExtensionSet,
    pub names: Names,
    pub types: Types,

    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
    /// Every variable and parameter. A built-in one is here only if the shader names it.
    pub variables: Arena<Variable>,
    /// A function's prototypes and its definition are one entry.
    pub functions: Arena<Function>,
    pub expr_lists: Lists<Id<Expr>>,
    pub stmt_lists: Lists<Id<Stmt>>,
    pub variable_lists: Lists<Id<Variable>>,
    /// The scalars of every [`Constant`].
    pub constants: Vec<u32>,

    /// A [`StmtKind::Declare`] for each variable that the shader declares at global scope, in
    /// order. An initialiser here need not be constant in ESSL 1.00.
    pub globals: Vec<Id<Stmt>>,
    /// The built-in variables that the shader names, the constants apart.
    pub builtins: Vec<Id<Variable>>,
    /// `layout(num_views = ...) in;`
    pub view_count: Option<u32>,
    /// What a redeclaration of `gl_FragDepth` promises.
    pub depth_layout: DepthLayout,
}

impl Tree {
    /// The scalars of a constant of type `ty`, as [`fold`](crate::lang::fold) has them.
    #[inline]
    pub fn scalars(&self, constant: Constant, ty: Type) -> &[u32] {
        &self.constants[constant.index()..][..self.types.contents(ty).scalars as usize]
    }

    /// The scalars of a constant expression.
    #[inline]
    pub fn value(&self, id: Id<Expr>) -> Option<&[u32]> {
        let expr = &self.exprs[id];
        Some(self.scalars(expr.value?, expr.ty))
    }

    /// The variable that an expression is, or is a part of.
    pub fn root_variable(&self, mut id: Id<Expr>) -> Option<Id<Variable>> {
        loop {
            id = match self.exprs[id].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Index(base, _) | ExprKind::Field(base, _) => base,
                ExprKind::Swizzle(base, _) => base,
                _ => return None,
            }
        }
    }

    pub fn builtin(&self, which: BuiltinVariable) -> Option<Id<Variable>> {
        self.builtins.iter().copied().find(|&id| self.variables[id].builtin == Some(which))
    }

    /// The variables that the shader declares at global scope, in order.
    pub fn global_variables(&self) -> impl Iterator<Item = (Id<Variable>, &Variable)> {
        self.globals.iter().filter_map(|&id| match self.stmts[id].kind {
            StmtKind::Declare(variable, _) => Some((variable, &self.variables[variable])),
            _ => None,
        })
    }

    /// A type as a shader writes it.
    pub fn spell(&self, ty: Type) -> impl std::fmt::Display {
        self.types.display(ty, &self.names)
    }
}
