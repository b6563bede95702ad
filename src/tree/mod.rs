//! The typed tree of one shader.
//!
//! The checker builds it once, and nothing changes it afterwards: analyses write side tables.
//! Nodes sit in flat vectors, children before parents. In the tree of a valid shader:
//!
//! - No node has the error type, and operand types obey the language. Each conversion is a node, so
//!   later stages insert none.
//! - An expression has a value exactly if it is a constant expression in the specification's
//!   sense. It keeps its operands, but they count as used no further: take the value.
//! - Apart from those operands, nesting is at most [`TREE_DEPTH`](crate::lang::limits::TREE_DEPTH)
//!   deep, so a walk may recurse.
//! - A constant subscript is in range. Any other may not be.

mod declarations;
mod dump;
mod expression;
mod query;
mod statement;
mod traverse;

pub(crate) use declarations::{Function, Role, Storage, Variable};
pub(crate) use expression::{Constant, Expr, ExprKind, Step};
pub(crate) use statement::{Loop, LoopKind, Stmt, StmtKind};
pub(crate) use traverse::{Visitor, walk_expression, walk_statement};

use crate::lang::{Bits, Decorations, DepthLayout, ExtensionSet, Features, Modes, PortBlock};
use crate::lang::{Spec, Types, Version};
use crate::source::{Arena, Id, Lists, Names, Stage};

#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub stage: Stage,
    pub version: Version,
    pub spec: Spec,
    /// The extensions that `#extension` has switched on by the end of the shader.
    pub extensions: ExtensionSet,
    /// What its stage, version, spec and extensions give it.
    pub features: Features,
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
    pub constants: Vec<Bits>,

    /// A [`StmtKind::Declare`] for each variable that the shader declares at global scope, in
    /// order, and for each of the compatibility profile that it names. An initialiser here need not
    /// be constant, unless it is a uniform's.
    pub globals: Vec<Id<Stmt>>,
    /// The built-in variables that the shader names, the constants apart.
    pub builtins: Vec<Id<Variable>>,
    /// Whether any call is to a function that was not defined yet, or was first declared after its
    /// caller. If none is, there is no recursion, and [`Self::functions`] has each function after
    /// all that it calls.
    pub calls_ahead: bool,
    /// `layout(num_views = ...) in;`
    pub view_count: Option<u32>,
    /// What a redeclaration of `gl_FragDepth` promises.
    pub depth_layout: DepthLayout,
    pub modes: Modes,
    /// Those of the variables that have any. Ask [`Tree::decorations_of`].
    pub decorations: Arena<Decorations>,
    pub port_blocks: Arena<PortBlock>,
}

impl Tree {
    /// An empty tree, with room for a shader of so many `tokens`. The shares of them are guesses
    /// that spare most shaders any regrowth; none is a bound.
    pub fn new(stage: Stage, version: Version, spec: Spec, names: Names, tokens: usize) -> Self {
        Self {
            stage,
            version,
            spec,
            extensions: ExtensionSet::default(),
            features: Features::of(version, spec, stage, ExtensionSet::default()),
            names,
            types: Types::default(),
            exprs: Arena::with_capacity(tokens / 2),
            stmts: Arena::with_capacity(tokens / 8),
            variables: Arena::with_capacity(8 + tokens / 12),
            functions: Arena::with_capacity(tokens / 64),
            expr_lists: Lists::with_capacity(tokens / 8),
            stmt_lists: Lists::with_capacity(tokens / 8),
            variable_lists: Lists::with_capacity(tokens / 32),
            constants: Vec::with_capacity(tokens / 8),
            globals: Vec::with_capacity(16 + tokens / 32),
            builtins: Vec::new(),
            calls_ahead: false,
            view_count: None,
            depth_layout: DepthLayout::Any,
            modes: Modes::default(),
            decorations: Arena::default(),
            port_blocks: Arena::default(),
        }
    }
}
