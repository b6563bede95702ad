//! A module as assembly text, which `spirv-as` turns back into the same words.

use std::fmt::Write;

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
    let mut text = String::new();
    for line in module.disassemble().lines() {
        let literal = line.split_once(' ').and_then(|(id, _)| literals.get(id));
        // rspirv prints these as Rust does. The assembler wants them as hexadecimal floats.
        let _ = match (line.rsplit_once(' '), literal) {
            (Some((start, "inf" | "-inf" | "NaN")), Some(&bits)) => {
                let sign = if bits >> 31 == 1 { "-" } else { "" };
                writeln!(text, "{start} {sign}0x1.{:06x}p+128", (bits & 0x7F_FFFF) << 1)
            }
            _ => writeln!(text, "{line}"),
        };
    }
    text
}
