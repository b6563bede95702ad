//! What the native specs let a uniform or a block state: whether the stages agree on it, and
//! whether any two have the same place.

use std::ops::Range;

use crate::diagnostic::{Code, Report, Sink};
use crate::interface::layout::SharedLengths;
use crate::interface::link::matching::{Difference, compare_by, compare_texts};
use crate::interface::{Checked, Declared};
use crate::lang::{Bits, Memory, MemoryLayout, Packing, Types};
use crate::source::{Id, Map};
use crate::tree::{Storage, Variable};

/// Compares the qualifiers and initialisers of two stages, whose types have been found to agree.
pub(in crate::interface::link) struct Qualifiers<'a>([Side<'a>; 2]);

struct Side<'a> {
    initializers: Map<Id<Variable>, &'a [Bits]>,
    std140: MemoryLayout<'a>,
    std430: MemoryLayout<'a>,
}

impl<'a> Qualifiers<'a> {
    pub fn new(shaders: [&'a Checked; 2]) -> Self {
        Self(shaders.map(|shader| Side {
            initializers: shader.uniform_initializers().collect(),
            std140: MemoryLayout::std140(&shader.tree.types),
            std430: MemoryLayout::of(&shader.tree.types, Packing::Std430),
        }))
    }

    pub fn compare(&self, pair: [Declared<'_>; 2]) -> Result<(), Difference> {
        compare_stated("binding", pair, |side| side.decorations().binding)?;
        if pair[0].is_block() {
            compare_by("layout", pair, |block| block.decorations().packing.keyword())?;
            return self.compare_members(pair);
        }
        compare_stated("location", pair, |side| side.variable.location)?;
        compare_stated("offset", pair, |side| {
            side.is_counter().then(|| side.decorations().offset)
        })?;
        compare_by("format", pair, |side| {
            side.decorations().format.map_or("none", |format| format.keyword())
        })?;

        let values = [0, 1].map(|at| self.0[at].initializers.get(&pair[at].id));
        if let [Some(first), Some(second)] = values
            && first != second
        {
            let [earlier, later] = pair.map(|side| side.variable.span);
            compare_texts(
                "initial value",
                [(earlier, "one value".into()), (later, "another".into())],
            )?;
        }
        Ok(())
    }

    fn compare_members(&self, pair: [Declared<'_>; 2]) -> Result<(), Difference> {
        let [first, second] = [0, 1].map(|at| {
            let block = pair[at];
            let Side { std140, std430, .. } = &self.0[at];
            let memory =
                if block.decorations().packing == Packing::Std430 { std430 } else { std140 };
            let ty = block.element_type();
            block.tree().types.fields(ty).iter().zip(memory.fields(ty, false))
        });
        for members in first.zip(second).map(<[_; 2]>::from) {
            let offsets = members
                .each_ref()
                .map(|(member, bytes)| (member.span, format!("offset {}", bytes.start)));
            compare_texts("layout", offsets)?;
            let qualifiers = members.map(|(member, _)| (member.span, spell_memory(member.memory)));
            compare_texts("memory qualifiers", qualifiers)?;
        }
        Ok(())
    }
}

/// One stage may leave out what another states.
fn compare_stated(
    aspect: &'static str,
    pair: [Declared<'_>; 2],
    stated: fn(Declared<'_>) -> Option<u32>,
) -> Result<(), Difference> {
    let [Some(first), Some(second)] = pair.map(stated) else { return Ok(()) };
    let [earlier, later] = pair.map(|side| side.variable.span);
    compare_texts(aspect, [(earlier, first.to_string()), (later, second.to_string())])
}

fn spell_memory(memory: Memory) -> String {
    let keywords: Vec<_> = memory.keywords().collect();
    if keywords.is_empty() { "none".into() } else { format!("`{}`", keywords.join(" ")) }
}

/// Some of the uniform locations, or of the bytes in a buffer of counters.
struct Claim<'a> {
    /// The binding of the buffer; `None` for locations.
    buffer: Option<u32>,
    range: Range<u32>,
    owner: Declared<'a>,
}

/// No two uniforms of a program share a location, and no two counters a byte, even if inactive.
pub(super) fn check_places(shaders: &[&Checked], sink: &mut Sink) {
    let mut claims = claims(shaders);
    claims.sort_by_key(|claim| (claim.buffer, claim.range.start));
    let most = shaders[0].limits.native.max_uniform_locations;
    // Of the claims so far, the one that ends last.
    let mut farthest: Option<&Claim<'_>> = None;
    for claim in &claims {
        let name = claim.owner.name();
        if claim.buffer.is_none() && claim.range.end > most {
            let message = format!("`{name}` does not fit at its location: there are {most} in all");
            return sink.push(claim.owner.error(Code::RESOURCE_LIMIT, message));
        }
        let earlier = farthest.filter(|earlier| earlier.buffer == claim.buffer);
        if let Some(earlier) = earlier
            && earlier.range.end > claim.range.start
            && earlier.owner.name() != name
        {
            return sink.push(overlap(earlier, claim));
        }
        if earlier.is_none_or(|earlier| claim.range.end > earlier.range.end) {
            farthest = Some(claim);
        }
    }
}

fn claims<'a>(shaders: &[&'a Checked]) -> Vec<Claim<'a>> {
    let lengths = SharedLengths::of(shaders.iter().copied());
    let mut claims = Vec::new();
    for shader in shaders {
        let counts = location_counts(&shader.tree.types);
        for owner in shader.declared(Storage::Uniform) {
            if owner.is_counter() {
                let buffer = Some(owner.decorations().binding.unwrap_or(0));
                claims.push(Claim { buffer, range: owner.counter_bytes(), owner });
            } else if let Some(first) = owner.variable.location {
                let count = lengths.scale(owner, counts[owner.ty().index()]);
                claims.push(Claim {
                    buffer: None,
                    range: first..first.saturating_add(count),
                    owner,
                });
            }
        }
    }
    claims
}

/// By type, the uniform locations that it takes: one for each value that is no array or struct.
fn location_counts(types: &Types) -> Vec<u32> {
    let mut counts = vec![1_u32; types.len()];
    for ty in types.compounds() {
        counts[ty.index()] = match types.as_array(ty) {
            Some((element, length)) => counts[element.index()].saturating_mul(length),
            None => {
                let each = types.fields(ty).iter().map(|field| counts[field.ty.index()]);
                each.fold(0, u32::saturating_add)
            }
        };
    }
    counts
}

fn overlap(earlier: &Claim<'_>, later: &Claim<'_>) -> Report {
    let start = later.range.start;
    let place = match later.buffer {
        Some(binding) => format!("offset {start} at binding {binding}"),
        None => format!("location {start}"),
    };
    let other = earlier.owner;
    let message = format!("`{}` and `{}` both take {place}", later.owner.name(), other.name());
    let report = later.owner.error(Code::PLACE_CONFLICT, message);
    report.related_in(other.stage(), other.variable.span, "the other one")
}
