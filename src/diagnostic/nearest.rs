//! "Did you mean ...?"

/// Edit distance is quadratic in length, and no one misspells a longer name by hand.
const LONGEST: usize = 64;
/// Bounds the search in a shader with a great many names: each pair of letters is one step.
const MOST_STEPS: usize = 1 << 19;
const MOST_CANDIDATES: usize = 1 << 16;

/// The candidate that `wrong` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    wrong: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if wrong.len() > LONGEST {
        return None;
    }
    let allowed = wrong.len() / 3;
    let distance = |candidate: &str| match candidate.eq_ignore_ascii_case(wrong) {
        true => 0,
        false => strsim::osa_distance(wrong, candidate),
    };
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != wrong && candidate.len().abs_diff(wrong.len()) <= allowed)
        .take(MOST_STEPS / wrong.len().max(8).pow(2))
        .map(|candidate| (distance(candidate), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}
