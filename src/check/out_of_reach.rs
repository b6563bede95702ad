//! What to say of a name that the shader does declare, but below its use or in another scope.

use super::skim::{Site, SiteKind};
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};

/// No more declarations of one name are looked at, on either side of its use.
const MOST_SITES: usize = 32;

impl Checker<'_> {
    /// The error for a name that is declared in another scope of this function, or among the
    /// globals below.
    pub(super) fn declared_out_of_reach(&self, named: Named) -> Option<Report> {
        let declarations = self.declarations();
        let offset = self.offset_of(named.span);
        let global = |offset| declarations.global_around(offset).map(|start| start.token);
        let is_near = |site: &&Site| {
            site.kind == SiteKind::Local && global(site.name.offset) == global(offset)
        };
        let (above, below) = self.sites_around(named);
        let text = self.text(named.name);
        let error = |message: String, site: &Site, label: &str| {
            Report::error(Code::UNDECLARED_NAME, named.span, message)
                .related(self.tokens[site.name.token].span, label)
        };
        if let Some(site) = above.last().filter(is_near) {
            let report = error(format!("`{text}` is not in scope here"), site, "declared here");
            return Some(report.help(
                "a name lasts from the end of its declaration to the end of its block or loop: \
                 declare it before that",
            ));
        }
        let is_global = |site: &&Site| site.kind == SiteKind::Global;
        let site = below.first().filter(is_near).or_else(|| below.iter().find(is_global))?;
        let message = format!("`{text}` is used before it is declared");
        Some(error(message, site, "declared here").help("move the declaration above this"))
    }

    /// Adds what the shader has of this name that no order or scope would bring into reach, or
    /// else what its use suggests.
    pub(super) fn mention_namesake(&self, report: Report, named: Named) -> Report {
        let text = self.text(named.name);
        let (above, below) = self.sites_around(named);
        if self.declared_words().macros.contains(text) {
            return report
                .help("its `#define` must come before this, and not be in an `#if` that is off");
        }
        let Some(site) = above.last().or(below.first()) else {
            let rest = self.text_after(named.span).trim_start_matches(' ');
            return if rest.starts_with('=') && !rest.starts_with("==") {
                report.help(format!("declare it with its type, as in `float {text} = ...`"))
            } else if self.function_row(named.name).is_some() {
                report.help(format!("there is a function: `{text}(...)`"))
            } else {
                report
            };
        };
        let span = self.tokens[site.name.token].span;
        match site.kind {
            SiteKind::Local => report
                .related(span, "this one belongs to another function")
                .help("pass it as a parameter"),
            SiteKind::Field => report
                .related(span, "this one is a field")
                .help(format!("name the variable that has it: `variable.{text}`")),
            SiteKind::Function | SiteKind::Global => report,
        }
    }

    /// The nearest declarations of a name above a use, and below it.
    pub(super) fn sites_around(&self, named: Named) -> (&[Site], &[Site]) {
        let sites = self.declarations().sites(named.name);
        let offset = self.offset_of(named.span);
        let (above, below) =
            sites.split_at(sites.partition_point(|site| site.name.offset <= offset));
        (&above[above.len().saturating_sub(MOST_SITES)..], &below[..below.len().min(MOST_SITES)])
    }
}
