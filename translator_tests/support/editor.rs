//! A client of `chamfer lsp`, over its pipes.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use super::command::Scratch;

pub struct Editor {
    pub project: Scratch,
    /// What the server has said that it can do.
    pub capabilities: Value,
    server: Child,
    from: BufReader<ChildStdout>,
    /// The latest diagnostics by URI, and every other message that was not asked for.
    published: BTreeMap<String, Vec<Value>>,
    pub others: Vec<Value>,
}

impl Editor {
    pub fn start(files: &[(&str, &str)], capabilities: Value) -> Self {
        let project = Scratch::with(files);
        let mut server =
            project.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let from = BufReader::new(server.stdout.take().unwrap());
        let (published, others) = Default::default();
        let mut editor =
            Self { project, capabilities: Value::Null, server, from, published, others };
        let answer = editor.request(
            "initialize",
            json!({"capabilities": capabilities, "rootUri": editor.uri("")}),
        );
        editor.capabilities = answer["result"]["capabilities"].clone();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.project.path("").canonicalize().unwrap().join(name).display())
    }

    pub fn send(&mut self, body: &str) {
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(
            &json!({"jsonrpc": "2.0", "id": "asked", "method": method, "params": params})
                .to_string(),
        );
        loop {
            let header = [(); 2]
                .map(|()| self.from.by_ref().lines().next().expect("the server goes on").unwrap());
            let mut body =
                vec![0; header[0].trim_start_matches("Content-Length: ").parse().unwrap()];
            self.from.read_exact(&mut body).unwrap();
            let message: Value = serde_json::from_slice(&body).unwrap();
            match (message["params"]["uri"].as_str(), message["params"]["diagnostics"].as_array()) {
                _ if message["id"] == "asked" => return message,
                (Some(uri), Some(found)) => drop(self.published.insert(uri.into(), found.clone())),
                _ => self.others.push(message),
            }
        }
    }

    /// Opens the text without its `¦`, and gives the parameters that name that place.
    pub fn open(&mut self, name: &str, text: &str) -> Value {
        let document = json!({"uri": self.uri(name), "languageId": "glsl", "version": 0, "text": text.replace('¦', "")});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        let lines: Vec<_> = text.split('¦').next().unwrap().split('\n').collect();
        let position = json!({"line": lines.len() - 1, "character": lines[lines.len() - 1].encode_utf16().count()});
        json!({"textDocument": {"uri": self.uri(name)}, "position": position})
    }

    pub fn edit(&mut self, name: &str, range: &Value, text: &str) {
        let (document, change) =
            (json!({"uri": self.uri(name), "version": 1}), json!({"range": range, "text": text}));
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [change]}),
        );
    }

    /// Once the server has dealt with all that it was sent.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.request("$/wait", Value::Null);
        self.published[&self.uri(name)].clone()
    }

    /// Each as its range and its code.
    pub fn summary(&mut self, name: &str) -> String {
        let line =
            |it: &Value| format!("{} {}", shown(&it["range"]), it["code"].as_str().unwrap_or("-"));
        self.diagnostics(name).iter().map(line).collect::<Vec<_>>().join(", ")
    }

    pub fn exit(mut self) -> i32 {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.wait();
    }
}

pub fn range(start: [u32; 2], end: [u32; 2]) -> Value {
    let [start, end] =
        [start, end].map(|[line, character]| json!({"line": line, "character": character}));
    json!({"start": start, "end": end})
}

pub fn shown(range: &Value) -> String {
    ["start", "end"].map(|it| format!("{}:{}", range[it]["line"], range[it]["character"])).join("-")
}
