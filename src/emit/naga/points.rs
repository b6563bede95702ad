//! The second vertex entry point, which draws each point as a quad: the instance says which point
//! it is, and the vertex which corner.

use naga::BinaryOperator::{Add, And, Divide, Multiply, ShiftRight, Subtract};
use naga::{AddressSpace, BuiltIn, Expression, GlobalVariable, Handle, MathFunction};

use super::types::Member;
use super::{Emitter, Expr};
use crate::interface::{Binding, Parameter, Points};
use crate::ir::Class;
use crate::lang::{BuiltinVariable, Scalar, Swizzle, Type};

/// The members of the buffer that [`Points`] describes.
const MEMBERS: [(&str, Type); 2] = [("viewport", Type::VEC2), ("instance", Type::INT)];
// Their positions.
const VIEWPORT: u32 = 0;
const INSTANCE: u32 = 1;

/// What that entry point knows before it calls `main`.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    /// `gl_PointCoord` as Vulkan has it: it grows with the column and with the row.
    corner: Expr,
    buffer: Expr,
}

impl Emitter<'_> {
    pub(super) fn open_quad(&mut self) -> Quad {
        let buffer = self.declare_points_buffer();
        let buffer = self.add(Expression::GlobalVariable(buffer));

        // The corners 0 1 2 3 2 1 are two triangles, and the first four are the same as a strip.
        let vertex = self.take_builtin("vertex", BuiltIn::VertexIndex);
        let count = self.uint(Points::VERTEX_COUNT);
        let from_end = self.apply(count, Subtract, vertex);
        let number = self.math(MathFunction::Min, &[vertex, from_end]);
        let one = self.uint(1);
        // The number's low bit is the column, and its high bit the row.
        let right = self.apply(number, And, one);
        let mut down = self.apply(number, ShiftRight, one);
        // Either way up the corners go counter-clockwise for GL, in which a point faces the front.
        if self.setup.flip_y {
            down = self.apply(one, Subtract, down);
        }
        let corner = self.compose(Type::UINT.resized(2), vec![right, down]);
        Quad { corner: self.convert(corner, Scalar::FLOAT), buffer }
    }

    fn declare_points_buffer(&mut self) -> Handle<GlobalVariable> {
        let members = MEMBERS.map(|(name, ty)| Member::new(Some(name.into()), self.ty(ty)));
        let ty = self.structure(Some("Points".into()), members.into());
        self.declare(Some("points".into()), ty, AddressSpace::Uniform, Some(Binding::POINTS))
    }

    /// The value of a built-in input that is not what it would be in the first entry point.
    pub(super) fn quad_input(&mut self, quad: Quad, input: BuiltinVariable) -> Option<Expr> {
        match input {
            BuiltinVariable::PointCoord => Some(quad.corner),
            BuiltinVariable::VertexId => {
                let point = self.take_builtin("point", BuiltIn::InstanceIndex);
                Some(self.convert(point, Scalar::INT))
            }
            BuiltinVariable::InstanceId => {
                let instance = self.part(quad.buffer, INSTANCE);
                let instance = self.load(instance);
                // The shader's code subtracts the base instance, as it does for a real instance.
                let base = self.load_global(Class::PushConstant(Parameter::BaseInstance));
                Some(base.map_or(instance, |base| self.apply(instance, Add, base)))
            }
            _ => None,
        }
    }

    /// From a point's centre to the corner. All four keep its depth, so the near and far planes
    /// clip the point as a whole.
    pub(super) fn move_to_corner(&mut self, quad: Quad, centre: Expr) -> Expr {
        let mut size = self.floats([1.0]);
        if let Some(written) = self.builtin_place(BuiltinVariable::PointSize) {
            let written = self.load(written);
            size = self.math(MathFunction::Max, &[written, size]);
        }
        // Row 0 is where the clip space has y = 1.
        let first_corner = self.floats([-1.0, 1.0]);
        let across = self.floats([2.0, -2.0]);
        let direction = self.advance(first_corner, across, quad.corner);
        let viewport = self.part(quad.buffer, VIEWPORT);
        let viewport = self.load(viewport);
        // The clip space is 2 wide, so half of the size in pixels is `size / viewport` there.
        let pixels = self.apply(direction, Multiply, size);
        let step = self.apply(pixels, Divide, viewport);

        let xy = self.swizzle(centre, Swizzle::new(0..2));
        let depth = self.part(centre, 2);
        let w = self.part(centre, 3);
        // The position is yet to be divided by `w`.
        let moved = self.advance(xy, step, w);
        self.compose(Type::VEC4, vec![moved, depth, w])
    }
}
