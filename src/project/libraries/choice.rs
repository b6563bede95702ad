//! Which libraries a snippet may go through.

use std::sync::{Arc, OnceLock};

use super::evidence::Presence;
use super::facts::{Facts, Occasion};
use super::route::Member;
use super::{Evidence, Libraries, Route};
use crate::project::Project;
use crate::project::files::{Language, mentions};
use crate::project::named::Named;
use crate::project::packages::Package;
use crate::project::script::Script;
use crate::project::settings::Settings;
use crate::project::settings::library::{BuiltIn, Condition, Library, Release, Selection};
use crate::project::snippet::{Call, Destination, Snippet, Value};

#[derive(Clone, Copy)]
enum Candidate<'s> {
    BuiltIn(BuiltIn),
    /// One from `chamfer.toml`, and its name.
    Own(&'s str, &'s Arc<Library>),
}

impl<'s> Candidate<'s> {
    /// The project's own come first, and hide those of their names.
    fn all(settings: &'s Settings) -> impl Iterator<Item = Self> {
        let own = settings.libraries.iter().map(|(name, library)| Self::Own(name, library));
        let others = BuiltIn::choices().filter(|(name, _)| !settings.libraries.contains_key(*name));
        own.chain(others.map(|(_, built_in)| Self::BuiltIn(built_in)))
    }

    fn name(self) -> &'s str {
        match self {
            Self::BuiltIn(built_in) => built_in.name(),
            Self::Own(name, _) => name,
        }
    }

    fn evidence(self) -> &'s Selection {
        match self {
            Self::BuiltIn(built_in) => built_in.evidence(),
            Self::Own(_, library) => &library.evidence,
        }
    }

    fn library(self) -> &'s Arc<Library> {
        match self {
            Self::BuiltIn(built_in) => built_in.library(),
            Self::Own(_, library) => library,
        }
    }

    /// Itself, and then each that it extends.
    fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |heir| heir.library().extends.map(Self::BuiltIn))
    }
}

impl Libraries {
    /// The likeliest first, and never none. If the settings, the call that takes the snippet or its
    /// entry point tell the library, all are that library's. Else the bare route is among them,
    /// unless the snippet includes a library's chunks.
    pub fn routes<'a>(
        &'a self,
        project: &'a Project,
        snippet: &'a Snippet,
        settings: &Settings,
        evidence: &'a Evidence,
    ) -> Vec<Route<'a>> {
        let facts = Arc::new(Facts {
            libraries: self,
            project,
            snippet,
            evidence,
            is_exact: settings.is_exact,
            is_detached: settings.is_detached,
            code: OnceLock::new(),
            fragment: OnceLock::new(),
        });
        let mut chooser = Chooser { facts, settings, routes: Vec::new() };
        chooser.choose();
        chooser.routes
    }
}

struct Chooser<'a, 's> {
    facts: Arc<Facts<'a>>,
    settings: &'s Settings,
    routes: Vec<Route<'a>>,
}

impl<'a, 's> Chooser<'a, 's> {
    fn choose(&mut self) {
        let destination = &self.facts.snippet.destination;
        let called = match destination {
            Destination::Call(call) => self.taker(call).map(|taker| (taker, &**call)),
            _ => None,
        };
        if let Some(name) = &self.settings.preset {
            return self.choose_by_preset(name, called);
        }
        match called {
            Some((taker, call)) => self.add(taker, Some(call)),
            // The libraries that signs tell are the web's.
            None if self.settings.is_native() => self.add_bare(),
            None if self.settings.is_exact || matches!(destination, Destination::Browser) => {
                self.add_bare();
            }
            None => self.choose_by_signs(),
        }
    }

    /// A call knows better which of a library's kinds of shader this is.
    fn choose_by_preset(&mut self, name: &str, called: Option<(Candidate<'s>, &'a Call)>) {
        let Some(preset) = Candidate::all(self.settings).find(|known| known.name() == name) else {
            return self.add_bare();
        };
        let root = |candidate: Candidate<'s>| candidate.lineage().last().map(Candidate::name);
        match called {
            Some((taker, call)) if preset.lineage().any(|base| base.name() == taker.name()) => {
                let is_own = matches!(preset, Candidate::Own(..));
                self.add(if is_own { preset } else { taker }, Some(call));
            }
            Some((taker, call)) if root(taker) == root(preset) => self.add(taker, Some(call)),
            _ => self.add(preset, None),
        }
    }

    fn choose_by_signs(&mut self) {
        let occasion = Occasion {
            stage: self.settings.stage.or(self.facts.snippet.stage),
            is_included: false,
            is_called: false,
            variant: "",
            options: &Value::Unknown,
        };
        let mut certain = Vec::new();
        let mut likely = Vec::new();
        let mut possible = Vec::new();
        let apart = self.script_apart();
        for candidate in self.worth_a_look() {
            let signs = candidate.evidence();
            let mut presence = self.presence(candidate);
            presence.is_used &= apart.as_ref().is_none_or(|script| loads(script, signs));
            let holds = |sign: &Condition| self.facts.holds(sign, &presence, occasion);
            if signs.certain.iter().any(holds) {
                certain.push(candidate);
            } else if signs.likely.iter().any(holds) {
                likely.push(candidate);
            } else if signs.possible.iter().any(holds) {
                possible.push(candidate);
            }
        }
        if !certain.is_empty() {
            return certain.into_iter().for_each(|candidate| self.add(candidate, None));
        }
        likely.into_iter().for_each(|candidate| self.add(candidate, None));
        // Bare, a library's chunk would be a hole, and excuse the mistakes after it.
        if !self.routes.iter().any(Route::takes_chunks) {
            self.add_bare();
        }
        possible.into_iter().for_each(|candidate| self.add(candidate, None));
    }

    /// Each snippet asks this of every library, and those of a folder all get the same answer.
    fn presence(&self, candidate: Candidate<'_>) -> Presence {
        let find = || self.facts.presence(candidate.evidence());
        let Candidate::BuiltIn(library) = candidate else { return find() };
        let folder = self.facts.snippet.file.folder();
        self.facts.evidence.presences.get((library.name(), folder.into()), find)
    }

    /// The snippet's script, if what the rest of the project uses says nothing of it: it hands the
    /// snippet on with its own context, or is a page that loads its own library.
    fn script_apart(&self) -> Option<Arc<Script>> {
        let Facts { libraries, project, snippet, .. } = *self.facts;
        if snippet.file.language == Language::Shader || self.facts.is_splice() {
            return None;
        }
        let script = libraries.scripts.of(project, &snippet.file);
        let has_library =
            || Candidate::all(self.settings).any(|known| loads(&script, known.evidence()));
        let is_apart = snippet.context.spec.is_some()
            || snippet.file.language == Language::Html && has_library();
        is_apart.then_some(script)
    }

    /// A lone shader is spared the evidence of each library that it has no word of.
    fn worth_a_look(&self) -> impl Iterator<Item = Candidate<'s>> {
        let Facts { project, snippet, evidence, .. } = *self.facts;
        let folder = snippet.file.folder();
        let has_packages = !evidence.packages.is_empty()
            || project.is_in_package(folder)
            || project.has_installed_packages(folder);
        let name = self.facts.file_name();
        let is_there = move |word| mentions(snippet.passage.text(), word) || name.contains(word);
        Candidate::all(self.settings).filter(move |candidate| match candidate {
            Candidate::BuiltIn(library) => has_packages || library.telling_words().any(is_there),
            Candidate::Own(..) => true,
        })
    }

    /// The library whose call this is. Several have a `ShaderMaterial` or a `Program`.
    fn taker(&self, call: &Call) -> Option<Candidate<'s>> {
        let has_callee = |candidate: &Candidate<'_>| {
            let Selection { calls, wrappers, .. } = candidate.evidence();
            calls.contains(&call.callee) || wrappers.contains(&call.callee)
        };
        let has_key =
            |signs: &Selection| call.key.as_ref().is_some_and(|key| signs.keys.contains(key));
        let is_its_own = |candidate: &Candidate<'_>| {
            let signs = candidate.evidence();
            match &call.package {
                _ if signs.packages.is_empty() => true,
                Some(package) => {
                    signs.packages.contains(package) || signs.through.contains(package)
                }
                None => has_key(signs) || self.presence(*candidate).is_used,
            }
        };
        let takers: Vec<_> =
            Candidate::all(self.settings).filter(has_callee).filter(is_its_own).collect();
        takers.iter().find(|taker| has_key(taker.evidence())).or(takers.first()).copied()
    }

    fn add_bare(&mut self) {
        self.routes.push(self.route(Vec::new(), None));
    }

    /// The library's plain route, and then its variants.
    fn add(&mut self, candidate: Candidate<'s>, call: Option<&'a Call>) {
        let plain = self.route(self.members(candidate), call);
        let mut others = Vec::new();
        for variant in plain.all(|library| &library.variants, plain.occasion()) {
            let mut members = self.members(variant.library.map_or(candidate, Candidate::BuiltIn));
            if let (Some(Release(version)), Some(last)) = (variant.version, members.last_mut()) {
                last.presence.package = Some(Package { folder: None, version: Some(version) });
            }
            others.push(Route { variant: variant.name.clone(), ..self.route(members, call) });
        }
        for route in [plain].into_iter().chain(others) {
            if self.routes.iter().all(|known| known.name() != route.name()) {
                self.routes.push(route);
            }
        }
    }

    fn members(&self, candidate: Candidate<'_>) -> Vec<Member> {
        let member = |candidate: Candidate<'_>| Member {
            name: candidate.name().to_owned(),
            library: candidate.library().clone(),
            presence: self.presence(candidate),
        };
        let mut members: Vec<_> = candidate.lineage().map(member).collect();
        members.reverse();
        members
    }

    fn route(&self, members: Vec<Member>, call: Option<&'a Call>) -> Route<'a> {
        let shows_options = |call: &&Call| {
            members.iter().any(|member| member.library.evidence.calls.contains(&call.callee))
        };
        let options = call.filter(shows_options).map_or(&Value::Unknown, |call| &call.options);
        let facts = self.facts.clone();
        Route { facts, members, variant: String::new(), is_called: call.is_some(), options }
    }
}

fn loads(script: &Script, library: &Selection) -> bool {
    library.packages.iter().chain(&library.through).any(|name| script.packages.contains(name))
}
