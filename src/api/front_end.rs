//! From text to a validated tree.

use crate::check::{Checker, Index};
use crate::diagnostic::Sink;
use crate::lang::{Extension, Limits};
use crate::options::Options;
use crate::parse::parse;
use crate::preprocess::{Notes, Preprocessed, Token, preprocess};
use crate::source::{File, Stage};
use crate::tree::Tree;
use crate::validate::{Analysis, validate};

pub(crate) struct FrontEnd {
    pub file: File,
    pub tokens: Vec<Token>,
    pub tree: Tree,
    /// Present if the shader is valid.
    pub analysis: Option<Analysis>,
    pub limits: Limits,
    /// Both are empty unless it was run for an editor.
    pub notes: Notes,
    pub index: Index,
}

impl FrontEnd {
    pub fn run(
        source: &str,
        stage: Stage,
        options: &Options,
        for_editor: bool,
        sink: &mut Sink,
    ) -> Self {
        let input = preprocess(source, stage, options, for_editor.then(Notes::default), sink);
        let Preprocessed { file, names, tokens, version, spec, notes, .. } = input;
        let offered = Extension::offered(&options.extensions, spec, version);
        // Absurd limits have been reported, and an editor's tree is built without them.
        let limits = match options.limits.check() {
            Ok(()) => options.limits.in_force(spec, offered),
            Err(_) => Limits::default(),
        };

        // After some errors the tokens are not the shader that was meant. An editor wants a tree
        // even so, but nothing said of it.
        let mut unheard = Sink::new(options.max_diagnostics);
        let heard = if input.abandoned { &mut unheard } else { &mut *sink };
        let tree = Tree::new(stage, version, spec, names, tokens.len());
        let mut checker = Checker::new(tree, &file, &limits, offered, heard);
        checker.index = for_editor.then(Index::default);
        let is_whole = (for_editor || !input.abandoned)
            && parse(&tokens, &input.extension_changes, input.invariant_all, &mut checker);
        let (index, tree) = (checker.index.take().unwrap_or_default(), checker.finish());
        let analysis = match input.abandoned {
            true => None,
            false => validate(&tree, is_whole, options, &limits, sink),
        };
        Self { file, tokens, tree, analysis, limits, notes: notes.unwrap_or_default(), index }
    }
}
