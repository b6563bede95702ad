//! A real editor, set up with the lines of the manual.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::command::{Run, Scratch};

const SESSION: &str = r"
vim.cmd.edit('a.frag')
local function has(count) return function() return #vim.diagnostic.get(0) == count end end
assert(vim.wait(20000, has(1)), 'no error is shown')
local shown = vim.diagnostic.get(0)[1]
io.write(shown.lnum, ' ', shown.code, '\n')
vim.api.nvim_win_set_cursor(0, { shown.lnum + 1, shown.col })
vim.lsp.buf.code_action({ apply = true })
assert(vim.wait(20000, has(0)), 'the error stays')
io.write(vim.api.nvim_get_current_line(), '\n')
";

#[test]
#[ignore = "needs Neovim 0.11 or later on the PATH"]
fn neovim_shows_an_error_and_applies_its_fix() {
    let manual =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/editors.md")).unwrap();
    let setup = manual.split("```lua").nth(1).unwrap().split("```").next().unwrap();
    let project = Scratch::with(&[
        ("init.lua", setup),
        ("session.lua", SESSION),
        ("a.frag", "void main() {\n    lowp float x = 1;\n}\n"),
    ]);
    let own = Path::new(env!("CARGO_BIN_EXE_chamfer")).parent().unwrap().to_owned();
    let path =
        env::join_paths([own].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))
            .unwrap();
    let mut neovim = Command::new("nvim");
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", "session.lua"]);
    let run = Run::of(
        neovim
            .current_dir(project.path(""))
            .env("PATH", path)
            .env("XDG_STATE_HOME", project.path("state")),
    );
    assert_eq!(
        (run.status, run.text()),
        (0, "1 type-mismatch\n    lowp float x = 1.0;\n"),
        "{run}"
    );
}
