//! Runs the built program in a scratch folder, for tests that need real files or other programs.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::{fmt, fs};

use tempfile::TempDir;

/// A folder that the command runs in, removed at the end of the test.
pub struct Scratch(TempDir);

/// What a run left behind. It displays as a transcript, for snapshots.
pub struct Run {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Scratch {
    /// Each pair is a relative path and a text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chamfer"));
        command.args(arguments.split_terminator(' ')).current_dir(&self.0);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    /// Runs it, and expects this status, no output, and each of the words on standard error.
    pub fn refuses(&self, arguments: &str, status: i32, words: &[&str]) {
        self.run(arguments).assert_refusal(arguments, status, words);
    }

    pub fn run_with_input(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_ref()).unwrap();
        stdin.rewind().unwrap();
        Run::of(self.command(arguments).stdin(stdin))
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().expect("no signal ends the command"),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// It has this status, no output, and each of the words on standard error.
    pub fn assert_refusal(&self, arguments: &str, status: i32, words: &[&str]) {
        assert!(!words.is_empty(), "{arguments}: the test must name the cause");
        assert!(self.status == status && self.stdout.is_empty(), "{arguments}: {}", self.stderr);
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{arguments}: {self}");
    }

    /// It has status 1, and these words in the report on standard output.
    #[track_caller]
    pub fn assert_finding(&self, words: &str) {
        assert!(self.status == 1 && self.text().contains(words), "{self}");
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "status {}", self.status)?;
        for (stream, text) in [("stdout", self.text()), ("stderr", &self.stderr)] {
            if !text.is_empty() {
                write!(f, "--- {stream}\n{text}")?;
            }
        }
        Ok(())
    }
}
