//! The language server: the time from an edit to its diagnostics, and its memory over many edits.

use std::fs;
use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::Outcome;
use crate::inputs::Input;
use crate::process::{glslang, medians};

const EDITS: usize = 10_000;
const WARM_UP: usize = 100;

pub fn compare(chamfer: &Path, input: &Input) -> Outcome {
    let mut command = Command::new(chamfer);
    let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut to = server.stdin.take().ok_or("no pipe to the server")?;
    let mut from = BufReader::new(server.stdout.take().ok_or("no pipe from the server")?);
    let mut receive = || -> Outcome<Message> { Ok(Message::read(&mut from)?.ok_or("no answer")?) };
    let notice =
        |method: &str, params: Value| Message::from(Notification::new(method.into(), params));

    let start = Request::new(0.into(), "initialize".into(), json!({"capabilities": {}}));
    Message::from(start).write(&mut to)?;
    receive()?;
    notice("initialized", json!({})).write(&mut to)?;
    let uri = format!("file://{}", fs::canonicalize(&input.name)?.display());
    let document = json!({"uri": uri, "languageId": "glsl", "version": 0, "text": input.text});
    notice("textDocument/didOpen", json!({"textDocument": document})).write(&mut to)?;
    receive()?;

    let line = input.text.trim_end().lines().count() - 1;
    let mut times = Vec::new();
    let mut resident = Vec::new();
    for edit in 0..EDITS {
        // The edits put a mistake on the last line and take it out again, in turns.
        let (text, length) = if edit % 2 == 0 { ("x;", 0) } else { ("", 2) };
        let range = json!({"start": {"line": line, "character": 0}, "end": {"line": line, "character": length}});
        let change = json!({
            "textDocument": {"uri": uri, "version": edit + 1},
            "contentChanges": [{"range": range, "text": text}],
        });
        let start = Instant::now();
        notice("textDocument/didChange", change).write(&mut to)?;
        let answer = receive()?;
        times.push(start.elapsed());
        let has_error = serde_json::to_string(&answer)?.contains(r#""severity":1"#);
        if has_error == text.is_empty() {
            return Err(format!("a wrong answer to edit {edit}: {answer:?}").into());
        }
        if edit == WARM_UP || edit == EDITS - 1 {
            resident.push(resident_memory(server.id())?);
        }
    }
    drop(to);
    server.wait()?;

    times.sort();
    let median = times[EDITS / 2];
    let slow = times[EDITS * 99 / 100];
    // glslang refuses some valid shaders. With -C, as plug-ins run it, it still reads them whole.
    let [theirs] = medians(&[0, 2], [glslang(&input.name).arg("-C")])?;
    let ratio = theirs.div_duration_f64(slow);
    println!("\nfrom an edit of the largest shader to its diagnostics");
    println!(
        "  median {median:.2?}, 99th percentile {slow:.2?}, glslang {theirs:.2?}: {ratio:.1} times"
    );
    println!("  resident after {WARM_UP} and {EDITS} edits: {}", resident.join(", "));
    Ok(())
}

/// As Linux gives it, with its unit.
fn resident_memory(process: u32) -> Outcome<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    Ok(size.ok_or("the server's status gives no size")?.trim().to_owned())
}
