//! `glUniform`: each stage has its own copy of a loose uniform, and a block has one buffer for all.

use std::collections::HashMap;

use ash::prelude::VkResult;
use chamfer::{DataType, Reflection, Stage, Uniform};

use super::super::plan::encode;
use super::super::vulkan::{Buffer, Held, Session, Setup};

/// In the compatibility profile this is a product. With no model-view matrix, it is the projection.
const WHOLE_TRANSFORM: &str = "gl_ModelViewProjectionMatrix";
const PROJECTION: &str = "gl_ProjectionMatrix";

pub struct Uniforms<'a> {
    /// An array is known without its last subscript.
    by_name: HashMap<&'a str, &'a Uniform>,
    default_blocks: Vec<(Stage, Buffer)>,
    blocks: HashMap<&'a str, Buffer>,
}

impl<'a> Uniforms<'a> {
    /// Adds their buffers to `setup`, with the values that GL starts with.
    pub fn new(
        session: &mut Session<'_>,
        reflection: &'a Reflection,
        setup: &mut Setup,
    ) -> VkResult<Self> {
        let mut zeros_at = |binding, size: u32| {
            let buffer = session.buffer(&vec![0; size as usize])?;
            setup.resources.push((binding, Held::UniformBuffer(buffer)));
            VkResult::Ok(buffer)
        };
        let mut default_blocks = Vec::new();
        for block in &reflection.default_blocks {
            default_blocks.push((block.stage, zeros_at(block.binding, block.size)?));
        }
        let mut blocks = HashMap::new();
        for block in &reflection.blocks {
            blocks.insert(&*block.name, zeros_at(block.binding, block.size)?);
        }
        let by_name = reflection.uniforms.iter().map(|uniform| (split(&uniform.name).0, uniform));
        let uniforms = Self { by_name: by_name.collect(), default_blocks, blocks };
        for uniform in &reflection.uniforms {
            uniforms.write(session, uniform, 0, &initial_value(uniform));
        }
        Ok(uniforms)
    }

    /// A name that the program lacks is ignored, as GL's location -1 is.
    pub fn set(&self, session: &mut Session<'_>, name: &str, numbers: &[f64]) {
        let (array, element) = split(name);
        if let Some(uniform) = self.by_name.get(array) {
            self.write(session, uniform, element, numbers);
        }
        if name == WHOLE_TRANSFORM {
            self.set(session, PROJECTION, numbers);
        }
    }

    /// Writes numbers by columns, from the element `first` on.
    fn write(&self, session: &mut Session<'_>, uniform: &Uniform, first: u32, numbers: &[f64]) {
        let ty = uniform.ty;
        if ty.is_sampler() || ty.is_image() || ty.is_counter() {
            return;
        }
        let (columns, rows) = (ty.columns(), ty.rows());
        let scalars = first.saturating_mul(columns * rows)..uniform.size * columns * rows;
        for (buffer, offset) in self.copies(uniform) {
            let memory = session.bytes(buffer);
            for (at, &number) in scalars.clone().zip(numbers) {
                let (element, column, row) = (at / rows / columns, at / rows % columns, at % rows);
                let (line, along) = if uniform.row_major { (row, column) } else { (column, row) };
                let bytes = scalar_bytes(ty, number);
                let start = offset
                    + element * uniform.array_stride
                    + line * uniform.matrix_stride
                    + along * bytes.len() as u32;
                memory[start as usize..][..bytes.len()].copy_from_slice(&bytes);
            }
        }
    }

    /// Each buffer that has it, with its offset there.
    fn copies(&self, uniform: &Uniform) -> Vec<(Buffer, u32)> {
        if let Some(block) = &uniform.block {
            return Vec::from_iter(self.blocks.get(&**block).copied().zip(uniform.offset));
        }
        let copy = |&(stage, buffer)| Some((buffer, uniform.offset_in(stage)?));
        self.default_blocks.iter().filter_map(copy).collect()
    }
}

/// `weights[2]` as `weights` and 2. A name with no subscript at its end stands for element 0.
fn split(name: &str) -> (&str, u32) {
    let subscripted = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    subscripted.and_then(|(array, index)| Some((array, index.parse().ok()?))).unwrap_or((name, 0))
}

/// Its initialiser, if it has one. The matrices of the compatibility profile start as the identity.
fn initial_value(uniform: &Uniform) -> Vec<f64> {
    let size = uniform.ty.columns();
    if size > 1 && uniform.name.starts_with("gl_") {
        let is_diagonal = |at: u32| at / size % size == at % size;
        return (0..uniform.size * size * size).map(|at| f64::from(is_diagonal(at))).collect();
    }
    uniform.initial_value.iter().map(|number| number.as_f64()).collect()
}

fn scalar_bytes(ty: DataType, number: f64) -> Vec<u8> {
    if ty.is_double() { number.to_ne_bytes().into() } else { encode(ty, number).into() }
}
