//! `chamfer check .` as a whole process: on real projects, and on made-up ones that grow in one
//! direction.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::Outcome;

/// The sizes to try, as multiples of a growth's own number of items.
const SCALES: [usize; 2] = [1, 10];

/// A direction to grow in. `@` stands for an item's number.
struct Growth {
    name: &'static str,
    /// So many that they take far longer than it takes to start a process.
    items: usize,
    /// The name and text of each file that the project has once. `ITEMS` stands for the items.
    fixed: &'static [(&'static str, &'static str)],
    /// What each item adds there.
    text: &'static str,
    /// The files that each item adds.
    files: &'static [(&'static str, &'static str)],
}

const LIBRARY: (&str, &str) = ("lib@.glsl", "float shade@(float x) {\n    return x * x;\n}\n");
const SHADER: (&str, &str) = ("main.vert", "void main() {\n    gl_PointSize = 1.0;\n}\n");

const GROWTHS: [Growth; 7] = [
    Growth {
        name: "included libraries",
        items: 300,
        fixed: &[SHADER],
        text: "",
        files: &[
            LIBRARY,
            ("user@.vert", "#include \"lib@.glsl\"\nvoid main() { gl_PointSize = shade@(1.0); }\n"),
        ],
    },
    Growth {
        name: "loose libraries",
        items: 300,
        fixed: &[SHADER],
        text: "",
        files: &[LIBRARY, ("user@.vert", "void main() { gl_PointSize = shade@(1.0); }\n")],
    },
    Growth {
        name: "includers",
        items: 300,
        fixed: &[SHADER, ("lib.glsl", "float shade(float x) {\n    return x * x;\n}\n")],
        text: "",
        files: &[(
            "user@.vert",
            "#include \"lib.glsl\"\nvoid main() { gl_PointSize = shade(1@.0); }\n",
        )],
    },
    Growth {
        name: "a shader's line",
        items: 10_000,
        fixed: &[("main.vert", "void main() { ITEMS }\n")],
        text: "gl_PointSize += 1@.0; ",
        files: &[],
    },
    Growth {
        name: "shaders on a line",
        items: 500,
        fixed: &[SHADER, ("main.js", "ITEMS\n")],
        text: "const vertex@ = `void main() { gl_Position = vec4(1@.0); }`; ",
        files: &[],
    },
    Growth {
        name: "strings on a line",
        // Ten times as many must stay within the limit on the words of a script.
        items: 4000,
        fixed: &[("main.js", "ITEMS const vertex = `void main() { gl_Position = vec4(0); }`;\n")],
        text: "say('word @', `vec2 ${a / 2}`); ",
        files: &[],
    },
    Growth {
        name: "after an open <!--",
        items: 50_000,
        fixed: &[SHADER, ("index.html", "<!-- void main() {}\nITEMS")],
        text: "<!-- <script>vec4 color@;</script>\n",
        files: &[],
    },
];

impl Growth {
    fn write(&self, folder: &Path, items: usize) -> Outcome {
        let mut all = String::new();
        for item in 0..items {
            // Names are all of one length, so that an item is as much work at every scale.
            let fill = |template: &str| template.replace('@', &format!("{item:07}"));
            all += &fill(self.text);
            for (name, text) in self.files {
                fs::write(folder.join(fill(name)), fill(text))?;
            }
        }
        for (name, text) in self.fixed {
            fs::write(folder.join(name), text.replace("ITEMS", &all))?;
        }
        Ok(())
    }

    /// A made-up project has no mistake, so a run that fails has not done the work.
    fn time(&self, chamfer: &Path, items: usize, rounds: u32) -> Outcome<Duration> {
        let folder = tempfile::tempdir()?;
        self.write(folder.path(), items)?;
        best_time(chamfer, folder.path(), &[0], rounds)
            .map_err(|error| format!("{items} items of {}: {error}", self.name).into())
    }
}

pub fn time_each(chamfer: &Path, folders: &[PathBuf], rounds: u32) -> Outcome {
    println!("\n`chamfer check .`, in ms");
    for folder in folders {
        let time = best_time(chamfer, folder, &[0, 1], rounds)?;
        let name = folder.file_name().unwrap_or(folder.as_os_str()).display();
        println!("  {:<34}{:>8.1}", name.to_string(), time.as_secs_f64() * 1e3);
    }
    Ok(())
}

pub fn grow(chamfer: &Path, rounds: u32) -> Outcome {
    println!("\n`chamfer check .` at {SCALES:?} times so many items, in ns for each");
    println!("  {:<22}{:>8}{:>12}{:>12}{:>8}", "", "items", "small", "large", "ratio");
    for growth in GROWTHS {
        // What a project of one item takes is the system's time, and would hide any growth.
        let start_up = growth.time(chamfer, 1, rounds)?;
        let mut costs = [0.0; SCALES.len()];
        for (cost, scale) in costs.iter_mut().zip(SCALES) {
            let items = growth.items * scale;
            let time = growth.time(chamfer, items, rounds)?.saturating_sub(start_up);
            *cost = time.as_nanos() as f64 / items as f64;
        }
        let [small, large] = costs;
        let Growth { name, items, .. } = growth;
        println!("  {name:<22}{items:>8}{small:>12.0}{large:>12.0}{:>8.2}", large / small);
    }
    Ok(())
}

/// Each run must end with one of `statuses`.
fn best_time(chamfer: &Path, folder: &Path, statuses: &[i32], rounds: u32) -> Outcome<Duration> {
    let mut command = Command::new(chamfer.canonicalize()?);
    command.args(["check", "."]).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let mut best = Duration::MAX;
    for _ in 0..rounds {
        let start = Instant::now();
        let status = command.status()?;
        best = best.min(start.elapsed());
        if !status.code().is_some_and(|code| statuses.contains(&code)) {
            return Err(format!("{command:?}: {status}").into());
        }
    }
    Ok(best)
}
