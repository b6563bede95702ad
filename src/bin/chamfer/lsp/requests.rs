//! What the server offers, and its answers about one place or one document.

use std::sync::Arc;

use chamfer::analysis::{Item, Kind, Overload};
use lsp_server::ErrorCode;
use lsp_types::{
    CompletionItem, CompletionItemKind, DocumentSymbol, DocumentSymbolParams, Documentation, Hover,
    HoverContents, MarkupContent, MarkupKind, ParameterInformation, ParameterLabel, SignatureHelp,
    SignatureInformation, SymbolKind, TextDocumentPositionParams,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::documents::Server;
use super::positions::Encoding;
use super::{Answer, Refusal, parse};
use crate::project::Text;
use crate::review::Review;
use crate::source::HIDDEN;

const KINDS: [(Kind, CompletionItemKind, SymbolKind); 7] = [
    (Kind::Variable, CompletionItemKind::VARIABLE, SymbolKind::VARIABLE),
    (Kind::Constant, CompletionItemKind::CONSTANT, SymbolKind::CONSTANT),
    (Kind::Field, CompletionItemKind::FIELD, SymbolKind::FIELD),
    (Kind::Function, CompletionItemKind::FUNCTION, SymbolKind::FUNCTION),
    (Kind::Struct, CompletionItemKind::STRUCT, SymbolKind::STRUCT),
    (Kind::Macro, CompletionItemKind::CONSTANT, SymbolKind::CONSTANT),
    (Kind::Keyword, CompletionItemKind::KEYWORD, SymbolKind::KEY),
];

/// A place in a shader.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a Arc<Text>,
    pub review: &'a Review,
    /// In the assembly.
    pub offset: usize,
}

impl Cursor<'_> {
    /// Whether it is in a `${...}`, or in a name that one is a part of. `written` is its offset in
    /// the file.
    fn is_hidden(&self, written: usize) -> bool {
        let (assembly, offset) = (&self.review.assembly, self.offset);
        let is_apart = |it: char| !it.is_ascii_alphanumeric() && it != '_';
        let (before, after) = assembly.text.split_at(offset);
        let word = before.rsplit(is_apart).take(1).chain(after.split(is_apart).take(1));
        word.collect::<String>().contains(HIDDEN)
            || assembly.place(offset..offset).is_some_and(|it| it.range.start != written)
    }
}

impl Server {
    pub fn capabilities(&self) -> Value {
        json!({
            "positionEncoding": if self.encoding == Encoding::Utf8 { "utf-8" } else { "utf-16" },
            "textDocumentSync": {"openClose": true, "change": 2, "save": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "hoverProvider": true,
            "completionProvider": {"triggerCharacters": ["."]},
            "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": {"prepareProvider": true},
            "documentSymbolProvider": true,
        })
    }

    pub fn answer(&self, method: &str, params: Value) -> Answer<Value> {
        match method {
            "textDocument/hover" => self.at(params, |it| Ok(self.hover(it))),
            "textDocument/completion" => self.at(params, |it| Ok(completions(it))),
            "textDocument/signatureHelp" => self.at(params, |it| Ok(signatures(it))),
            "textDocument/definition" => self.at(params, |it| Ok(self.definition(it))),
            "textDocument/references" => {
                self.at(params.clone(), |it| Ok(self.references(it, parse(params)?)))
            }
            "textDocument/prepareRename" => self.at(params, |it| self.prepare_rename(it)),
            "textDocument/rename" => self.at(params.clone(), |it| self.rename(it, parse(params)?)),
            "textDocument/documentSymbol" => Ok(json!(self.symbols(parse(params)?)?)),
            "textDocument/codeAction" => Ok(json!(self.quick_fixes(parse(params)?)?)),
            _ => Err(Refusal(ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    /// The answer is null for a place that is in no shader.
    fn at<T: Serialize>(
        &self,
        params: Value,
        answer: impl FnOnce(Cursor<'_>) -> Answer<T>,
    ) -> Answer<Value> {
        let TextDocumentPositionParams { text_document, position } = parse(params)?;
        let document = self.document(&text_document.uri)?;
        let (text, offset) = (&document.text, self.encoding.offset(&document.text, position)?);
        // A template inside another comes later.
        let mut cursors = document.reviews.iter().rev().filter_map(|review| {
            Some(Cursor { text, review, offset: review.assembly.offset_of(text, offset)? })
        });
        Ok(json!(cursors.next().filter(|it| !it.is_hidden(offset)).map(answer).transpose()?))
    }

    fn hover(&self, Cursor { text, review, offset }: Cursor<'_>) -> Option<Hover> {
        let found = review.survey.guide().describe(offset)?;
        let (kind, code) = match self.takes_markdown {
            true => {
                // A macro may hold backquotes, which must not end the block.
                let fence = "`"
                    .repeat(found.code.split(|it| it != '`').map(str::len).fold(2, usize::max) + 1);
                (MarkupKind::Markdown, format!("{fence}glsl\n{}\n{fence}", found.code))
            }
            false => (MarkupKind::PlainText, found.code),
        };
        let value = format!("{code}\n\n{}", found.note).trim_end().to_owned();
        let range =
            review.assembly.place(found.range).map(|it| self.encoding.range(text, &it.range));
        Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range })
    }

    fn symbols(&self, params: DocumentSymbolParams) -> Answer<Vec<DocumentSymbol>> {
        let document = self.document(&params.text_document.uri)?;
        let each =
            |review: &Review| self.symbols_of(review.survey.outline(), review, &document.text);
        Ok(document.reviews.iter().flat_map(each).collect())
    }

    #[allow(deprecated, reason = "the struct has no default")]
    fn symbols_of(&self, items: Vec<Item>, review: &Review, text: &Text) -> Vec<DocumentSymbol> {
        let range = |range| {
            review
                .assembly
                .place(range)
                .filter(|it| it.is_in(text))
                .map(|it| self.encoding.range(text, &it.range))
        };
        let symbol = |item: Item| {
            Some(DocumentSymbol {
                kind: KINDS.iter().find(|it| it.0 == item.kind)?.2,
                range: range(item.range.start..item.end.max(item.range.end))?,
                selection_range: range(item.range)?,
                children: (!item.children.is_empty())
                    .then(|| self.symbols_of(item.children, review, text)),
                name: item.name,
                detail: Some(item.detail),
                tags: None,
                deprecated: None,
            })
        };
        items.into_iter().filter(|it| !it.name.contains(HIDDEN)).filter_map(symbol).collect()
    }
}

fn documentation(note: &str) -> Option<Documentation> {
    (!note.is_empty()).then(|| Documentation::String(note.into()))
}

fn completions(Cursor { review, offset, .. }: Cursor<'_>) -> Vec<CompletionItem> {
    let all = review.survey.guide().completions(offset).into_iter();
    all.filter(|it| !it.0.contains(HIDDEN))
        .map(|(label, it)| CompletionItem {
            label,
            kind: KINDS.iter().find(|row| row.0 == it.kind).map(|row| row.1),
            detail: Some(it.detail).filter(|it| !it.is_empty()),
            documentation: documentation(it.note),
            ..CompletionItem::default()
        })
        .collect()
}

fn signatures(Cursor { review, offset, .. }: Cursor<'_>) -> Option<SignatureHelp> {
    let call = review.survey.guide().call_at(offset)?;
    let signature = |overload: &Overload| {
        // Two parameters may be spelled alike, so each is given by its place. All is ASCII.
        let mut start = overload.head.len() as u32 + 1;
        let parameters = overload.parameters.iter().map(|text| {
            let offsets = [start, start + text.len() as u32];
            start = offsets[1] + ", ".len() as u32;
            ParameterInformation {
                label: ParameterLabel::LabelOffsets(offsets),
                documentation: None,
            }
        });
        SignatureInformation {
            label: overload.label(),
            documentation: documentation(overload.note),
            parameters: Some(parameters.collect()),
            active_parameter: None,
        }
    };
    Some(SignatureHelp {
        signatures: call.overloads.iter().map(signature).collect(),
        active_signature: Some(call.likeliest as u32),
        active_parameter: Some(call.argument as u32),
    })
}
