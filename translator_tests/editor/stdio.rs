//! The program as a server: messages with their headers, on its standard streams.

use serde_json::{Value, json};

use crate::support::command::Scratch;

fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn unframed(mut output: &str) -> Vec<Value> {
    let mut messages = Vec::new();
    while let Some((header, rest)) = output.split_once("\r\n\r\n") {
        let length = header.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
        let (body, later) = rest.split_at(length);
        messages.push(serde_json::from_str(body).unwrap());
        output = later;
    }
    assert_eq!(output, "");
    messages
}

#[test]
fn each_message_has_its_length_in_bytes_and_exit_ends_the_program() {
    let initialize = json!({"id": 1, "method": "initialize", "params": {"capabilities": {}}});
    let session = [
        &initialize.to_string(),
        "{ not JSON",
        r#"{"id": "é", "method": "shutdown"}"#,
        r#"{"method": "exit"}"#,
        r#"{"id": 3, "method": "shutdown"}"#,
    ];
    let scratch = Scratch::with(&[]);
    let run = scratch.run_with_input("lsp", session.map(framed).concat());
    let answers = unframed(run.text());
    let ids: Vec<_> = answers.iter().map(|answer| answer["id"].clone()).collect();
    assert_eq!((run.status, ids), (0, vec![json!(1), Value::Null, json!("é")]));
    assert_eq!(answers[1]["error"]["code"], -32700);

    assert_eq!(scratch.run_with_input("lsp", framed(session[3])).to_string(), "status 1\n");
    assert_eq!(scratch.run("lsp").status, 0);
}
