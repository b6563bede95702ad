//! Does without row-major matrices, which macOS's drivers get wrong. A row-major matrix has the bytes of
//! its transpose, so the block declares that, and each load turns it back.
//!
//! ```text
//! layout(row_major) uniform B { mat2x3 m; };     =>     uniform B { mat3x2 m; };
//! m[i]                                           =>     transpose(m)[i]
//! ```

use crate::ir::{Builder, Class, Edit, Global, Op, Value};
use crate::lang::{Builtin, Field, Struct, Type};
use crate::passes::{Pass, globals, split_buffer_loads};
use crate::source::{Map, Set};

pub(super) const PASS: Pass = Pass {
    name: "transpose-row-major",
    run: |ir, context| context.workarounds.transpose_row_major && run(ir),
};

/// Starts the name of a struct whose matrices are transposed. Every stage gives it the same name,
/// and no shader can.
const STRUCT_MARK: &str = "gl_Rows";

fn run(ir: &mut Builder<'_>) -> bool {
    let members = |global: &Global| ir.types.fields(ir.types.without_array(ir[global.place].ty));
    let blocks = globals::select(ir, |global| {
        matches!(global.class, Class::Block { .. })
            && members(global).iter().any(|member| has_row_major_matrix(ir, member))
    });
    if blocks.is_empty() {
        return false;
    }

    // What holds a matrix is of another type in the block, so only its parts can be loaded.
    let roots: Set<Value> = blocks.iter().map(|&id| ir.globals[id].place).collect();
    split_buffer_loads::split(ir, None, |ir, place| {
        ir.types.contents(ir[place].ty).has_matrix && roots.contains(&ir.root(place))
    });
    ir.end_pass();

    let mut transposer = Transposer::default();
    for id in blocks {
        transposer.declare_block(ir, ir.globals[id].place);
        ir.globals[id].declaration.row_major = false;
    }
    ir.rewrite(|ir, id| transposer.edit(ir, id));
    true
}

fn has_row_major_matrix(ir: &Builder<'_>, member: &Field) -> bool {
    member.row_major && ir.types.contents(member.ty).has_matrix
}

/// A place in a block whose type has changed.
#[derive(Clone, Copy)]
struct Changed {
    /// Its type in the source.
    was: Type,
    /// Whether it is a row-major member or a part of one, and not a block or an array of blocks.
    is_row_major: bool,
}

#[derive(Default)]
struct Transposer {
    places: Map<Value, Changed>,
    /// What stands for each struct in a row-major member.
    structs: Map<Type, Type>,
}

impl Transposer {
    fn declare_block(&mut self, ir: &mut Builder<'_>, place: Value) {
        let was = ir[place].ty;
        let Some(mut block) = ir.types.as_struct(ir.types.without_array(was)).cloned() else {
            return;
        };
        for member in &mut block.fields {
            if std::mem::take(&mut member.row_major) {
                member.ty = self.transposed(ir, member.ty);
            }
        }
        let block = ir.types.to_mut().add_struct(block);
        ir[place].ty = match ir.types.as_array(was) {
            Some((_, length)) => ir.types.to_mut().array(block, length),
            None => block,
        };
        self.places.insert(place, Changed { was, is_row_major: false });
    }

    /// The same type, with every matrix in it transposed.
    fn transposed(&mut self, ir: &mut Builder<'_>, ty: Type) -> Type {
        if !ir.types.contents(ty).has_matrix {
            return ty;
        }
        if let Some(shape) = ty.shape() {
            return Type::of_shape(shape.transposed());
        }
        if let Some((element, length)) = ir.types.as_array(ty) {
            let element = self.transposed(ir, element);
            return ir.types.to_mut().array(element, length);
        }
        if let Some(&known) = self.structs.get(&ty) {
            return known;
        }
        let Some(Struct { name, span, mut fields }) = ir.types.as_struct(ty).cloned() else {
            return ty;
        };
        for field in &mut fields {
            field.ty = self.transposed(ir, field.ty);
        }
        let name = format!("{STRUCT_MARK}{}", ir.name(name));
        let name = ir.make_name(name);
        let transposed = ir.types.to_mut().add_struct(Struct { name, span, fields });
        self.structs.insert(ty, transposed);
        transposed
    }

    fn edit(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let (whole, index) = match (ir[id].op, ir.arguments(id)) {
            (Op::Load, &[whole]) => (whole, None),
            (Op::Access, &[whole, index]) => (whole, Some(index)),
            _ => return Edit::Keep,
        };
        let value = match (self.places.get(&whole), index) {
            (None, _) if ir[whole].op.is_place() => return Edit::Keep,
            // A column or component, which a value has replaced.
            (None, _) => whole,
            (Some(&changed), Some(index)) if changed.was.is_compound() => {
                self.retype_part(ir, id, changed, index);
                return Edit::Keep;
            }
            (Some(changed), _) => {
                let stored = ir.load(whole);
                ir.emit(Op::Builtin(Builtin::Transpose), changed.was, &[stored])
            }
        };
        Edit::Replace(index.map_or(value, |index| ir.index(value, index)))
    }

    /// `part` is a field or element of the place that `whole` describes.
    fn retype_part(&mut self, ir: &mut Builder<'_>, part: Value, whole: Changed, index: Value) {
        let at = ir.integer(index).unwrap_or(0);
        let was = ir[part].ty;
        let field = ir.types.fields(whole.was).get(at as usize);
        let is_row_major = whole.is_row_major || field.is_some_and(|field| field.row_major);
        let is_block = !whole.is_row_major && field.is_none();
        if is_block || is_row_major && ir.types.contents(was).has_matrix {
            ir[part].ty = ir.types.part(ir[ir.arguments(part)[0]].ty, at);
            self.places.insert(part, Changed { was, is_row_major });
        }
    }
}
