//! Mutates valid shaders, and compares Chamfer's verdict on each mutant with a browser's.
//!
//! The seeds come as JSON lines on standard input, in the form of `chamfer batch`'s requests. The
//! oracle is any command that answers such lines with `{"browser": {"ok": ..., "log": ...}}`.
//! Each disagreement is printed as a request, with both logs and the changed line.

mod case;
#[path = "../../translator_tests/support/mutate.rs"]
mod mutate;

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, BufRead, Seek, Write};
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;
use fastrand::Rng;
use serde::Deserialize;
use serde_json::json;

use case::Case;

/// The diagnostics for what Chamfer refuses on purpose, though Chromium accepts it.
const MEANT: [&str; 2] = ["float-sampler-index", "parser-depth"];
/// Chamfer only warns of this, and Chromium may refuse it.
const TOLERATED: &str = "double-underscore";
/// How many mutants one run of the oracle gets.
const BATCH: usize = 5000;

#[derive(Parser)]
#[command(about = "Compares Chamfer with a browser on mutants of the shaders on standard input")]
struct Arguments {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many mutants to try
    #[arg(long, default_value_t = 100_000)]
    count: usize,
    /// The oracle's command, with its arguments
    #[arg(required = true, last = true)]
    oracle: Vec<String>,
}

#[derive(Deserialize)]
struct Answer {
    browser: Verdict,
}

#[derive(Deserialize)]
struct Verdict {
    /// Absent if the browser gave no answer.
    ok: Option<bool>,
    #[serde(default)]
    log: String,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments = Arguments::parse();
    let (groups, mut rng) = (read_seeds()?, Rng::with_seed(arguments.seed));
    let mut tally = BTreeMap::<&str, usize>::new();
    for done in (0..arguments.count).step_by(BATCH) {
        let mut mutants = Vec::new();
        for _ in 0..BATCH.min(arguments.count - done) {
            let seed = rng.choice(&groups).and_then(|group| rng.choice(group));
            mutants.push(seed.ok_or("there is no valid shader in the input")?.mutant(&mut rng));
        }
        // The browser is quicker when it need not change its context.
        mutants.sort_by(|a, b| (&a.spec, &a.extensions).cmp(&(&b.spec, &b.extensions)));
        for (mutant, verdict) in mutants.iter().zip(ask(&arguments.oracle, &mutants)?) {
            *tally.entry(judge(mutant, verdict)).or_default() += 1;
        }
    }
    eprintln!("{tally:?}");
    Ok(ExitCode::from(u8::from(tally.contains_key(DISAGREE))))
}

const DISAGREE: &str = "disagree";

fn judge(mutant: &Case, browser: Verdict) -> &'static str {
    let (ok, found) = mutant.verdict();
    let has = |codes: &[&str]| (&found).into_iter().any(|it| codes.contains(&it.code));
    match (browser.ok, ok) {
        (None, _) => "unanswered",
        // Every refusal has a log, unless the browser's GPU process has just gone down.
        (Some(false), true) if browser.log.is_empty() => "unanswered",
        (Some(true), true) => "both accept",
        (Some(false), false) => "both refuse",
        (_, true) if has(&[TOLERATED]) && browser.log.contains("underscores") => "differ as meant",
        (_, false) if has(&MEANT) => "differ as meant",
        _ => {
            let mut report = json!(mutant);
            (report["browser"], report["chamfer"]) = (browser.log.into(), found.info_log().into());
            println!("{report}");
            DISAGREE
        }
    }
}

/// The valid cases, by the test that they are from, so that a large test does not crowd out the rest.
fn read_seeds() -> Result<Vec<Vec<Case>>, Box<dyn Error>> {
    let mut groups = BTreeMap::<String, Vec<Case>>::new();
    for line in io::stdin().lock().lines() {
        let case: Case = serde_json::from_str(&line?)?;
        if case.check().is_ok() {
            let group = case.id.rsplit_once(['/', '.']).map_or("", |(group, _)| group);
            groups.entry(group.into()).or_default().push(case);
        }
    }
    Ok(groups.into_values().collect())
}

fn ask(oracle: &[String], cases: &[Case]) -> Result<Vec<Verdict>, Box<dyn Error>> {
    let mut questions = tempfile::tempfile()?;
    cases
        .iter()
        .try_for_each(|case| questions.write_all(format!("{}\n", json!(case)).as_bytes()))?;
    questions.rewind()?;
    let mut command = Command::new(&oracle[0]);
    let output = command.args(&oracle[1..]).stdin(questions).stderr(Stdio::inherit()).output()?;
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Answer>();
    let verdicts = answers.map(|it| Ok(it?.browser)).collect::<serde_json::Result<Vec<_>>>()?;
    if verdicts.len() != cases.len() {
        return Err(format!("the oracle answered {} of {}", verdicts.len(), cases.len()).into());
    }
    Ok(verdicts)
}
