//! What stands before the declarations, and the joining of the sections.

use rspirv::spirv::{AddressingModel, Capability, MAGIC_NUMBER, MemoryModel, Op as Opcode};

use super::{Emitter, GLSL_STD_450, Limit, Section, Word, modes};
use crate::emit::{Refusal, budget};

const VERSION_1_0: u32 = 0x0001_0000;
/// The specification lets a tool that has not registered with Khronos say 0.
const GENERATOR: u32 = 0;
const RESERVED: u32 = 0;
/// Room for all that stands before the names, but for the entry point's list of variables.
const USUAL_HEADER_WORDS: usize = 64;

/// The capabilities that SPIR-V 1.0 has only by an extension.
const EXTENSIONS: [(Capability, &str); 2] = [
    (Capability::MultiView, "SPV_KHR_multiview"),
    (Capability::SubgroupVoteKHR, "SPV_KHR_subgroup_vote"),
];

impl Emitter<'_> {
    pub(super) fn finish(mut self) -> Result<Vec<u32>, Refusal> {
        self.require(modes::model(self.ir.stage).1);
        if self.has_streams {
            self.require(Capability::GeometryStreams);
        }
        let body = [&self.names, &self.decorations, &self.declarations, &self.functions];
        let size = body.iter().map(|section| section.words.len()).sum::<usize>();
        budget::check(size * size_of::<Word>())?;
        let mut module =
            Section::with_capacity(size + self.globals.interface.len() + USUAL_HEADER_WORDS);
        module.words.extend([MAGIC_NUMBER, VERSION_1_0, GENERATOR, self.next_id, RESERVED]);
        self.write_header(&mut module);
        module.append(&mut self.names);
        module.append(&mut self.decorations);
        module.append(&mut self.declarations);
        module.append(&mut self.functions);

        self.check_limit(Limit::IDS, self.next_id as usize);
        self.check_limit(Limit::WORDS, module.longest_instruction);
        self.refusal.map_or(Ok(module.words), Err)
    }

    fn write_header(&self, module: &mut Section) {
        for &capability in &self.capabilities {
            module.write(Opcode::Capability, &[capability as u32]);
        }
        for (capability, extension) in EXTENSIONS {
            if self.capabilities.contains(&capability) {
                module.write_text(Opcode::Extension, &[], extension, &[]);
            }
        }
        module.write_text(Opcode::ExtInstImport, &[GLSL_STD_450], "GLSL.std.450", &[]);
        let memory_model = [AddressingModel::Logical as u32, MemoryModel::GLSL450 as u32];
        module.write(Opcode::MemoryModel, &memory_model);
        self.write_entry_point(module);
    }

    fn write_entry_point(&self, module: &mut Section) {
        let entry = self.function_ids[self.ir.entry.index()];
        let (model, _) = modes::model(self.ir.stage);
        let interface = &self.globals.interface;
        module.write_text(Opcode::EntryPoint, &[model as u32, entry], "main", interface);
        modes::write(self.ir, entry, module);
    }
}
