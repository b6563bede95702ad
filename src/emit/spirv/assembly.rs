//! A module as assembly text.

use rspirv::binary::Disassemble;

pub(crate) fn disassemble(words: &[u32]) -> String {
    let module = rspirv::dr::load_words(words).expect("the emitter writes whole instructions");
    module.disassemble() + "\n"
}
