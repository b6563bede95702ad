//! The language server, on any text.

use std::sync::Arc;

use chamfer::Stage;
use chamfer::server::Server;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::memory::{CURRENT, Memory};

/// Every lint is on, and the macro has the text put together as one with includes is.
const SETTINGS: &str = "defines.FUZZ = 1\n[warnings]\nunused-local = 'warn'\n\
    unused-global = 'warn'\nunused-function = 'warn'\nbeyond-guarantee = 'warn'";
/// How much of the text is also in the file `a`, for an `#include` to find.
const INCLUDED_BYTES: usize = 200;

#[rustfmt::skip]
const QUESTIONS: [&str; 7] = [
    "hover", "signatureHelp", "definition", "references", "rename", "completion", "documentSymbol",
];
/// The protocol's `RequestFailed`, which a rename may get.
const REFUSED: i64 = -32803;

/// Opens the text, and asks each question at some place in it.
pub fn ask_as_an_editor(text: &str, stage: Stage, rng: &mut Rng) {
    let host = Memory::default();
    if rng.bool() {
        host.write("chamfer.toml", SETTINGS);
    }
    host.write("a", &text.as_bytes()[..text.len().min(INCLUDED_BYTES)]);
    let mut server = Server::new(Arc::new(host));
    request(&mut server, "initialize", json!({"capabilities": {}}));

    let uri = format!("file://{CURRENT}/a.{stage}");
    let document = json!({"uri": uri, "languageId": "glsl", "version": 0, "text": text});
    let open = json!({"method": "textDocument/didOpen", "params": {"textDocument": document}});
    assert_eq!(server.handle(&open.to_string()).len(), 1);

    let lines: Vec<_> = text.split('\n').collect();
    for question in QUESTIONS {
        let line = rng.usize(..lines.len());
        let params = json!({
            "textDocument": {"uri": uri},
            "position": {"line": line, "character": rng.usize(..=lines[line].len())},
            "context": {"includeDeclaration": true},
            "newName": "other",
        });
        let answer = request(&mut server, &format!("textDocument/{question}"), params);
        assert!(answer.get("result").is_some() || answer["error"]["code"] == REFUSED, "{answer}");
    }
}

fn request(server: &mut Server, method: &str, params: Value) -> Value {
    let replies = server.handle(&json!({"id": 0, "method": method, "params": params}).to_string());
    // A notification may come before the answer.
    let mut messages = replies.iter().map(|reply| serde_json::from_str::<Value>(reply).unwrap());
    messages.find(|message| message.get("method").is_none()).unwrap()
}
