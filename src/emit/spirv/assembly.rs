//! A module as assembly text, which `spirv-as` turns back into the same words.
//!
//! rspirv prints it, and two kinds of number are then respelled as the assembler wants them.

use rspirv::binary::Disassemble;
use rspirv::dr::Operand;

use crate::source::Map;

pub(crate) fn disassemble(words: &[u32]) -> String {
    let module = rspirv::dr::load_words(words).expect("the emitter writes whole instructions");
    let literals: Map<_, _> = (module.types_global_values.iter())
        .filter_map(|it| match it.operands[..] {
            [Operand::LiteralBit32(bits)] => Some((format!("%{}", it.result_id?), bits)),
            _ => None,
        })
        .collect();
    let respell = |line: &str| {
        let literal = line.split_once(' ').and_then(|(id, _)| literals.get(id));
        match (line.rsplit_once(' '), literal) {
            (Some((start, "inf" | "-inf" | "NaN")), Some(&bits)) => {
                format!("{start} {}\n", non_finite(bits))
            }
            _ if line.starts_with("OpSwitch") => {
                line.split(' ').map(case_label).collect::<Vec<_>>().join(" ") + "\n"
            }
            _ => format!("{line}\n"),
        }
    };
    module.disassemble().lines().map(respell).collect()
}

fn non_finite(bits: u32) -> String {
    let sign = if bits >> 31 == 1 { "-" } else { "" };
    format!("{sign}0x1.{:06x}p+128", (bits & 0x7F_FFFF) << 1)
}

/// Hexadecimal suits a signed selector and an unsigned one alike.
fn case_label(word: &str) -> String {
    match word.parse::<u32>() {
        Ok(bits @ 0x8000_0000..) => format!("{bits:#x}"),
        _ => word.into(),
    }
}
