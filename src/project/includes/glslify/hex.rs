//! glslify-hex, which turns `#ff8000` into a vector.

use std::ops::Range;

use crate::project::passage::Passage;

/// How many digits a colour has, and how many of them make a channel. The first that fits is taken.
const FORMS: [(usize, usize); 4] = [(8, 2), (6, 2), (4, 1), (3, 1)];

pub fn with_colours(passage: Passage) -> Passage {
    let text = passage.text();
    let edits: Vec<_> = text.match_indices('#').filter_map(|(at, _)| colour(text, at)).collect();
    if edits.is_empty() { passage } else { passage.edited(edits) }
}

fn colour(text: &str, hash: usize) -> Option<(Range<usize>, String)> {
    let rest = &text.as_bytes()[hash + 1..];
    let are_digits =
        |count| rest.get(..count).is_some_and(|run| run.iter().all(u8::is_ascii_hexdigit));
    let (count, width) =
        FORMS.into_iter().find(|&(count, _)| are_digits(count) && !rest.starts_with(b"define"))?;
    let channel = |digits: &[u8]| {
        // A single digit stands for two.
        let digits = [digits[0], digits[width - 1]].map(|digit| char::from(digit).to_digit(16));
        let byte = digits.into_iter().flatten().fold(0, |high, low| high * 16 + low);
        format!("{:?}", f64::from(byte) / f64::from(u8::MAX))
    };
    let channels: Vec<_> = rest[..count].chunks(width).map(channel).collect();
    Some((hash..hash + 1 + count, format!("vec{}({})", channels.len(), channels.join(","))))
}
