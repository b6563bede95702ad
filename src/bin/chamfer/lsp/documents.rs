//! The documents that are open, and which to check again when something changes.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lsp_server::{Message, Notification, Request};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    InitializeParams, MarkupKind, PositionEncodingKind, PublishDiagnosticsParams, Url,
};
use serde_json::json;

use super::positions::Encoding;
use super::{Answer, invalid, notify, parse};
use crate::outcome::Fault;
use crate::project::{Language, Project, Text, identify};
use crate::review::{Includers, Review, review};

pub struct Server {
    pub encoding: Encoding,
    pub takes_markdown: bool,
    can_watch: bool,
    pub project: Project,
    pub includers: Includers,
    pub documents: BTreeMap<Url, Document>,
}

pub struct Document {
    pub text: Arc<Text>,
    version: i32,
    pub reviews: Vec<Review>,
    /// Why it has not been reviewed, as for a mistake in `chamfer.toml`.
    pub fault: Option<Fault>,
}

impl Server {
    pub fn new(client: &InitializeParams) -> Self {
        let offers = &client.capabilities;
        let encodings = offers.general.iter().flat_map(|it| it.position_encodings.iter().flatten());
        let hover =
            offers.text_document.as_ref().and_then(|it| it.hover.as_ref()?.content_format.as_ref());
        let watching = offers
            .workspace
            .as_ref()
            .and_then(|it| it.did_change_watched_files?.dynamic_registration);
        #[allow(deprecated, reason = "not every editor sends folders")]
        let folders =
            client.workspace_folders.iter().flatten().map(|it| &it.uri).chain(&client.root_uri);
        let mut project = Project::default();
        project.folders = folders.flat_map(Url::to_file_path).map(|it| identify(&it)).collect();
        Self {
            encoding: if { encodings }.any(|it| *it == PositionEncodingKind::UTF8) {
                Encoding::Utf8
            } else {
                Encoding::Utf16
            },
            takes_markdown: hover.is_none_or(|it| it.contains(&MarkupKind::Markdown)),
            can_watch: watching == Some(true),
            project,
            includers: Includers::default(),
            documents: BTreeMap::new(),
        }
    }

    pub fn document(&self, uri: &Url) -> Answer<&Document> {
        self.documents.get(uri).ok_or_else(|| invalid(format!("{uri} is not open")))
    }

    /// As the editor knows it, if it is open.
    pub fn uri(&self, file: &Text) -> Option<Url> {
        let open = self.documents.iter().find(|it| it.1.text.identity == file.identity);
        open.map(|it| it.0.clone()).or_else(|| Url::from_file_path(&file.identity).ok())
    }

    /// Gives the messages to send in turn.
    pub fn hear(&mut self, Notification { method, params }: Notification) -> Answer<Vec<Message>> {
        let mut messages = Vec::new();
        match method.as_str() {
            notice::Initialized::METHOD if self.can_watch => return Ok(vec![ask_to_watch()]),
            notice::DidChangeTextDocument::METHOD => return self.change(parse(params)?),
            notice::DidOpenTextDocument::METHOD => {
                let item = parse::<DidOpenTextDocumentParams>(params)?.text_document;
                let path =
                    item.uri.to_file_path().unwrap_or_else(|()| PathBuf::from(item.uri.path()));
                let language = Language::of(&path).or(Language::of_host(&item.language_id));
                self.keep(
                    item.uri,
                    item.version,
                    Text::new(path, language.unwrap_or(Language::Shader), item.text),
                );
            }
            notice::DidCloseTextDocument::METHOD => {
                let uri = parse::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.documents
                    .remove(&uri)
                    .and_then(|it| self.project.unsaved.remove(&it.text.identity));
                messages.push(notify::<notice::PublishDiagnostics>(PublishDiagnosticsParams::new(
                    uri,
                    Vec::new(),
                    None,
                )));
            }
            notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(messages),
        }
        self.includers = Includers::default();
        messages.extend(self.refresh(|_| true));
        Ok(messages)
    }

    /// If any change is out of range, none is made.
    fn change(&mut self, params: DidChangeTextDocumentParams) -> Answer<Vec<Message>> {
        let old = self.document(&params.text_document.uri)?.text.clone();
        let mut new = old.clone();
        for change in params.content_changes {
            let range = change
                .range
                .map_or(Ok(0..new.content.len()), |it| self.encoding.offsets(&new, it))?;
            let content =
                [&new.content[..range.start], &change.text, &new.content[range.end..]].concat();
            new = Text::new(new.path.clone(), new.language, content);
        }
        let rewires = include_lines(&old).ne(include_lines(&new));
        if rewires {
            self.includers = Includers::default();
        }
        self.keep(params.text_document.uri, params.text_document.version, new);
        let reads_it = |it: &Document| {
            let files = it.reviews.iter().flat_map(|it| it.assembly.files());
            files.chain([&it.text]).any(|file| file.identity == old.identity)
        };
        Ok(self.refresh(|it| rewires || reads_it(it)))
    }

    fn keep(&mut self, uri: Url, version: i32, text: Arc<Text>) {
        self.project.unsaved.insert(text.identity.clone(), text.clone());
        self.documents.insert(uri, Document { text, version, reviews: Vec::new(), fault: None });
    }

    fn refresh(&mut self, is_stale: impl Fn(&Document) -> bool) -> Vec<Message> {
        self.project.forget();
        let mut stale = Vec::new();
        for (uri, document) in self.documents.iter_mut().filter(|it| is_stale(it.1)) {
            let reviews = review(&self.project, &self.includers, &document.text);
            (document.fault, document.reviews) =
                (reviews.as_ref().err().cloned(), reviews.unwrap_or_default());
            stale.push(uri.clone());
        }
        let publish = |uri| {
            let document = &self.documents[&uri];
            notify::<notice::PublishDiagnostics>(PublishDiagnosticsParams::new(
                uri,
                self.diagnostics(document),
                Some(document.version),
            ))
        };
        stale.into_iter().map(publish).collect()
    }
}

fn include_lines(text: &Text) -> impl Iterator<Item = &str> {
    let found = memchr::memmem::find_iter(text.content.as_bytes(), b"include");
    found.filter_map(|at| text.content[at..].lines().next())
}

fn ask_to_watch() -> Message {
    let globs = [
        "**/chamfer.toml",
        "**/*.{glsl,essl,vert,frag,vs,fs,vsh,fsh,vertex,fragment,glslv,glslf,h,inc}",
    ];
    let registration = json!({
        "id": "files",
        "method": notice::DidChangeWatchedFiles::METHOD,
        "registerOptions": {"watchers": globs.map(|it| json!({"globPattern": it}))},
    });
    Request::new(
        0.into(),
        "client/registerCapability".into(),
        json!({"registrations": [registration]}),
    )
    .into()
}
