//! The documents that are open, and which to check again when something changes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lsp_server::{Message, Notification, Request};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::{
    ClientCapabilities, DidChangeTextDocumentParams, DidChangeWatchedFilesParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, InitializeParams, Location, MarkupKind,
    PositionEncodingKind, PublishDiagnosticsParams, Url,
};
use serde_json::json;

use super::positions::Encoding;
use super::protocol::{Answer, Refusal, notify, parse};
use crate::Options;
use crate::host::Host;
use crate::project::Project;
use crate::project::assembly::Place;
use crate::project::fault::Fault;
use crate::project::files::{Language, Text, identify, uri};
use crate::project::packages::watched_patterns;
use crate::project::review::{Catalogs, Review, Reviewer};
use crate::project::settings::Layer;

pub struct Workspace {
    pub encoding: Encoding,
    pub takes_markdown: bool,
    /// Whether the editor can be asked to tell of changes on disk.
    can_watch: bool,
    pub project: Project,
    pub catalogs: Catalogs,
    documents: BTreeMap<Url, Document>,
}

pub struct Document {
    pub text: Arc<Text>,
    version: i32,
    pub review: Review,
    /// Why it has not been reviewed, as for a mistake in `chamfer.toml`.
    pub fault: Option<Fault>,
}

impl Workspace {
    pub fn new(host: &Arc<dyn Host>, client: &InitializeParams) -> Self {
        let mut project = Project::new(host, Options::for_verdict(), Layer::default());
        let folders = client.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        #[allow(deprecated, reason = "not every editor sends folders")]
        for path in folders.chain(&client.root_uri).filter_map(uri::to_path) {
            project.folders.push(identify(&**host, &path));
        }
        let offers = &client.capabilities;
        let has_utf8 = takes_utf8(offers).unwrap_or(false);
        Self {
            encoding: if has_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            takes_markdown: takes_markdown(offers).unwrap_or(true),
            can_watch: can_watch(offers).unwrap_or(false),
            project,
            catalogs: Catalogs::default(),
            documents: BTreeMap::new(),
        }
    }

    pub fn document(&self, uri: &Url) -> Answer<&Document> {
        self.documents.get(uri).ok_or_else(|| Refusal::invalid(format!("{uri} is not open")))
    }

    /// A file that is open gets the URI that the editor knows it by.
    pub fn location(&self, place: &Place) -> Option<Location> {
        let uri = match self.documents.iter().find(|(_, open)| place.is_in(&open.text)) {
            Some((uri, _)) => uri.clone(),
            None => uri::from_path(&place.file.identity)?,
        };
        Some(Location::new(uri, self.encoding.range(&place.file, &place.range)))
    }

    /// Gives the messages to send in turn.
    pub fn take_notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> Answer<Vec<Message>> {
        Ok(match method.as_str() {
            notice::Initialized::METHOD if self.can_watch => vec![ask_to_watch()],
            notice::DidOpenTextDocument::METHOD => self.open(parse(params)?),
            notice::DidChangeTextDocument::METHOD => self.change(parse(params)?)?,
            notice::DidCloseTextDocument::METHOD => self.close(parse(params)?),
            notice::DidChangeWatchedFiles::METHOD => self.change_on_disk(parse(params)?),
            // Any file may have changed, if the editor does not tell of that.
            notice::DidSaveTextDocument::METHOD if !self.can_watch => {
                self.catalogs = Catalogs::default();
                self.refresh(|_| true)
            }
            _ => Vec::new(),
        })
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) -> Vec<Message> {
        let item = params.text_document;
        // A document that has never been saved has a URI such as `untitled:1`.
        let path = uri::to_path(&item.uri).unwrap_or_else(|| PathBuf::from(item.uri.path()));
        let language = Language::of(&path).or(Language::embedding(&item.language_id));
        let language = language.unwrap_or(Language::Shader);
        let text = Text::new(self.project.host(), path, language, item.text);
        self.store(item.uri, item.version, text)
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) -> Vec<Message> {
        let uri = params.text_document.uri;
        if let Some(document) = self.documents.remove(&uri) {
            self.project.unsaved.remove(&document.text.identity);
            self.catalogs.forget(&document.text.identity);
        }
        // An editor shows diagnostics until it is sent an empty list.
        let none = PublishDiagnosticsParams::new(uri, Vec::new(), None);
        let mut messages = vec![notify::<notice::PublishDiagnostics>(none)];
        messages.extend(self.refresh(|_| true));
        messages
    }

    /// If any change is out of range, none is made.
    fn change(&mut self, params: DidChangeTextDocumentParams) -> Answer<Vec<Message>> {
        let mut new = self.document(&params.text_document.uri)?.text.clone();
        for change in params.content_changes {
            let replaced = match change.range {
                Some(range) => self.encoding.offsets(&new, range)?,
                None => 0..new.content.len(),
            };
            let mut content = new.content.clone();
            content.replace_range(replaced, &change.text);
            new = Text::new(self.project.host(), new.path.clone(), new.language, content);
        }
        Ok(self.store(params.text_document.uri, params.text_document.version, new))
    }

    fn change_on_disk(&mut self, params: DidChangeWatchedFilesParams) -> Vec<Message> {
        for path in params.changes.iter().filter_map(|change| uri::to_path(&change.uri)) {
            self.catalogs.forget(&identify(self.project.host(), &path));
        }
        self.refresh(|_| true)
    }

    /// Keeps a document's text, and reviews what that bears on.
    fn store(&mut self, uri: Url, version: i32, text: Arc<Text>) -> Vec<Message> {
        self.project.unsaved.insert(text.identity.clone(), text.clone());
        let document =
            Document { text: text.clone(), version, review: Review::default(), fault: None };
        self.documents.insert(uri, document);
        self.project.forget();
        let bears_on_all = self.catalogs.update(&self.project, &text);
        self.refresh(|document| bears_on_all || document.reads(&text))
    }

    /// Reviews documents again, and gives the messages that publish their diagnostics.
    fn refresh(&mut self, is_stale: impl Fn(&Document) -> bool) -> Vec<Message> {
        self.project.forget();
        let reviewer = Reviewer::for_editor(&self.project, &self.catalogs);
        let mut stale = Vec::new();
        for (uri, document) in &mut self.documents {
            if is_stale(document) {
                let review = reviewer.review(&document.text);
                document.fault = review.as_ref().err().cloned();
                document.review = review.unwrap_or_default();
                stale.push(uri.clone());
            }
        }
        stale.into_iter().map(|uri| self.publish(uri)).collect()
    }

    fn publish(&self, uri: Url) -> Message {
        let document = &self.documents[&uri];
        let diagnostics = self.diagnostics(document);
        let params = PublishDiagnosticsParams::new(uri, diagnostics, Some(document.version));
        notify::<notice::PublishDiagnostics>(params)
    }
}

impl Document {
    /// Whether it is that file, or one of its shaders or their partners may have that file's text.
    fn reads(&self, file: &Text) -> bool {
        let Self { text, review, .. } = self;
        text.identity == file.identity
            || review.is_linked
            || review.files_read.contains(&file.identity)
    }
}

// Each of these gives `None` if the editor does not say.

fn takes_utf8(offers: &ClientCapabilities) -> Option<bool> {
    let encodings = offers.general.as_ref()?.position_encodings.as_ref()?;
    Some(encodings.contains(&PositionEncodingKind::UTF8))
}

fn takes_markdown(offers: &ClientCapabilities) -> Option<bool> {
    let formats = offers.text_document.as_ref()?.hover.as_ref()?.content_format.as_ref()?;
    Some(formats.contains(&MarkupKind::Markdown))
}

fn can_watch(offers: &ClientCapabilities) -> Option<bool> {
    offers.workspace.as_ref()?.did_change_watched_files?.dynamic_registration
}

fn ask_to_watch() -> Message {
    let registration = json!({
        "id": "files",
        "method": notice::DidChangeWatchedFiles::METHOD,
        "registerOptions": {"watchers": watched_patterns().map(|glob| json!({"globPattern": glob}))},
    });
    let params = json!({"registrations": [registration]});
    Request::new(0.into(), "client/registerCapability".into(), params).into()
}
