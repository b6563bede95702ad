//! The loops that three.js spells out, under `#pragma unroll_loop_start`.

use super::HIDDEN;

/// Bounds that are numbers by the time three.js looks.
const REPLACED: [&str; 3] = ["NUM_", "UNION_", HIDDEN];
/// How far from the pragma its loop's `{` is looked for.
const LONGEST_HEAD: usize = 1000;

/// For the text after `#pragma`: how many bytes reach past the loop's `{`, and what stands in for
/// them to make the body its first trip. three.js leaves a loop of any other form as it is.
pub(super) fn first_trip(text: &str) -> Option<(usize, String)> {
    let brace = text.bytes().take(LONGEST_HEAD).position(|it| it == b'{')?;
    let head: String = text[..brace].split_whitespace().collect();
    let range = head.strip_prefix("unroll_loop_startfor(inti=")?.strip_suffix(";i++)")?;
    let (first, bound) = range.split_once(";i<")?;
    let first: u32 = first.parse().ok()?;
    let is_number = bound.parse::<u32>().is_ok() || REPLACED.iter().any(|it| bound.starts_with(it));
    let index = "UNROLLED_LOOP_INDEX";
    let stand_in = format!("{{ const int i = {first};\n#undef {index}\n#define {index} {first}\n");
    is_number.then_some((brace + 1, stand_in))
}
