//! Texts that a library writes once for each of several numbers.

use std::ops::Range;

use crate::project::passage::{Passage, Rewritten};
use crate::project::settings::library::{Loop, Pattern};

/// The compiler refuses a longer shader.
const MOST_BYTES: usize = 16 << 20;
/// What it takes to keep the place of a run of text. Without it, many short runs would fill the memory.
pub(super) const BYTES_PER_RUN: usize = 16;

/// How much more text a library may add to one shader.
pub(super) struct Allowance(usize);

impl Allowance {
    pub fn new() -> Self {
        Self(MOST_BYTES)
    }

    /// The error says what the limit is. After one, nothing is left.
    pub fn spend(&mut self, passage: &Passage) -> Result<(), String> {
        self.spend_bytes(passage.text().len() + BYTES_PER_RUN * (1 + passage.origins().count()))
    }

    pub fn spend_bytes(&mut self, count: usize) -> Result<(), String> {
        if let Some(left) = self.0.checked_sub(count) {
            self.0 = left;
            return Ok(());
        }
        self.end();
        let most = MOST_BYTES >> 20;
        Err(format!("as its library writes it out, a shader may have at most {most} MiB of text"))
    }

    pub fn end(&mut self) {
        self.0 = 0;
    }

    pub fn has_ended(&self) -> bool {
        self.0 == 0
    }
}

/// Each loop gives way to its body, once for each trip and with no braces around it.
pub(super) fn unroll(text: &mut Rewritten, rule: &Loop, allowance: &mut Allowance) {
    let source = &text.passage;
    if !source.text().contains(&rule.mark) {
        return;
    }
    let mut out = Passage::default();
    let mut copied = 0;
    for found in rule.pattern.matches(source.text()) {
        if allowance.has_ended() {
            break;
        }
        let number = |group: &str| found.text(group)?.parse::<u64>().ok();
        let (Some(first), Some(end), Some(body)) =
            (number("first"), number("end"), found.group("body"))
        else {
            continue;
        };
        out.push_part(source, copied..found.range().start);
        copied = found.range().end;
        match repeated(&source.part(body), &rule.index, first..end, allowance) {
            Ok(trips) => out.push(&trips),
            Err(cause) => {
                if let Some(origin) = source.origin(found.range()) {
                    out.push_hole(origin.clone());
                    text.failures.push((origin, cause));
                }
            }
        }
    }
    out.push_part(source, copied..source.text().len());
    text.passage = out;
}

pub(super) fn repeated(
    body: &Passage,
    index: &Pattern,
    numbers: Range<u64>,
    allowance: &mut Allowance,
) -> Result<Passage, String> {
    let mut all = Passage::default();
    for number in numbers {
        let trip = numbered(body, index, &number.to_string());
        allowance.spend(&trip)?;
        all.push(&trip);
    }
    Ok(all)
}

/// `number` takes the place of the first group of each match of `index`, or else of all of it.
pub(super) fn numbered(body: &Passage, index: &Pattern, number: &str) -> Passage {
    let places = index.matches(body.text()).map(|found| found.group("1").unwrap_or(found.range()));
    body.edited(places.map(|place| (place, number)))
}
