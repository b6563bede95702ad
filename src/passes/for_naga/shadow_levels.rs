//! Spells out the shadow reads that choose a mip level. These targets compare only at level 0, or
//! at the level that the coordinate's own derivatives choose.
//!
//! ```text
//! texture(s, p, bias)       =>   levels(s) == 1 ? texture(s, p) : in_turns(s, p, dFdx(p) * exp2(bias), ...)
//! textureLod(s, p, lod)     =>   levels(s) == 1 ? textureLod(s, p, 0) : in_turns(s, p, exp2(lod) / size, ...)
//!                       or  =>   level == 0 ? textureLod(s, p, 0) : compare(texelFetch(s, ..., level), p.z)
//! ```
//!
//! `in_turns` is a read with gradients and, as its last argument, the pixel's position. The back
//! end has the four pixels of a quad make it for each other, so it obeys all of the sampler's
//! state. Where the four may not all run, the nearest texel is fetched and compared instead.

use super::builtin_varyings::fragment_position;
use super::expand_operations::plain_read;
use crate::ir::{Builder, CallEffects, Edit, Jump, Module, Op, Table, Value};
use crate::lang::BinaryOp::{self, Add, Divide, Equal, Multiply, Subtract};
use crate::lang::{
    Bits, Builtin, Dimension, Effects, Image, Level, Precision, Scalar, Swizzle, Texture, Type,
};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "shadow-levels", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.instructions.ids().any(|id| ir.chooses_shadow_level(id)) {
        return false;
    }
    // Projection goes first, so that the rest has one form of coordinate to deal with.
    ir.rewrite(|ir, id| match ir[id].op {
        Op::Builtin(Builtin::Texture(how)) if how.projective && ir.chooses_shadow_level(id) => {
            Edit::Replace(plain_read(ir, id, how))
        }
        _ => Edit::Keep,
    });
    ir.end_pass();
    let has_quad = run_by_whole_quads(ir);
    let position = ir.stage.facts().follows_rasterizer.then(|| fragment_position(ir));
    ir.rewrite(|ir, id| {
        let Some(read) = Read::of(ir, id) else { return Edit::Keep };
        // A bias needs the quad in GL too, and no texel of a cube can be fetched.
        let takes_turns = has_quad[id]
            || read.how.level == Level::Implicit
            || read.image.dimension == Dimension::Cube;
        ir.at(Some(Precision::High));
        Edit::Replace(match position.filter(|_| takes_turns) {
            Some(position) => read.in_turns(ir, position),
            None => read.by_fetch(ir),
        })
    })
}

impl Module<'_> {
    /// Whether it reads a shadow sampler with a bias, or with a level or gradients that are not 0.
    pub(crate) fn chooses_shadow_level(&self, id: Value) -> bool {
        let Op::Builtin(Builtin::Texture(how)) = self[id].op else { return false };
        let arguments = self.arguments(id);
        let is_zero = |&value: &Value| {
            self.scalars(value)
                .is_some_and(|scalars| scalars.iter().all(|&bits| bits == Bits::ZERO))
        };
        // What follows a cube array's coordinate is the depth, and no bias.
        let has_choice =
            |sampler: Image| !(sampler.dimension == Dimension::Cube && sampler.arrayed);
        self[arguments[0]]
            .ty
            .as_image()
            .is_some_and(|sampler| sampler.is_shadow() && has_choice(sampler))
            && match how.level {
                // A bias comes after the sampler, the coordinate and any offset.
                Level::Implicit => arguments.len() > 2 + usize::from(how.offset),
                Level::Explicit => !is_zero(&arguments[2]),
                Level::Gradient => !arguments[2..4].iter().all(is_zero),
                Level::Fetch => false,
            }
    }
}

/// The instructions that every pixel of a quad surely runs: those outside all branches and loops,
/// and before any way out.
fn run_by_whole_quads(ir: &Module<'_>) -> Table<bool> {
    let mut has_quad = Table::new(ir);
    let calls = CallEffects::of(ir);
    let may_discard = |id| calls.side_effects(ir, id).contains(Effects::DISCARDS);
    // By function: whether some call of it may be made by only a part of a quad.
    let mut is_called_apart = vec![false; ir.functions.len()];
    // Callers come first.
    for &function in ir.call_order.iter().rev() {
        let body = ir.functions[function].body;
        let mut is_together = !is_called_apart[function.index()];
        let mut outermost = ir.code(body).iter().peekable();
        ir.walk(body, &mut |id| {
            // The walk meets the outermost instructions in their order, among all the others.
            let is_outermost = outermost.next_if_eq(&&id).is_some();
            has_quad[id] = is_outermost && is_together;
            if let Op::Call(callee) = ir[id].op {
                is_called_apart[callee.index()] |= !has_quad[id];
            }
            is_together &= !may_discard(id) && ir[id].op != Op::Jump(Jump::Return);
        });
    }
    has_quad
}

/// One such read, which is not projective.
struct Read {
    how: Texture,
    image: Image,
    sampler: Value,
    /// With the layer and the depth to compare.
    coordinate: Value,
    offset: Option<Value>,
    /// The two gradients, or twice the bias or the level.
    choice: [Value; 2],
}

impl Read {
    fn of(ir: &Module<'_>, id: Value) -> Option<Self> {
        let Op::Builtin(Builtin::Texture(how)) = ir[id].op else { return None };
        let arguments = ir.chooses_shadow_level(id).then(|| ir.arguments(id))?;
        Some(Self {
            how,
            image: ir[arguments[0]].ty.as_image()?,
            sampler: arguments[0],
            coordinate: arguments[1],
            offset: how.offset_argument(ir[arguments[0]].ty).map(|at| arguments[at]),
            choice: match how.level {
                Level::Implicit => [*arguments.last()?; 2],
                Level::Gradient => [arguments[2], arguments[3]],
                _ => [arguments[2]; 2],
            },
        })
    }

    fn in_turns(&self, ir: &mut Builder<'_>, position: Value) -> Value {
        let levels = self.levels(ir);
        let one = ir.int(1);
        let is_single = ir.binary(Equal, levels, one);
        let plainly = |ir: &mut Builder<'_>| match self.how.level {
            Level::Implicit => self.again(ir, Level::Implicit, &[], None),
            _ => self.at_level_zero(ir),
        };
        ir.if_else(is_single, plainly, |ir| {
            let gradients = self.gradients(ir);
            let pixel = ir.load(position);
            self.again(ir, Level::Gradient, &gradients, Some(pixel))
        })
    }

    /// Gradients that choose the level which the read asks for.
    fn gradients(&self, ir: &mut Builder<'_>) -> [Value; 2] {
        if self.how.level == Level::Gradient {
            return self.choice;
        }
        // Each level doubles the gradients.
        let scale = ir.builtin(Builtin::Exp2, &self.choice[..1]);
        if self.how.level == Level::Implicit {
            let length = self.image.coordinate_count();
            let point = ir.swizzle(self.coordinate, Swizzle::new(0..length));
            return [Builtin::DFdx, Builtin::DFdy].map(|derivative| {
                let own = ir.builtin(derivative, &[point]);
                ir.binary(Multiply, own, scale)
            });
        }
        let size = self.size(ir);
        let step = ir.binary(Divide, scale, size);
        [[1.0, 0.0], [0.0, 1.0]].map(|axis| {
            let axis = ir.constant(Type::VEC2, &axis.map(Bits::from_f32));
            ir.binary(Multiply, step, axis)
        })
    }

    fn by_fetch(&self, ir: &mut Builder<'_>) -> Value {
        let level = self.nearest_level(ir);
        let base = ir.int(0);
        let is_base = ir.binary(Equal, level, base);
        let fetch_and_compare = |ir: &mut Builder<'_>| {
            let texel = self.nearest_texel(ir, level);
            let depth = self.fetch(ir, texel, level);
            self.compare(ir, depth)
        };
        ir.if_else(is_base, |ir| self.at_level_zero(ir), fetch_and_compare)
    }

    fn nearest_level(&self, ir: &mut Builder<'_>) -> Value {
        let [zero, half, one] = [0.0, 0.5, 1.0].map(|number| ir.float(number));
        let mut detail = self.choice[0];
        if self.how.level == Level::Gradient {
            let size = self.size(ir);
            let mut longest = one;
            for gradient in self.choice {
                let texels = ir.binary(Multiply, gradient, size);
                let length = ir.emit(Op::Builtin(Builtin::Length), Type::FLOAT, &[texels]);
                longest = ir.builtin(Builtin::Max, &[longest, length]);
            }
            detail = ir.builtin(Builtin::Log2, &[longest]);
        }
        // This rounds to the nearest, with a half going down.
        let lowered = ir.binary(Subtract, detail, half);
        let nearest = ir.builtin(Builtin::Ceil, &[lowered]);
        let levels = self.levels(ir);
        let levels = ir.convert(levels, Scalar::FLOAT);
        let last = ir.binary(Subtract, levels, one);
        let level = ir.builtin(Builtin::Clamp, &[nearest, zero, last]);
        ir.convert(level, Scalar::INT)
    }

    /// A coordinate outside the texture repeats, as it does in GL by default.
    fn nearest_texel(&self, ir: &mut Builder<'_>, level: Value) -> Value {
        // Some drivers measure one level for a whole quad, so the size of this one is worked out.
        let base_size = self.size(ir);
        let one = ir.float(1.0);
        let whole = ir.convert(base_size, Scalar::INT);
        let halved = ir.binary(BinaryOp::ShiftRight, whole, level);
        let size = ir.convert(halved, Scalar::FLOAT);
        let least = ir.spread(one, Type::VEC2);
        let size = ir.builtin(Builtin::Max, &[size, least]);
        let point = ir.swizzle(self.coordinate, Swizzle::new(0..2));
        let scaled = ir.binary(Multiply, point, size);
        let mut texel = ir.builtin(Builtin::Floor, &[scaled]);
        if let Some(offset) = self.offset {
            let offset = ir.convert(offset, Scalar::FLOAT);
            texel = ir.binary(Add, texel, offset);
        }
        // From the texel's centre, a rounded quotient does no harm.
        let half = ir.float(0.5);
        let centre = ir.binary(Add, texel, half);
        texel = ir.builtin(Builtin::Mod, &[centre, size]);
        if self.image.arrayed {
            let layer = self.nearest_layer(ir);
            texel = ir.emit(Op::Construct, Type::VEC3, &[texel, layer]);
        }
        ir.convert(texel, Scalar::INT)
    }

    fn nearest_layer(&self, ir: &mut Builder<'_>) -> Value {
        let [zero, one] = [0.0, 1.0].map(|number| ir.float(number));
        let extent = self.extent(ir);
        let layers = ir.part(extent, 2);
        let last = ir.binary(Subtract, layers, one);
        let layer = ir.part(self.coordinate, 2);
        let layer = ir.builtin(Builtin::Round, &[layer]);
        ir.builtin(Builtin::Clamp, &[layer, zero, last])
    }

    /// Only the sampler knows its function. So it is asked about the first texel of level 0, with a
    /// reference that is to that texel as the real one is to `depth`: below, equal or above.
    fn compare(&self, ir: &mut Builder<'_>, depth: Value) -> Value {
        let [zero, half, one] = [0.0, 0.5, 1.0].map(|number| ir.float(number));
        let length = ir[self.coordinate].ty.rows();
        let base = ir.int(0);
        let origin = ir.zero(Type::INT.resized(length - 1));
        let first = self.fetch(ir, origin, base);
        let reference = ir.part(self.coordinate, u32::from(length) - 1);
        let reference = ir.builtin(Builtin::Clamp, &[reference, zero, one]);

        // Where the texel is at that end of the range itself, the opposite question is asked.
        let end = ir.builtin(Builtin::Step, &[depth, reference]);
        let other_end = ir.binary(Subtract, one, end);
        let is_blocked = ir.binary(Equal, first, end);
        let is_unequal = ir.binary(BinaryOp::NotEqual, reference, depth);
        let is_reversed = ir.binary(BinaryOp::And, is_blocked, is_unequal);
        let end = ir.select(is_blocked, other_end, end);
        let asked = ir.select(is_unequal, end, first);

        let size = self.size(ir);
        // The centre of that first texel.
        let mut parts = vec![ir.binary(Divide, half, size)];
        parts.extend(self.image.arrayed.then_some(zero));
        parts.push(asked);
        let coordinate = ir.emit(Op::Construct, Type::FLOAT.resized(length), &parts);
        let answer = Self { coordinate, offset: None, ..*self }.at_level_zero(ir);
        // A linear filter may have blended in a little of its neighbours.
        let answer = ir.builtin(Builtin::Round, &[answer]);
        let opposite = ir.binary(Subtract, one, answer);
        ir.select(is_reversed, opposite, answer)
    }

    fn at_level_zero(&self, ir: &mut Builder<'_>) -> Value {
        let zero = ir.float(0.0);
        self.again(ir, Level::Explicit, &[zero], None)
    }

    /// The same read, with another way to choose the level.
    fn again(
        &self,
        ir: &mut Builder<'_>,
        level: Level,
        choice: &[Value],
        pixel: Option<Value>,
    ) -> Value {
        let how = Texture { level, projective: false, offset: self.offset.is_some() };
        let mut arguments = vec![self.sampler, self.coordinate];
        arguments.extend(choice.iter().copied().chain(self.offset).chain(pixel));
        ir.emit(Op::Builtin(Builtin::Texture(how)), Type::FLOAT, &arguments)
    }

    fn fetch(&self, ir: &mut Builder<'_>, texel: Value, level: Value) -> Value {
        let how = Texture { level: Level::Fetch, projective: false, offset: false };
        ir.emit(Op::Builtin(Builtin::Texture(how)), Type::FLOAT, &[self.sampler, texel, level])
    }

    fn levels(&self, ir: &mut Builder<'_>) -> Value {
        ir.emit(Op::Builtin(Builtin::TextureLevels), Type::INT, &[self.sampler])
    }

    /// The width and height of level 0, and any layers, as floats.
    fn extent(&self, ir: &mut Builder<'_>) -> Value {
        let level = ir.int(0);
        let ty = Type::INT.resized(if self.image.arrayed { 3 } else { 2 });
        let extent = ir.emit(Op::Builtin(Builtin::TextureSize), ty, &[self.sampler, level]);
        ir.convert(extent, Scalar::FLOAT)
    }

    fn size(&self, ir: &mut Builder<'_>) -> Value {
        let extent = self.extent(ir);
        ir.swizzle(extent, Swizzle::new(0..2))
    }
}
