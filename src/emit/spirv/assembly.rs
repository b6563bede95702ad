//! A module as assembly text, which `spirv-as` turns back into the same words.
//!
//! rspirv reads and prints one instruction at a time, so the module is never held in its form.
//! What depends on another instruction, such as a constant on its type, is spelled here.

use std::fmt::{self, Write};

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::spirv::{GlslStd450Op, Op as Opcode};

use super::Word;
use super::types::SIGNED;
use crate::emit::budget::Text;
use crate::emit::decimal;
use crate::ir::TooLarge;
use crate::lang::ScalarKind;
use crate::source::Map;

pub(crate) fn disassemble(words: &[u32]) -> Result<String, TooLarge> {
    Text::of(|text| {
        parse_words(words, &mut Printer { text, scalars: Map::default() }).map_err(|_| fmt::Error)
    })
}

struct Printer<'a> {
    text: &'a mut Text,
    /// By id: the types whose constants are not written as unsigned numbers.
    scalars: Map<Word, ScalarKind>,
}

impl Printer<'_> {
    fn line(&mut self, line: &str) -> ParseAction {
        writeln!(self.text, "{line}").map_or(ParseAction::Stop, |()| ParseAction::Continue)
    }

    fn operand(&self, instruction: &Instruction, operand: &Operand) -> String {
        let scalar = instruction.result_type.and_then(|ty| self.scalars.get(&ty));
        match (instruction.class.opcode, operand, scalar) {
            (Opcode::Constant, &Operand::LiteralBit32(bits), Some(ScalarKind::Float)) => {
                float(bits)
            }
            (Opcode::Constant, &Operand::LiteralBit64(bits), _) => double(bits),
            (Opcode::Constant, &Operand::LiteralBit32(bits), Some(ScalarKind::Int)) => {
                (bits as i32).to_string()
            }
            // Hexadecimal suits a signed selector and an unsigned one alike.
            (Opcode::Switch, &Operand::LiteralBit32(bits), _) if (bits as i32) < 0 => {
                format!("{bits:#x}")
            }
            (_, &Operand::LiteralExtInstInteger(number), _) => GlslStd450Op::from_u32(number)
                .map_or_else(|| number.to_string(), |name| format!("{name:?}")),
            _ => operand.disassemble(),
        }
    }
}

impl Consumer for Printer<'_> {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        self.line(&header.disassemble())
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        let scalar = match (instruction.class.opcode, &instruction.operands[..]) {
            (Opcode::TypeFloat, _) => Some(ScalarKind::Float),
            (Opcode::TypeInt, [_width, Operand::LiteralBit32(SIGNED)]) => Some(ScalarKind::Int),
            _ => None,
        };
        if let (Some(id), Some(scalar)) = (instruction.result_id, scalar) {
            self.scalars.insert(id, scalar);
        }

        let mut tokens = Vec::from_iter(instruction.result_id.map(|id| format!("%{id} =")));
        tokens.push(format!("Op{}", instruction.class.opname));
        tokens.extend(instruction.result_type.map(|ty| format!("%{ty}")));
        let operands = instruction.operands.iter();
        tokens.extend(operands.map(|operand| self.operand(&instruction, operand)));
        self.line(&tokens.join(" "))
    }
}

fn float(bits: u32) -> String {
    const FRACTION: u32 = 0x7F_FFFF;
    let value = f32::from_bits(bits);
    if value.is_finite() {
        let mut digits = String::new();
        decimal::write(&mut digits, value);
        return digits;
    }
    // An infinity or a NaN is a hexadecimal float with an exponent one past the largest. The shift
    // makes six whole digits of the fraction's 23 bits.
    let sign = if value.is_sign_negative() { "-" } else { "" };
    format!("{sign}0x1.{:06x}p+128", (bits & FRACTION) << 1)
}

fn double(bits: u64) -> String {
    const FRACTION: u64 = (1 << (f64::MANTISSA_DIGITS - 1)) - 1;
    let value = f64::from_bits(bits);
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if value.is_subnormal() {
        // Some readers of decimal digits take these for an underflow.
        format!("{sign}0x0.{:013x}p-1022", bits & FRACTION)
    } else if value.is_finite() {
        ryu::Buffer::new().format_finite(value).into()
    } else {
        format!("{sign}0x1.{:013x}p+1024", bits & FRACTION)
    }
}
