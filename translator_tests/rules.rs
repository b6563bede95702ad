//! The one-line cases in `rules/`. Chromium gives the same verdict on each, unless a comment
//! before it says otherwise or its spec is not WebGL.
//!
//! A line `@ SPEC STAGE FORM EXTENSION...` sets the scene for the lines after it. The form `100` or
//! `300` puts the version, the `#extension` lines and a default precision in front; `raw` does not.
//! A case is `ok` or the code of the first error, and then the text. In that, `\n` is a line end,
//! `GLOBALS :: BODY` has a `main` with that body, and `<>` parts the two shaders of a `program`.
//!
//! A shader that is accepted must translate to WGSL, MSL and HLSL too, unless the line before it is
//! `! TARGET,TARGET... WHAT`: then just those targets must say that they cannot have `WHAT`.

use chamfer::{
    Diagnostics, Extension, LinkOptions, Options, Program, Severity, Shader, Spec, Stage, Target,
};

use crate::support::files_in;
use crate::support::spirv::validate;

#[derive(Default)]
struct Scene {
    options: Options,
    stages: &'static [Stage],
    preamble: String,
}

impl Scene {
    fn of(line: &str) -> Self {
        let words: Vec<_> = line.split_whitespace().collect();
        let [spec, stage, form, extensions @ ..] = &words[..] else { panic!("{line}") };
        let mut options = Options::default();
        options.spec = Some(Spec::from_name(spec).unwrap());
        options.extensions =
            extensions.iter().map(|it| Extension::from_name(it).unwrap()).collect();
        let stages: &[Stage] = match *stage {
            "vertex" => &[Stage::Vertex],
            "fragment" => &[Stage::Fragment],
            _ => &[Stage::Vertex, Stage::Fragment],
        };
        let directive = |name: &&str| {
            let name = name.replace("WEBGL_blend", "EXT_blend").replace("WEBGL", "ANGLE");
            format!("#extension GL_{name} : require\n")
        };
        let common =
            extensions.iter().map(directive).collect::<String>() + "precision highp float;\n";
        let preamble = match *form {
            "raw" => String::new(),
            "100" => common,
            _ => format!("#version 300 es\n{common}"),
        };
        Self { options, stages, preamble }
    }

    fn source(&self, text: &str) -> String {
        let text = self.preamble.clone() + &text.replace("\\n", "\n");
        match text.split_once("::") {
            Some((globals, body)) => format!("{globals}\nvoid main() {{{body}\n}}"),
            None => text,
        }
    }

    /// What is accepted must also translate to valid SPIR-V, and to ESSL that is accepted again.
    /// It gives what naga's targets have refused a single shader with.
    fn run(&self, text: &str) -> Result<Vec<String>, Diagnostics> {
        let compile = |(text, &stage)| Shader::compile(&self.source(text), stage, &self.options);
        let shaders: Vec<_> =
            text.split(" <> ").zip(self.stages).map(compile).collect::<Result<_, _>>()?;
        let how = Default::default();
        let mut refusals = Vec::new();
        if let [vertex, fragment] = &shaders[..] {
            let program = Program::link(vertex, fragment, &LinkOptions::default())?;
            for &stage in self.stages {
                validate(&program.translate(stage, Target::Spirv, &how)?.into_bytes());
            }
        } else {
            validate(&shaders[0].translate(Target::Spirv, &how)?.into_bytes());
            for target in [Target::Wgsl, Target::Msl, Target::Hlsl] {
                if let Err(errors) = shaders[0].translate(target, &how) {
                    refusals.push(format!("{}: {}", errors[0].code, errors[0].message));
                }
            }
            let essl = shaders[0].translate(Target::Essl, &how)?;
            Shader::compile(essl.text().unwrap(), self.stages[0], &self.options)?;
        }
        Ok(refusals)
    }
}

/// The refusals that a `!` line stands for.
fn refusals_of(line: &str) -> Vec<String> {
    let (targets, what) = line.split_once(' ').unwrap();
    let refusal = |target| format!("target-lacks: {target} output cannot have {what}");
    targets.split(',').map(refusal).collect()
}

#[test]
fn every_case_gets_its_verdict() {
    let mut faults = Vec::new();
    for (name, text) in files_in("translator_tests/rules") {
        let mut scene = Scene::default();
        let mut expected_refusals = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with("//")) {
            let (expected, text) = line.split_once(' ').unwrap();
            if expected == "@" {
                scene = Scene::of(text);
                continue;
            }
            if expected == "!" {
                expected_refusals = refusals_of(text);
                continue;
            }
            println!("{name}:{number}");
            let (refusals, errors) = match scene.run(text.trim_start()) {
                Ok(refusals) => (refusals, Diagnostics::default()),
                Err(errors) => (Vec::new(), errors),
            };
            if refusals != std::mem::take(&mut expected_refusals) {
                faults.push(format!("{name}:{number}: {line}\nis refused with {refusals:?}"));
            }
            let first = errors.into_iter().find(|it| it.severity == Severity::Error);
            if first.map_or("ok", |it| it.code) != expected {
                faults.push(format!("{name}:{number}: {line}\n{}", errors.info_log()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
