//! `chamfer batch`.

use serde_json::{Value, json};

use crate::support::project::Project;

fn answers(input: impl AsRef<[u8]>) -> Vec<Value> {
    let run = Project::with(&[]).run_with_input("batch", input);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn bad_requests_are_refused_one_by_one() {
    let lines: [(&[u8], Value, &str); 10] = [
        (b"not json", Value::Null, "expected ident"),
        (b"7", Value::Null, "expected an object"),
        (br#"{"id": 1, "stage": "vertex""#, Value::Null, "EOF while parsing"),
        (b"{\"id\": 2, \"stage\": \"vertex\", \"source\": \"\xff\"}", json!(2), "invalid unicode"),
        (br#"{"id": 3, "stage": "vertex", "source": "\ud800"}"#, json!(3), "hex escape"),
        (br#"{"stage": "vertex", "source": 5, "id": "four"}"#, json!("four"), "expected a string"),
        (br#"{"id": [5], "stage": "mesh", "source": ""}"#, json!([5]), "`stage`:"),
        (br#"{"id": 6, "stage": "vertex", "source": "", "spec": "webgl3"}"#, json!(6), "`spec`:"),
        (br#"{"id": 7, "stage": "vertex", "source": "", "to": "dxil"}"#, json!(7), "`to`:"),
        (br#"{"id": 8, "vertex": "void main() {}"}"#, json!(8), "give either"),
    ];
    let answers = answers(lines.each_ref().map(|line| line.0).join(&b'\n'));
    assert_eq!(answers.len(), lines.len());
    for (answer, (_, id, cause)) in answers.iter().zip(&lines) {
        assert_eq!((&answer["id"], &answer["ok"]), (id, &json!(false)));
        let [log, error] = ["log", "error"].map(|field| answer[field].as_str().unwrap());
        assert!(error.contains(cause) && log.contains(error), "{answer}");
    }
}

#[test]
fn with_no_target_the_parameters_are_those_of_plain_spirv() {
    let mut request = json!({
        "stage": "fragment", "source": "void main() { gl_FragColor = gl_FragCoord; }", "prefix": "_u",
    });
    let counts = |request: &Value| {
        let reflection = &answers(request.to_string())[0]["reflection"];
        ["push_constants", "resources"].map(|list| reflection[list].as_array().unwrap().len())
    };
    assert_eq!(counts(&request), [0, 0]);
    request["prefix"] = Value::Null;
    request["to"] = "wgsl".into();
    assert_eq!(counts(&request), [1, 1]);
    request["no_flip_y"] = true.into();
    assert_eq!(counts(&request), [0, 0]);
}
