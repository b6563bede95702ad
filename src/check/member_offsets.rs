//! Where the members of a uniform or storage block lie (GLSL 4.60, section 4.4.5).

use super::block::BlockKind;
use super::layout::Setting;
use super::layout_words::Part;
use super::{Checker, Members, Qualifiers};
use crate::diagnostic::Code;
use crate::lang::{Feature, Length, MemoryLayout, Packing};
use crate::tree::Storage;

impl Checker<'_> {
    /// Settles each member's length and memory qualifiers, and any `offset` and `align`.
    pub(super) fn lay_out_members(
        &mut self,
        qualifiers: &Qualifiers,
        kind: BlockKind,
        members: &mut Members,
    ) {
        let count = members.fields.len();
        for (at, field) in members.fields.iter_mut().enumerate() {
            field.memory |= qualifiers.memory;
            if !self.is_unsized(field.ty) {
                continue;
            }
            if kind.storage == Storage::Buffer && at + 1 == count {
                let element = self.tree.types.part(field.ty, 0);
                field.ty = self.tree.types.array_of(element, Length::Runtime);
            } else if !self.has(Feature::ImplicitSizes) {
                field.ty = self.require_sizes(field.ty, 0, field.span);
                members.is_incomplete = true;
            }
        }
        let placing = Part::OFFSET | Part::ALIGN;
        let states = |stated: &Qualifiers| self.setting(stated.layout, placing);
        let first = members.qualifiers.iter().chain([qualifiers]).find_map(states);
        let Some(Setting { span, .. }) = first else {
            return;
        };
        if !matches!(kind.packing, Packing::Std140 | Packing::Std430) {
            let message = "`offset` and `align` are for a block that is `std140` or `std430`";
            self.error(Code::LAYOUT, span, message);
        } else if self.require(Feature::EnhancedLayouts, span, "offsets for a block's members")
            && self.afford_search(self.tree.types.len(), span)
        {
            self.place_members(qualifiers, kind.packing, members);
        }
    }

    fn place_members(&mut self, qualifiers: &Qualifiers, packing: Packing, members: &mut Members) {
        let sizes = MemoryLayout::of(&self.tree.types, packing);
        let mut faults = Vec::new();
        let mut end = 0;
        let before_last = members.fields.iter().rev().skip(1);
        for open in before_last.filter(|field| self.is_unsized(field.ty)) {
            faults.push((
                open.span,
                "with `offset` or `align` in its block, this needs a size".into(),
            ));
        }
        for (field, own) in members.fields.iter_mut().zip(&members.qualifiers) {
            let natural = sizes.alignment(field.ty, field.row_major);
            let mut start = end;
            if let Some(Setting { number, span, .. }) = self.setting(own.layout, Part::OFFSET) {
                if number < end {
                    faults.push((span, format!("the members before this end at byte {end}")));
                } else if !number.is_multiple_of(natural) {
                    faults.push((span, format!("this `offset` must be a multiple of {natural}")));
                }
                start = number;
            }
            let mut alignment = natural;
            for layout in [qualifiers.layout, own.layout] {
                match self.setting(layout, Part::ALIGN) {
                    Some(align) if align.number.is_power_of_two() => {
                        alignment = align.number.max(natural);
                    }
                    Some(align) => faults.push((align.span, "`align` is a power of two".into())),
                    None => {}
                }
            }
            start = start.checked_next_multiple_of(alignment).unwrap_or(u32::MAX);
            field.offset = Some(start);
            end = start.saturating_add(sizes.size(field.ty, field.row_major));
        }
        for (span, message) in faults {
            self.error(Code::LAYOUT, span, message);
        }
    }
}
