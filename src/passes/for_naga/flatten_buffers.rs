//! Reads each uniform buffer as an array of `uvec4`. WGSL lays out `bool`, two-row and row-major
//! matrices and arrays of scalars otherwise than std140, or not at all; this way the bytes stay.
//!
//! ```text
//! uniform Lights { float power; vec2 at[4]; };        uniform uvec4 Lights[5];
//! at[i]                                          =>   uintBitsToFloat(Lights[1 + i].xy)
//! ```
//!
//! It runs when only scalars, vectors and matrices are loaded from buffers.

use crate::interface::Layout;
use crate::ir::{Builder, Class, Edit, Global, Op, Table, Value};
use crate::lang::{BinaryOp, Builtin, Precision, Scalar, Std140, Swizzle, Type};
use crate::source::{Map, Name};

const ROW_BYTES: u32 = 16;

/// Where in a buffer a place lies.
#[derive(Clone, Copy)]
struct Address {
    /// The buffer's name and bytes, and its binding.
    buffer: (Name, u32),
    binding: u32,
    offset: u32,
    /// How many more rows on it is, by computed subscripts.
    rows: Option<Value>,
    row_major: bool,
}

struct Flattener<'a> {
    std140: Std140<'a>,
    addresses: Table<Option<Address>>,
    buffers: Map<u32, Value>,
    /// Kept apart, since a walk over all fields for each access would be quadratic.
    offsets: Map<(Type, bool), Vec<u32>>,
}

pub(super) fn run(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let types = ir.types.clone();
    let (std140, addresses) = (Std140::new(&types), Table::new(ir));
    let mut it = Flattener { std140, addresses, buffers: Map::default(), offsets: Map::default() };
    let (own_name, mut found) = (ir.make_name("uniforms".into()), false);
    for id in std::mem::take(&mut ir.declared) {
        let Global { place, class, .. } = ir.globals[id];
        let ty = types.without_array(ir[place].ty);
        let (buffer, binding, offset) = match (class, types.as_struct(ty)) {
            (Class::Block { binding }, Some(block)) => {
                ((block.name, it.std140.size(ty, false)), binding, 0)
            }
            (Class::Uniform { offset, .. }, _) if ty.as_sampler().is_none() => {
                ((own_name, layout.uniform_bytes), ir.source.stage as u32, offset)
            }
            _ => {
                ir.declared.push(id);
                continue;
            }
        };
        it.addresses[place] =
            Some(Address { buffer, binding, offset, rows: None, row_major: false });
        found = true;
    }
    if found {
        ir.rewrite(|ir, id| it.instruction(ir, id));
    }
    found
}

impl Flattener<'_> {
    fn instruction(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let (Op::Access | Op::Load, Some(&whole)) = (ir[id].op, ir.arguments(id).first()) else {
            return Edit::Keep;
        };
        let (address, ty) = (self.addresses[whole], ir[whole].ty);
        match (ir[id].op, address) {
            (_, None) if ir[whole].op.is_place() => Edit::Keep,
            (Op::Load, None) => Edit::Replace(whole),
            (Op::Load, Some(address)) => Edit::Replace(self.load(ir, address, ty)),
            (_, Some(address)) if ty.is_compound() => {
                self.addresses[id] = Some(self.part(ir, address, whole, ir.arguments(id)[1]));
                Edit::Remove
            }
            // A column or component is taken from the loaded value.
            _ => {
                let value = address.map_or(whole, |address| self.load(ir, address, ty));
                Edit::Replace(ir.index(value, ir.arguments(id)[1]))
            }
        }
    }

    fn part(
        &mut self,
        ir: &mut Builder<'_>,
        mut address: Address,
        whole: Value,
        index: Value,
    ) -> Address {
        let (ty, known) = (ir[whole].ty, ir.scalar(index));
        let is_block = matches!(ir[whole].op, Op::Global(it) if matches!(ir.globals[it].class, Class::Block { .. }));
        let Some((element, _)) = ir.types.as_array(ty) else {
            let (at, key) = (known.unwrap_or(0) as usize, (ty, address.row_major));
            let offsets = || self.std140.fields(ty, key.1).map(|bytes| bytes.start).collect();
            address.offset =
                address.offset.saturating_add(self.offsets.entry(key).or_insert_with(offsets)[at]);
            address.row_major |= ir.types.fields(ty)[at].row_major;
            return address;
        };
        let stride = self.std140.stride(element, address.row_major);
        match known {
            Some(at) if is_block => address.binding = address.binding.saturating_add(at),
            Some(at) => address.offset = address.offset.saturating_add(at.saturating_mul(stride)),
            None => {
                let (mut rows, each) = (
                    ir.at(Some(Precision::High)).convert(index, Scalar::Int),
                    ir.int(stride / ROW_BYTES),
                );
                if stride > ROW_BYTES {
                    rows = ir.binary(BinaryOp::Multiply, rows, each);
                }
                address.rows =
                    Some(address.rows.map_or(rows, |outer| ir.binary(BinaryOp::Add, outer, rows)));
            }
        }
        address
    }

    fn load(&mut self, ir: &mut Builder<'_>, address: Address, ty: Type) -> Value {
        let Some(shape) = ty.shape().filter(|it| it.columns > 1) else {
            return self.vector(ir, address, ty);
        };
        let stored = if address.row_major { Type::matrix(shape.rows, shape.columns) } else { ty };
        let (count, column) = (ir.types.part_count(stored), ir.types.part(stored, 0));
        let at =
            |at: u32| Address { offset: address.offset.saturating_add(at * ROW_BYTES), ..address };
        let columns: Vec<_> = (0..count).map(|it| self.vector(ir, at(it), column)).collect();
        let matrix = ir.emit(Op::Construct, stored, &columns);
        if address.row_major {
            ir.emit(Op::Builtin(Builtin::Transpose), ty, &[matrix])
        } else {
            matrix
        }
    }

    fn vector(&mut self, ir: &mut Builder<'_>, address: Address, ty: Type) -> Value {
        let Address { buffer: (name, bytes), binding, offset, rows, .. } = address;
        let buffer = *self.buffers.entry(binding).or_insert_with(|| {
            let ty =
                ir.types.to_mut().array(Type::vector(Scalar::Uint, 4), bytes.div_ceil(ROW_BYTES));
            ir.add_global(name, ty, Some(Precision::High), Class::Block { binding })
        });
        let first = ir.at(Some(Precision::High)).int(offset / ROW_BYTES);
        let row = rows.map_or(first, |rows| ir.binary(BinaryOp::Add, rows, first));
        let row = ir.index(buffer, row);
        let (row, start) = (ir.load(row), (offset % ROW_BYTES / 4) as u8);
        let bits = ir.swizzle(row, Swizzle::new((start..start + ty.rows()).map(|it| it.min(3))));
        match ty.scalar() {
            Some(Scalar::Float) => ir.emit(Op::Builtin(Builtin::UintBitsToFloat), ty, &[bits]),
            scalar => ir.convert(bits, scalar.unwrap_or(Scalar::Uint)),
        }
    }
}
