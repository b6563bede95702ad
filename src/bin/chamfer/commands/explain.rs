//! `chamfer explain`: what a diagnostic code means.

use chamfer::{Explanation, Sources, Stage};

use crate::outcome::{Fault, Status};
use crate::terminal::Stream;

pub fn run(code: Option<&str>) -> Result<Status, Fault> {
    let text = match code {
        Some(code) => describe(chamfer::explain(code).ok_or_else(|| unknown(code))?),
        None => chamfer::explanations().map(|it| format!("{}\n", it.code)).collect(),
    };
    Stream::Out.write(text)?;
    Ok(Status::Valid)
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
    /// Below this share of letter pairs in common, a suggestion would be noise.
    const LEAST_LIKENESS: f64 = 0.4;
    let wanted = code.to_ascii_lowercase();
    let nearest = chamfer::explanations()
        .map(|it| (strsim::sorensen_dice(&wanted, it.code), it.code))
        .filter(|&(likeness, _)| likeness >= LEAST_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    Fault(match nearest {
        Some((_, nearest)) => format!("there is no code `{code}`; did you mean `{nearest}`?"),
        None => format!("there is no code `{code}`; `chamfer explain` lists them"),
    })
}
