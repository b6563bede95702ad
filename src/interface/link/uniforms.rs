//! Whether two stages of a program agree on the uniforms and blocks that they share.

use super::matching::{Difference, Matcher, Precisions, compare_by};
use super::native::Qualifiers;
use crate::diagnostic::{Code, Report, Sink};
use crate::interface::{Checked, Declared};
use crate::lang::Feature;
use crate::source::{Map, Name, Span};
use crate::tree::Storage;

/// The variables that belong to the whole program, and what a message calls them.
const SHARED: [(Storage, &str); 3] =
    [(Storage::Uniform, "uniform"), (Storage::Block, "block"), (Storage::Buffer, "storage block")];

/// What both stages declare under one name must be the same.
pub(super) fn check_agreement(earlier: &Checked, later: &Checked, sink: &mut Sink) {
    let mut matcher = Matcher::new(earlier, later);
    let qualifiers = earlier.is_native().then(|| Qualifiers::new([earlier, later]));
    for (storage, noun) in SHARED {
        let known: Map<_, _> = earlier.declared(storage).map(|own| (own.name(), own)).collect();
        if known.is_empty() {
            continue;
        }
        for second in later.declared(storage) {
            if sink.is_full() {
                return;
            }
            if let Some(&first) = known.get(second.name())
                && let Err(difference) = compare(&mut matcher, qualifiers.as_ref(), [first, second])
            {
                sink.push(difference.report(Code::UNIFORM_MISMATCH, noun, [first, second]));
            }
        }
    }
}

fn compare(
    matcher: &mut Matcher<'_>,
    qualifiers: Option<&Qualifiers<'_>>,
    pair: [Declared<'_>; 2],
) -> Result<(), Difference> {
    matcher.compare(pair, precisions(pair))?;
    if let Some(qualifiers) = qualifiers {
        qualifiers.compare(pair)?;
    }
    // A block's instance name may differ between the stages, but not be missing from one.
    compare_by("instance name", pair, |block| if has_instance_name(block) { "one" } else { "none" })
}

fn precisions([first, second]: [Declared<'_>; 2]) -> Precisions {
    let must_match = match first.variable.storage {
        Storage::Block | Storage::Buffer => first.tree().has(Feature::BlockPrecisionsMatch),
        _ if first.tree().has(Feature::UnusedPrecisionsMatch) => true,
        // Chromium lets them differ if either stage never names the uniform.
        _ => first.variable.used && second.variable.used,
    };
    if must_match { Precisions::MustMatch } else { Precisions::MayDiffer }
}

fn has_instance_name(block: Declared<'_>) -> bool {
    block.variable.name != Name::EMPTY
}

/// A name that is global to the program: that of a uniform, or of a member of a block that has no
/// instance name.
#[derive(Clone, Copy)]
struct GlobalName<'a> {
    text: &'a str,
    span: Span,
    /// The uniform itself, or the member's block.
    owner: Declared<'a>,
}

/// The checker has kept each shader's global names apart; the program must have them apart too.
pub(super) fn check_names(earlier: &Checked, later: &Checked, sink: &mut Sink) {
    let known: Map<_, _> = global_names(earlier).map(|name| (name.text, name)).collect();
    for second in global_names(later) {
        let Some(first) = known.get(second.text) else { continue };
        let is_same_thing = first.owner.variable.storage == second.owner.variable.storage
            && first.owner.name() == second.owner.name();
        if !is_same_thing {
            let message = format!("`{}` names two different things", second.text);
            let report = Report::error(Code::NAME_CONFLICT, second.span, message)
                .in_stage(later.stage())
                .related_in(earlier.stage(), first.span, "the other one");
            sink.push(report.help("rename one of them"));
        }
    }
}

fn global_names(shader: &Checked) -> impl Iterator<Item = GlobalName<'_>> {
    let uniforms = shader.declared(Storage::Uniform).map(|uniform| GlobalName {
        text: uniform.name(),
        span: uniform.variable.span,
        owner: uniform,
    });
    let open_blocks = shader.blocks().filter(|&block| !has_instance_name(block));
    uniforms.chain(open_blocks.flat_map(member_names))
}

fn member_names(block: Declared<'_>) -> impl Iterator<Item = GlobalName<'_>> {
    let tree = block.tree();
    let members = tree.types.fields(block.variable.ty).iter();
    members.map(move |member| GlobalName {
        text: &tree.names[member.name],
        span: member.span,
        owner: block,
    })
}
