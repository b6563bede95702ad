//! What a snippet leaves open, and each way to settle it.

use std::sync::Arc;

use super::catalog::Catalog;
use super::inventory::{Names, Provision, can_be_whole, writes_result};
use super::placeholders::hide_placeholders;
use super::roles::Role;
use super::sources::{Entry, SnippetId, Sources};
use crate::diagnostic::nearest;
use crate::preprocess::{Assumption, HOLE, version_line};
use crate::project::files::{Language, stage};
use crate::project::includes;
use crate::project::libraries::Route;
use crate::project::memo::Memo;
use crate::project::outline::Outline;
use crate::project::passage::{Passage, Rewritten};
use crate::project::script::Script;
use crate::project::settings::Settings;
use crate::project::snippet::{Destination, Snippet};
use crate::{Spec, Stage};

/// A snippet, with all that bears on how it is read.
pub struct Subject<'a> {
    pub sources: &'a Sources<'a>,
    pub catalog: &'a Catalog,
    pub id: &'a SnippetId,
    pub snippet: &'a Arc<Snippet>,
    /// What its own file shows.
    pub script: Arc<Script>,
    pub settings: Settings,
    pub routes: Vec<Route<'a>>,
    /// Its text after the project's build tools.
    pub bundled: Rewritten,
    /// That text after its route, which all the builds of a plan share.
    pub dressed: Memo<Plan, Rewritten>,
}

/// What a snippet is taken for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Whole,
    /// A piece that goes outside functions.
    Declarations,
    /// A piece that goes inside one.
    Statements,
}

/// What unseen code is taken to put first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Head {
    pub is_essl_300: bool,
    /// The last `#version` of a native spec.
    pub is_newest: bool,
    pub has_precision: bool,
    pub has_extensions: bool,
}

/// One way to read a subject.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Plan {
    /// Which of the subject's routes.
    pub route: usize,
    pub stage: Stage,
    pub form: Form,
    pub head: Head,
    /// The shader has been seen to need a loose piece, so unseen code puts it together.
    pub is_joined: bool,
    /// For a text with both stages under `#if`.
    pub stage_macros: Vec<Assumption>,
    /// How this build differs from the plain one.
    pub needs: Vec<Assumption>,
}

impl Plan {
    /// All of it that bears on the text.
    pub fn without_build(&self) -> Self {
        Self { is_joined: false, needs: Vec::new(), ..self.clone() }
    }
}

impl<'a> Subject<'a> {
    pub fn new(
        sources: &'a Sources<'a>,
        catalog: &'a Catalog,
        Entry { id, snippet }: &'a Entry,
        mut settings: Settings,
    ) -> Self {
        settings.options.spec = settings.options.spec.or(snippet.context.spec);
        if let Some(extensions) = &snippet.context.extensions
            && !settings.lists_extensions
        {
            settings.options.extensions = extensions.clone();
            settings.lists_extensions = true;
        }
        let Sources { project, libraries, .. } = sources;
        let script = sources.of(&snippet.file);
        let mut routes = libraries.routes(project, snippet, &settings, &catalog.evidence);
        let mut sent = as_sent(snippet, &routes);
        if !settings.is_exact && !matches!(snippet.destination, Destination::Browser) {
            sent = hide_placeholders(sent, snippet, catalog);
        }
        let bundled = includes::bundle(project, &settings, sent);
        // The `#version` may have come from an included file.
        if let Some(spec) = project.native_spec(&snippet.file, bundled.passage.text(), &settings) {
            settings.take_spec(Some(spec));
            routes = libraries.routes(project, snippet, &settings, &catalog.evidence);
        }
        Self {
            sources,
            catalog,
            id,
            snippet,
            script,
            settings,
            routes,
            bundled,
            dressed: Memo::default(),
        }
    }

    /// Whether the text is seen to go to the browser as it is.
    pub fn is_sealed(&self) -> bool {
        matches!(self.snippet.destination, Destination::Browser)
    }

    /// The ways to read it in a form, the likeliest first.
    pub fn plans(&self, outline: &Outline<'_>, role: &Role, form: Form) -> Vec<Plan> {
        let mut plans = Vec::new();
        for (number, route) in self.routes.iter().enumerate() {
            for head in self.heads(outline, route, form) {
                plans.extend(self.stages(role.stage).map(|stage| Plan {
                    route: number,
                    stage,
                    form,
                    head,
                    is_joined: form == Form::Whole && head != Head::default(),
                    stage_macros: role.stage_macros.clone(),
                    needs: Vec::new(),
                }));
            }
        }
        plans
    }

    fn heads(&self, outline: &Outline<'_>, route: &Route<'_>, form: Form) -> Vec<Head> {
        let text = self.bundled.passage.text();
        let is_piece = form != Form::Whole;
        let is_closed = self.is_sealed() || route.is_complete() && !is_piece;
        let has_version = version_line(text).or(version_line(&self.settings.prelude)).is_some();
        let starts_with_hole = text.trim_start().starts_with(HOLE);
        let is_loose = |provision| self.catalog.loose.provisions.contains(&provision);
        // Nothing can be put before a `#version`, but a tool may put text in place of a pragma.
        let is_open = !is_closed && (!has_version || !outline.pragmas.is_empty());
        let unseen = Head {
            has_precision: is_piece || is_open && is_loose(Provision::Precision),
            has_extensions: is_piece || is_open && is_loose(Provision::Extension),
            ..Head::default()
        };
        let may_be_300 = (starts_with_hole
            || is_open && (is_piece || is_loose(Provision::Essl300)))
            && !has_version
            && !matches!(self.settings.options.spec, Some(Spec::WebGl1 | Spec::Gles2));

        let mut heads = vec![Head::default()];
        if route.writes_head() || self.settings.is_exact {
            return heads;
        }
        if self.settings.is_native() {
            let newest = Head { is_newest: true, ..Head::default() };
            heads.extend((is_piece && !has_version).then_some(newest));
            return heads;
        }
        if is_piece {
            heads.clear();
        }
        heads.push(unseen);
        if may_be_300 {
            let at = if outline.is_essl_300 { heads.len() - 1 } else { heads.len() };
            heads.insert(at, Head { is_essl_300: true, ..unseen });
        }
        heads.dedup();
        heads
    }

    /// `None` for a string that has no code, or is too ragged to be read as a piece.
    pub fn form(&self, outline: &Outline<'_>) -> Option<Form> {
        let mut entry_points = self.routes.iter().flat_map(Route::entry_points);
        let is_scrap = outline.is_ragged || outline.words.is_empty();
        let has_entry_point = entry_points.any(|name| outline.defines(name));
        let is_whole =
            has_entry_point || self.catalog.hosts.is_whole(self.id) || self.must_be_whole(outline);
        if is_whole && can_be_whole(self.snippet, outline) || self.settings.is_exact {
            Some(Form::Whole)
        } else if is_scrap && self.snippet.file.language != Language::Shader {
            None
        } else if outline.is_statements {
            Some(Form::Statements)
        } else {
            Some(Form::Declarations)
        }
    }

    /// Whether it is an error for it to have no entry point.
    fn must_be_whole(&self, outline: &Outline<'_>) -> bool {
        let Self { catalog, snippet, id, .. } = self;
        let is_used = || outline.exports().any(|name| catalog.has_beside(Names::Needed, name, id));
        let is_taken = || catalog.hosts.of(snippet).next().is_some();
        let has_stage = snippet.stage.is_some() || writes_result(outline);
        // A `main` that lacks its `void` is no function to an outline.
        let has_faulty_main = || {
            outline.words.contains("main")
                || nearest("main", outline.functions.iter().copied()).is_some()
        };
        let is_named_for_stage = snippet.file.language == Language::Shader
            && stage::from_name(&snippet.file.path).or(self.native_stage_by_name()).is_some()
            && !catalog.imported.contains(&id.file);
        match snippet.destination {
            Destination::Browser => true,
            Destination::Splice => false,
            Destination::Call(_) if self.routes.iter().all(Route::is_complete) => true,
            _ => {
                let seems_whole = is_named_for_stage || has_stage && has_faulty_main();
                seems_whole && !is_taken() && !is_used()
            }
        }
    }
}

/// Code that is out of sight is taken to trim a string, or its `#version 300 es` could never work.
fn as_sent(snippet: &Snippet, routes: &[Route<'_>]) -> Passage {
    let text = snippet.passage.text();
    let trimmed = text.trim_start();
    let is_seen = matches!(snippet.destination, Destination::Browser) || routes[0].is_complete();
    let is_string = snippet.start().file.language != Language::Shader;
    if is_string && !is_seen && trimmed.starts_with("#version") {
        snippet.passage.part(text.len() - trimmed.len()..text.len())
    } else {
        snippet.passage.clone()
    }
}
