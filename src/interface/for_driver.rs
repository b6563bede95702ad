//! What an engine asks of one shader, when it leaves linking to a GL driver.

use super::allowance::Allowance;
use super::packing::{Piece, pack};
use super::{COMPONENTS, Checked, Declared};
use crate::diagnostic::{Code, Report};
use crate::lang::{Scalar, Shape, Type};
use crate::tree::Storage;

/// The packing algorithm has no rule for a sampler, so it gets the room of one number.
const SAMPLER_SHAPE: Shape = Shape { scalar: Scalar::INT, columns: 1, rows: 1 };

impl Checked {
    /// The names of the interface's variables, and of the blocks, structs and fields in them.
    /// Some may come more than once.
    pub fn interface_names(&self) -> Vec<&str> {
        let types = &self.tree.types;
        let mut names = Vec::new();
        let mut is_reached = vec![false; types.len()];
        names.extend(
            self.tree.port_blocks.iter().flat_map(|(_, block)| [block.name, block.instance]),
        );
        for storage in
            [Storage::Input, Storage::Output, Storage::Uniform, Storage::Block, Storage::Buffer]
        {
            for Declared { variable, .. } in self.declared(storage) {
                // A fragment shader's `gl_Color` is called after the output that feeds it.
                let decorations = self.tree.decorations_of(variable);
                let alias = decorations.interface_name.filter(|_| decorations.is_fixed_function);
                names.push(alias.unwrap_or(variable.name));
                is_reached[types.without_array(variable.ty).index()] = true;
            }
        }
        // A type comes after its parts, so going backwards reaches a struct before those in it.
        for ty in types.compounds().rev() {
            if is_reached[ty.index()]
                && let Some(definition) = types.as_struct(ty)
            {
                names.push(definition.name);
                for field in &definition.fields {
                    names.push(field.name);
                    is_reached[types.without_array(field.ty).index()] = true;
                }
            }
        }
        let spellings = names.into_iter().map(|name| &self.tree.names[name]);
        spellings.filter(|spelling| !spelling.is_empty()).collect()
    }

    /// The uniforms outside blocks, and the built-in ones that the shader names.
    pub fn uniform_names(&self) -> impl Iterator<Item = &str> {
        self.declared_or_builtin(Storage::Uniform).map(Declared::name)
    }

    /// The rows that the active varyings take with no packing, built-in ones among them. It is
    /// mozangle's count, in which a matrix takes one for each of its own rows, and a struct none.
    pub fn unpacked_varying_rows(&self) -> u32 {
        let varyings = self.declared_or_builtin(self.tree.varying_storage());
        let mut total = 0_u32;
        for varying in varyings.filter(|varying| varying.is_active()) {
            let element = self.tree.types.without_array(varying.variable.ty);
            let rows_each = match element.shape() {
                Some(shape) if shape.columns > 1 => shape.rows,
                Some(_) => 1,
                None => 0,
            };
            total = total.saturating_add(varying.elements().saturating_mul(rows_each.into()));
        }
        total
    }

    /// Checks that the uniforms which any code names can be packed in the stage's vectors.
    pub fn check_uniform_packing(&self) -> Result<(), Report> {
        let rows = Allowance::of_stage(self.stage(), &self.limits).uniform_vectors;
        let uniforms = self.declared_or_builtin(Storage::Uniform);
        let used = uniforms.filter(|uniform| uniform.variable.used);
        if !self.fit(used.clone().map(|uniform| uniform.variable.ty), rows)
            && let Some(largest) = used.max_by_key(|uniform| uniform.locations())
        {
            let message = format!("too many uniforms for {rows} vectors");
            return Err(largest.error(Code::RESOURCE_LIMIT, message));
        }
        Ok(())
    }

    /// Checks that the shader declares no more than so many uniform blocks, used or not.
    pub fn check_block_count(&self, most: u32) -> Result<(), Report> {
        let mut count = 0_u32;
        for block in self.declared(Storage::Block) {
            count = count.saturating_add(block.elements());
            if count > most {
                let message = format!("this stage can have at most {most} uniform blocks");
                return Err(block.error(Code::RESOURCE_LIMIT, message));
            }
        }
        Ok(())
    }

    /// Whether variables of these types can be packed in so many rows.
    pub fn fit(&self, types: impl Iterator<Item = Type> + Clone, rows: u32) -> bool {
        let mut vectors = 0;
        let mut scalars = 0;
        for ty in types.clone() {
            let contents = self.tree.types.contents(ty);
            vectors += u64::from(contents.vectors) + u64::from(contents.opaques);
            scalars += u64::from(contents.scalars) + u64::from(contents.opaques);
        }
        if vectors <= rows.into() {
            return true;
        }
        // This also bounds the number of pieces.
        if scalars > u64::from(rows) * u64::from(COMPONENTS) {
            return false;
        }
        let mut pieces = Vec::new();
        for ty in types {
            self.add_pieces(ty, &mut pieces);
        }
        pieces.sort_by_key(|piece| piece.order());
        pack(pieces.into_iter(), rows).is_ok()
    }

    /// A struct is packed field by field, and an array of structs element by element.
    fn add_pieces(&self, ty: Type, pieces: &mut Vec<Piece>) {
        let (element, count) = self.tree.types.as_array(ty).unwrap_or((ty, 1));
        if !element.is_compound() {
            pieces.push(Piece { shape: element.shape().unwrap_or(SAMPLER_SHAPE), count });
            return;
        }
        for _ in 0..count {
            for field in self.tree.types.fields(element) {
                self.add_pieces(field.ty, pieces);
            }
        }
    }
}
