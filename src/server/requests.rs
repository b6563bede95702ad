//! What the server offers, and its answers about one place or one document.

use lsp_server::ErrorCode;
use lsp_types::{
    CompletionItem, CompletionItemKind, DocumentSymbol, DocumentSymbolParams, Documentation, Hover,
    HoverContents, MarkupContent, MarkupKind, ParameterInformation, ParameterLabel, SignatureHelp,
    SignatureInformation, SymbolKind, TextDocumentPositionParams, TextDocumentSyncKind,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::cursor::Cursor;
use super::protocol::{Answer, Refusal, parse};
use super::workspace::{Document, Workspace};
use crate::analysis::{Item, Kind, Overload};
use crate::preprocess::HOLE;
use crate::project::assembly::Assembly;
use crate::project::files::Text;

impl Workspace {
    pub fn capabilities(&self) -> Value {
        let change = TextDocumentSyncKind::INCREMENTAL;
        json!({
            "positionEncoding": self.encoding.name(),
            "textDocumentSync": {"openClose": true, "change": change, "save": true},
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
            "textDocument/hover" => self.answer_at_cursor(params, |cursor| Ok(self.hover(cursor))),
            "textDocument/completion" => {
                self.answer_at_cursor(params, |cursor| Ok(completions(cursor)))
            }
            "textDocument/signatureHelp" => {
                self.answer_at_cursor(params, |cursor| Ok(signatures(cursor)))
            }
            "textDocument/definition" => {
                self.answer_at_cursor(params, |cursor| Ok(self.definition(cursor)))
            }
            "textDocument/references" => self.answer_at_cursor(params.clone(), |cursor| {
                Ok(self.references(cursor, parse(params)?))
            }),
            "textDocument/prepareRename" => {
                self.answer_at_cursor(params, |cursor| self.prepare_rename(cursor))
            }
            "textDocument/rename" => {
                self.answer_at_cursor(params.clone(), |cursor| self.rename(cursor, parse(params)?))
            }
            "textDocument/documentSymbol" => Ok(json!(self.document_symbols(parse(params)?)?)),
            "textDocument/codeAction" => Ok(json!(self.quick_fixes(parse(params)?)?)),
            _ => Err(Refusal(ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
        }
    }

    /// Answers for the place that `params` name, or with null if that is in no shader.
    fn answer_at_cursor<T: Serialize>(
        &self,
        params: Value,
        answer: impl FnOnce(Cursor<'_>) -> Answer<T>,
    ) -> Answer<Value> {
        let TextDocumentPositionParams { text_document, position } = parse(params)?;
        let Document { text, review, .. } = self.document(&text_document.uri)?;
        match Cursor::at(text, review, self.encoding.offset(text, position)?) {
            Some(cursor) => Ok(json!(answer(cursor)?)),
            None => Ok(Value::Null),
        }
    }

    fn hover(&self, Cursor { text, reading, offset }: Cursor<'_>) -> Option<Hover> {
        let found = reading.survey.guide().describe(offset)?;
        let (kind, code) = if self.takes_markdown {
            (MarkupKind::Markdown, code_block(&found.code))
        } else {
            (MarkupKind::PlainText, found.code)
        };
        let value = format!("{code}\n\n{}", found.note).trim_end().to_owned();
        let place = reading.assembly.place(found.range);
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent { kind, value }),
            range: place.map(|place| self.encoding.range(text, &place.range)),
        })
    }

    fn document_symbols(&self, params: DocumentSymbolParams) -> Answer<Vec<DocumentSymbol>> {
        let Document { text, review, .. } = self.document(&params.text_document.uri)?;
        let mut symbols = Vec::new();
        for reading in &review.readings {
            symbols.extend(self.symbols(reading.survey.outline(), &reading.assembly, text));
        }
        Ok(symbols)
    }

    /// Those of the items that are written in `text`, with no `${...}` in their names.
    #[allow(deprecated, reason = "the struct has no default")]
    fn symbols(&self, items: Vec<Item>, assembly: &Assembly, text: &Text) -> Vec<DocumentSymbol> {
        let in_text = |range| {
            let place = assembly.place(range)?;
            place.is_in(text).then(|| self.encoding.range(text, &place.range))
        };
        let symbol = |item: Item| {
            Some(DocumentSymbol {
                kind: symbol_kind(item.kind),
                range: in_text(item.range.start..item.end.max(item.range.end))?,
                selection_range: in_text(item.range)?,
                children: (!item.children.is_empty())
                    .then(|| self.symbols(item.children, assembly, text)),
                name: item.name,
                detail: Some(item.detail),
                tags: None,
                deprecated: None,
            })
        };
        let is_known = |item: &Item| !assembly.spelling(item.range.clone()).contains(HOLE);
        items.into_iter().filter(is_known).filter_map(symbol).collect()
    }
}

fn completion_kind(kind: Kind) -> CompletionItemKind {
    match kind {
        Kind::Variable => CompletionItemKind::VARIABLE,
        Kind::Constant | Kind::Macro => CompletionItemKind::CONSTANT,
        Kind::Field => CompletionItemKind::FIELD,
        Kind::Function => CompletionItemKind::FUNCTION,
        Kind::Struct => CompletionItemKind::STRUCT,
        Kind::Keyword => CompletionItemKind::KEYWORD,
    }
}

fn symbol_kind(kind: Kind) -> SymbolKind {
    match kind {
        Kind::Variable => SymbolKind::VARIABLE,
        Kind::Constant | Kind::Macro => SymbolKind::CONSTANT,
        Kind::Field => SymbolKind::FIELD,
        Kind::Function => SymbolKind::FUNCTION,
        Kind::Struct => SymbolKind::STRUCT,
        Kind::Keyword => SymbolKind::KEY,
    }
}

/// A macro may hold backquotes, so the fence is longer than any run of them.
fn code_block(code: &str) -> String {
    const SHORTEST_FENCE: usize = 3;
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(SHORTEST_FENCE.max(longest_run + 1));
    format!("{fence}glsl\n{code}\n{fence}")
}

fn documentation(note: &str) -> Option<Documentation> {
    (!note.is_empty()).then(|| Documentation::String(note.into()))
}

fn completions(Cursor { reading, offset, .. }: Cursor<'_>) -> Vec<CompletionItem> {
    let all = reading.survey.guide().completions(offset).into_iter();
    all.map(|(word, completion)| CompletionItem {
        label: word,
        kind: Some(completion_kind(completion.kind)),
        detail: (!completion.detail.is_empty()).then_some(completion.detail),
        documentation: documentation(completion.note),
        ..CompletionItem::default()
    })
    .collect()
}

fn signatures(Cursor { reading, offset, .. }: Cursor<'_>) -> Option<SignatureHelp> {
    let call = reading.survey.guide().call_at(offset)?;
    Some(SignatureHelp {
        signatures: call.overloads.iter().map(signature).collect(),
        active_signature: Some(call.likeliest as u32),
        active_parameter: Some(call.argument as u32),
    })
}

fn signature(overload: &Overload) -> SignatureInformation {
    // Two parameters may be spelled alike, so each is given by its place. A label is ASCII, so
    // its bytes are also the units that the editor counts.
    let mut parameters = Vec::new();
    let mut start = overload.head.len() + "(".len();
    for parameter in &overload.parameters {
        let end = start + parameter.len();
        let label = ParameterLabel::LabelOffsets([start as u32, end as u32]);
        parameters.push(ParameterInformation { label, documentation: None });
        start = end + ", ".len();
    }
    SignatureInformation {
        label: overload.label(),
        documentation: documentation(overload.note),
        parameters: Some(parameters),
        active_parameter: None,
    }
}
