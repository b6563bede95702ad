//! Runs the commands on files in memory.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::{mem, thread};

use chamfer::host::Host;

use super::command::Run;
use super::memory::Memory;

/// As much as a program's main thread has, which a build without optimisation needs.
const STACK_BYTES: usize = 8 << 20;

pub struct Project {
    pub host: Arc<Memory>,
}

impl Project {
    /// Each pair is a relative path and a text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self { host: Arc::default() };
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.host.write(name, contents);
    }

    pub fn read(&self, name: &str) -> String {
        let mut text = String::new();
        self.host.open(Path::new(name)).unwrap().read_to_string(&mut text).unwrap();
        text
    }

    pub fn has(&self, name: &str) -> bool {
        self.host.kind(Path::new(name)).is_some()
    }

    /// The arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        *self.host.stdin.lock().unwrap() = input.as_ref().to_vec();
        let words = ["chamfer"].into_iter().chain(arguments.split_terminator(' '));
        let status = thread::scope(|scope| {
            let run = || chamfer::command::run(self.host.clone(), words);
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
            thread.unwrap().join().unwrap()
        });
        let drain = |stream: &Mutex<Vec<u8>>| mem::take(&mut *stream.lock().unwrap());
        Run {
            status: status.into(),
            stdout: drain(&self.host.stdout),
            stderr: String::from_utf8(drain(&self.host.stderr)).unwrap(),
        }
    }

    /// What a run that must succeed prints.
    pub fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments}: {run}");
        run.text().to_owned()
    }

    /// Runs it, and expects this status, no output, and each of the words on standard error.
    pub fn refuses(&self, arguments: &str, status: i32, words: &[&str]) {
        self.run(arguments).assert_refusal(arguments, status, words);
    }
}
