//! "Did you mean ...?"

/// Edit distance is quadratic in length, and no one misspells a longer name by hand.
const LONGEST: usize = 64;
/// Bounds the search in a shader with a great many names: each pair of letters is one step.
const MOST_STEPS: usize = 1 << 19;
const MOST_CANDIDATES: usize = 1 << 16;
/// To compare two names costs at least as much as if they had this length.
const LEAST_COSTLY_LENGTH: usize = 8;
/// A misspelling has at most one slip in this many letters.
const LETTERS_TO_A_SLIP: usize = 3;

/// The candidate that `wrong` is most likely a misspelling of.
pub(crate) fn nearest<'a>(
    wrong: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if wrong.len() > LONGEST {
        return None;
    }
    let allowed = wrong.len() / LETTERS_TO_A_SLIP;
    let distance = |candidate: &str| {
        if candidate.eq_ignore_ascii_case(wrong) {
            0
        } else {
            strsim::osa_distance(wrong, candidate)
        }
    };
    let is_near_in_length =
        |candidate: &&str| *candidate != wrong && candidate.len().abs_diff(wrong.len()) <= allowed;
    let most_compared = MOST_STEPS / wrong.len().max(LEAST_COSTLY_LENGTH).pow(2);
    let plausible = candidates.into_iter().take(MOST_CANDIDATES).filter(is_near_in_length);
    // Of two that are as near, the first in the alphabet wins, whatever order they came in.
    let (least_distance, best) =
        plausible.take(most_compared).map(|candidate| (distance(candidate), candidate)).min()?;
    (least_distance <= allowed).then_some(best)
}

/// [`nearest`] for the names of settings, which have several words. People also leave a word out or
/// guess one, so failing a misspelling it gives the name that shares the most pairs of letters.
pub(crate) fn most_alike<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    /// Below this share of pairs in common, a suggestion would be noise.
    const LEAST_LIKENESS: f64 = 0.4;
    let known: Vec<_> = known.into_iter().collect();
    if let Some(misspelled) = nearest(wrong, known.iter().copied()) {
        return Some(misspelled);
    }
    let wrong = wrong.to_ascii_lowercase();
    let likeness = |name: &str| strsim::sorensen_dice(&wrong, &name.to_ascii_lowercase());
    let best = known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(best) >= LEAST_LIKENESS).then_some(best)
}
