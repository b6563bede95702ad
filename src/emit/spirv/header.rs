//! What stands before the declarations, and the joining of the sections.

use rspirv::spirv::{
    AddressingModel, Capability, ExecutionMode, ExecutionModel, MAGIC_NUMBER, MemoryModel,
    Op as Opcode,
};

use super::{Emitter, GLSL_STD_450, Limit, Section, Word};
use crate::emit::budget;
use crate::ir::TooLarge;
use crate::lang::{BuiltinVariable, DepthLayout};
use crate::source::Stage;

const VERSION_1_0: u32 = 0x0001_0000;
/// The specification lets a tool that has not registered with Khronos say 0.
const GENERATOR: u32 = 0;
const RESERVED: u32 = 0;
/// Room for all that stands before the names, but for the entry point's list of variables.
const USUAL_HEADER_WORDS: usize = 64;

impl Emitter<'_> {
    pub(super) fn finish(mut self) -> Result<Vec<u32>, TooLarge> {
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
        if self.capabilities.contains(&Capability::MultiView) {
            module.write_text(Opcode::Extension, &[], "SPV_KHR_multiview", &[]);
        }
        module.write_text(Opcode::ExtInstImport, &[GLSL_STD_450], "GLSL.std.450", &[]);
        let memory_model = [AddressingModel::Logical as u32, MemoryModel::GLSL450 as u32];
        module.write(Opcode::MemoryModel, &memory_model);
        self.write_entry_point(module);
    }

    fn write_entry_point(&self, module: &mut Section) {
        let entry = self.function_ids[self.ir.entry.index()];
        let (model, modes) = match self.ir.stage {
            Stage::Vertex => {
                let feedback = (!self.ir.feedback.is_empty()).then_some(ExecutionMode::Xfb);
                (ExecutionModel::Vertex, [feedback, None, None])
            }
            Stage::Fragment => (ExecutionModel::Fragment, self.fragment_modes()),
            _ => todo!(),
        };
        let interface = &self.globals.interface;
        module.write_text(Opcode::EntryPoint, &[model as u32, entry], "main", interface);
        for mode in modes.into_iter().flatten() {
            module.write(Opcode::ExecutionMode, &[entry, mode as u32]);
        }
    }

    fn fragment_modes(&self) -> [Option<ExecutionMode>; 3] {
        let writes_depth = self.ir.builtin_place(BuiltinVariable::FragDepth).is_some();
        let promise = match self.ir.depth_layout {
            DepthLayout::Any => None,
            DepthLayout::Greater => Some(ExecutionMode::DepthGreater),
            DepthLayout::Less => Some(ExecutionMode::DepthLess),
        };
        [
            Some(ExecutionMode::OriginUpperLeft),
            writes_depth.then_some(ExecutionMode::DepthReplacing),
            promise.filter(|_| writes_depth),
        ]
    }
}
