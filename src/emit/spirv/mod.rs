pub(crate) fn emit(_: &crate::ir::Module) -> Result<Vec<u32>, crate::ir::TooLarge> {
    todo!()
}
pub(crate) fn disassemble(_: &[u32]) -> String {
    todo!()
}
