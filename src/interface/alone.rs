//! What an engine asks of one shader, when it leaves linking to a GL driver.

use std::collections::BTreeSet;

use super::packing::{Piece, pack};
use super::{Checked, Declared};
use crate::diagnostic::{Code, Report};
use crate::lang::{Contents, Scalar, Shape, Type};
use crate::source::Stage;
use crate::tree::Storage;

impl Checked {
    /// The names of the interface's variables, and of the blocks, structs and fields in them.
    pub fn interface_names(&self) -> BTreeSet<&str> {
        let (types, mut names) = (&self.tree.types, Vec::new());
        let mut is_reached = vec![false; types.len()];
        for storage in [Storage::Input, Storage::Output, Storage::Uniform, Storage::Block] {
            for Declared { variable, .. } in self.declared(storage) {
                names.push(variable.name);
                is_reached[types.without_array(variable.ty).index()] = true;
            }
        }
        // A type comes after its parts.
        for ty in types.compounds().collect::<Vec<_>>().into_iter().rev() {
            let Some(definition) = types.as_struct(ty).filter(|_| is_reached[ty.index()]) else {
                continue;
            };
            names.push(definition.name);
            for field in &definition.fields {
                names.push(field.name);
                is_reached[types.without_array(field.ty).index()] = true;
            }
        }
        names.into_iter().map(|it| &self.tree.names[it]).filter(|it| !it.is_empty()).collect()
    }

    /// The uniforms outside blocks, and the built-in ones that the shader names.
    pub fn uniform_names(&self) -> impl Iterator<Item = &str> {
        self.declared(Storage::Uniform).chain(self.builtins(Storage::Uniform)).map(Declared::name)
    }

    /// The rows that the active varyings take with no packing, built-in ones among them.
    pub fn unpacked_varying_rows(&self) -> u32 {
        let storage =
            if self.tree.stage == Stage::Vertex { Storage::Output } else { Storage::Input };
        let rows = |it: Declared<'_>| {
            let element = self.tree.types.without_array(it.variable.ty);
            let each =
                if element.is_matrix() { element.rows() } else { u8::from(!element.is_compound()) };
            it.array_length().unwrap_or(1).saturating_mul(each.into())
        };
        let active =
            self.declared(storage).chain(self.builtins(storage)).filter(|it| it.is_active());
        active.map(rows).fold(0, u32::saturating_add)
    }

    /// Whether the uniforms that the code names fit, by the packing algorithm of the specification.
    pub fn check_uniform_packing(&self) -> Result<(), Report> {
        let rows = match self.tree.stage {
            Stage::Vertex => self.limits.max_vertex_uniform_vectors,
            Stage::Fragment => self.limits.max_fragment_uniform_vectors,
        };
        let used = self
            .declared(Storage::Uniform)
            .chain(self.builtins(Storage::Uniform))
            .filter(|it| it.variable.used);
        let fits = self.fit(used.clone().map(|it| it.variable.ty), rows);
        match used.max_by_key(|it| it.vectors()).filter(|_| !fits) {
            Some(largest) => Err(largest
                .error(Code::RESOURCE_LIMIT, format!("too many uniforms for {rows} vectors"))),
            None => Ok(()),
        }
    }

    /// Whether variables of these types can be packed into so many vectors.
    pub fn fit(&self, types: impl Iterator<Item = Type> + Clone, rows: u32) -> bool {
        let total = |count: fn(Contents) -> u32| {
            let each = types.clone().map(|ty| self.tree.types.contents(ty));
            each.map(|it| u64::from(count(it)) + u64::from(it.samplers)).sum::<u64>()
        };
        total(|it| it.vectors) <= rows.into()
            || total(|it| it.scalars) <= u64::from(rows) * 4 && {
                let mut pieces = Vec::new();
                types.clone().for_each(|ty| self.add_pieces(ty, &mut pieces));
                pieces.sort_by_key(|piece| piece.order());
                pack(pieces.into_iter(), rows).is_ok()
            }
    }

    fn add_pieces(&self, ty: Type, pieces: &mut Vec<Piece>) {
        const SAMPLER: Shape = Shape { scalar: Scalar::INT, columns: 1, rows: 1 };
        let (element, count) = self.tree.types.as_array(ty).unwrap_or((ty, 1));
        if !element.is_compound() {
            return pieces.push(Piece { shape: element.shape().unwrap_or(SAMPLER), count });
        }
        let fields = (0..count).flat_map(|_| self.tree.types.fields(element));
        fields.for_each(|field| self.add_pieces(field.ty, pieces));
    }
}
