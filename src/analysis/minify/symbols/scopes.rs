//! The variables and structs that are visible at some point.

use crate::analysis::minify::syntax::SymbolId;
use crate::source::Map;

#[derive(Default)]
pub struct Scopes<'t> {
    /// Each with the depth of its scope. The innermost is last.
    by_name: Map<&'t str, Vec<(SymbolId, usize)>>,
    /// From the outermost local one.
    open: Vec<Vec<&'t str>>,
}

impl<'t> Scopes<'t> {
    pub fn is_local(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn enter(&mut self) {
        self.open.push(Vec::new());
    }

    pub fn leave(&mut self) {
        for name in self.open.pop().into_iter().flatten() {
            self.by_name.entry(name).or_default().pop();
        }
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.by_name.get(name)?.last().map(|&(symbol, _)| symbol)
    }

    /// `false` if the innermost scope has the name already.
    pub fn declare(&mut self, name: &'t str, symbol: SymbolId) -> bool {
        let depth = self.open.len();
        let visible = self.by_name.entry(name).or_default();
        let is_new = visible.last().is_none_or(|&(_, other)| other != depth);
        visible.push((symbol, depth));
        if let Some(innermost) = self.open.last_mut() {
            innermost.push(name);
        }
        is_new
    }
}
