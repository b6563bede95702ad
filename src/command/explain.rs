//! `chamfer explain`: what a diagnostic code means.

use super::status::Status;
use super::terminal::Printer;
use crate::diagnostic::most_alike;
use crate::host::Host;
use crate::project::fault::Fault;
use crate::{Explanation, Sources, Stage};

pub fn run(host: &dyn Host, code: Option<&str>) -> Result<Status, Fault> {
    let text = match code {
        Some(code) => describe(crate::explain(code).ok_or_else(|| unknown(code))?),
        None => codes().map(|code| format!("{code}\n")).collect(),
    };
    Printer::stdout(host).print(text)?;
    Ok(Status::Valid)
}

fn codes() -> impl Iterator<Item = &'static str> {
    crate::explanations().map(|explanation| explanation.code)
}

fn describe(explanation: &Explanation) -> String {
    let mut text = format!("{}\n\n{}\n", explanation.code, explanation.text);
    if let Some(example) = explanation.example {
        text += &listing("Wrong", example.wrong);
        text += &listing("Right", example.right);
    }
    text
}

fn listing(verdict: &str, sources: Sources) -> String {
    let mut text = String::new();
    for (stage, source) in [(Stage::Vertex, sources.vertex), (Stage::Fragment, sources.fragment)] {
        if let Some(source) = source {
            text += &format!("\n{verdict} ({stage} shader):\n\n");
            text.extend(source.lines().map(|line| format!("    {line}\n")));
        }
    }
    text
}

fn unknown(code: &str) -> Fault {
    Fault(match most_alike(code, codes()) {
        Some(nearest) => format!("there is no code `{code}`; did you mean `{nearest}`?"),
        None => format!("there is no code `{code}`; `chamfer explain` lists them"),
    })
}
