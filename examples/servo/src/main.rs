//! A browser with no window: Servo, whose shaders go through Chamfer.
//!
//! Nothing here names Chamfer. The `[patch.crates-io]` of `Cargo.toml` is all that it takes.

mod browser;

use std::error::Error;
use std::process::ExitCode;

use browser::Browser;

const USAGE: &str = "usage: browser screenshot URL FILE.png\n       browser test URL...";

/// Collects what a page of the Khronos suite reports, and logs it after [`RESULTS_MARK`].
const HARNESS: &str = include_str!("../harness.js");
const RESULTS_MARK: &str = "results: ";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [command, url, file] if command == "screenshot" => screenshot(url, file),
        [command, urls @ ..] if command == "test" && !urls.is_empty() => test(urls),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = outcome {
        eprintln!("browser: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Servo waits until the page has loaded, and its `<html>` has no class `test-wait`.
fn screenshot(url: &str, file: &str) -> Result<(), Box<dyn Error>> {
    let browser = Browser::start()?;
    let page = browser.open(url.parse()?, None);
    let picture = page.screenshot();
    while let Some(message) = page.take_message() {
        println!("{message}");
    }
    Ok(picture?.save(file)?)
}

/// Prints a line of JSON for each page. It stops at one that crashes or hangs, since that may leave
/// Servo unfit for the next.
fn test(urls: &[String]) -> Result<(), Box<dyn Error>> {
    let browser = Browser::start()?;
    for url in urls {
        let page = browser.open(url.parse()?, Some(HARNESS));
        let results = page.wait_for(|| {
            let mut messages = std::iter::from_fn(|| page.take_message());
            messages.find_map(|message| message.strip_prefix(RESULTS_MARK).map(String::from))
        })?;
        println!("{results}");
    }
    Ok(())
}
