//! Definitions, references and renaming, across every shader that includes the declaration.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use lsp_server::ErrorCode;
use lsp_types::{Location, Range, ReferenceParams, RenameParams, TextEdit, WorkspaceEdit};

use super::documents::Server;
use super::requests::Cursor;
use super::{Answer, Refusal};
use crate::review::read;
use crate::source::Place;

impl Cursor<'_> {
    fn declaration(self) -> Option<Place> {
        self.review.assembly.place(self.review.survey.guide().definition(self.offset)?)
    }
}

impl Server {
    pub fn definition(&self, cursor: Cursor<'_>) -> Option<Location> {
        self.location(&cursor.declaration()?)
    }

    pub fn references(&self, cursor: Cursor<'_>, params: ReferenceParams) -> Vec<Location> {
        let left_out = self.definition(cursor).filter(|_| !params.context.include_declaration);
        self.occurrences(cursor, None)
            .0
            .into_iter()
            .filter(|it| Some(it) != left_out.as_ref())
            .collect()
    }

    pub fn prepare_rename(&self, cursor: Cursor<'_>) -> Answer<Option<Range>> {
        let Cursor { text, review, offset } = cursor;
        let Some(name) = review.survey.guide().name_at(offset) else { return Ok(None) };
        let is_own = |it: &Place| {
            !it.file.identity.iter().any(|part| part == "node_modules") || it.is_in(text)
        };
        let is_entry = ["main", "mainImage"].contains(&&review.assembly.text[name.clone()]);
        if is_entry || !cursor.declaration().is_some_and(|it| is_own(&it)) {
            return Err(refuse("this name belongs to the language, a preset or a package".into()));
        }
        Ok(review.assembly.place(name).map(|it| self.encoding.range(text, &it.range)))
    }

    pub fn rename(
        &self,
        cursor: Cursor<'_>,
        params: RenameParams,
    ) -> Answer<Option<WorkspaceEdit>> {
        if self.prepare_rename(cursor)?.is_none() {
            return Ok(None);
        }
        let (places, objection) = self.occurrences(cursor, Some(&params.new_name));
        objection.map_or(Ok(()), |it| Err(refuse(it)))?;
        let mut changes = HashMap::<_, Vec<_>>::new();
        for Location { uri, range } in places {
            changes.entry(uri).or_default().push(TextEdit::new(range, params.new_name.clone()));
        }
        Ok(Some(WorkspaceEdit::new(changes)))
    }

    /// Each once and in order, and why some shader could not take the `new` name.
    fn occurrences(
        &self,
        cursor: Cursor<'_>,
        new: Option<&str>,
    ) -> (Vec<Location>, Option<String>) {
        let declaration = cursor.declaration();
        let includers =
            declaration.iter().flat_map(|it| self.includers.of(&self.project, &it.file));
        let readings: Vec<_> = includers.flat_map(|it| read(&self.project, &it.0, None)).collect();
        let others = readings.iter().filter_map(|it| {
            let declared = declaration.as_ref()?;
            Some((
                &it.assembly,
                &it.survey,
                it.assembly.offset_of(&declared.file, declared.range.start)?,
            ))
        });
        let own = (&cursor.review.assembly, &cursor.review.survey, cursor.offset);
        let (mut places, mut shaders, mut objection) = (Vec::new(), Vec::new(), None);
        for (assembly, survey, offset) in [own].into_iter().chain(others) {
            let guide = survey.guide();
            places.extend(guide.references(offset).into_iter().filter_map(|it| assembly.place(it)));
            shaders.push(&assembly.root().file.identity);
            objection = objection.or_else(|| guide.objection(offset, new?));
        }
        let objection = objection.or_else(|| new.and_then(|_| self.bystander(&places, &shaders)));
        let mut all: Vec<_> = places.iter().filter_map(|it| self.location(it)).collect();
        all.sort_by_key(|it| (it.uri.clone(), it.range.start));
        all.dedup();
        (all, objection)
    }

    /// Tells of a shader other than these that includes one of the places, and so would break.
    fn bystander(&self, places: &[Place], shaders: &[&PathBuf]) -> Option<String> {
        let files: BTreeMap<_, _> = places.iter().map(|it| (&it.file.identity, &it.file)).collect();
        files.values().find_map(|file| {
            let mut includers = self.includers.of(&self.project, file).into_iter();
            let (other, _) =
                includers.find(|it| it.1 && !shaders.contains(&&it.0.file.identity))?;
            let [file, other] = [file, &other.file].map(|it| it.path.display());
            Some(format!("{file} has this name, and it means something else there for {other}"))
        })
    }
}

fn refuse(message: String) -> Refusal {
    Refusal(ErrorCode::RequestFailed, message)
}
