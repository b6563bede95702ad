//! Texture reads and queries. The layer and the depth to compare come out of the coordinate.

use naga::{
    BinaryOperator, DerivativeAxis, Expression, ImageQuery, MathFunction, SampleLevel,
    SwizzleComponent,
};

use super::{Emitter, Expr};
use crate::ir::Value;
use crate::lang::{Dimension, GatherOffsets, Image, Level, Scalar, Texture, Type};

impl Emitter<'_> {
    pub(super) fn sampler_of(&self, read: Value) -> Image {
        self.ir[self.ir.arguments(read)[0]].ty.as_image().expect("a read starts with its sampler")
    }

    pub(super) fn texture(&mut self, texture: Texture, id: Value, operands: &[Expr]) -> Expr {
        let &[image, given, ref after_coordinate @ ..] = operands else {
            unreachable!("no coordinate")
        };
        let [combined_sampler, given_value] = self.ir.operands(id);
        let kind = self.sampler_of(id);
        let given_size = self.ir[given_value].ty.rows();
        let (coordinate, layer) = self.texel_place(id, given);
        if texture.level == Level::Fetch {
            // A rectangle has just the one level.
            let chosen = after_coordinate.first().copied();
            let chosen = Some(chosen.unwrap_or_else(|| self.spell(Type::INT, &[])));
            let (sample, level) = if kind.multisampled { (chosen, None) } else { (None, chosen) };
            let array_index = layer;
            return self.add(Expression::ImageLoad {
                image,
                coordinate,
                array_index,
                sample,
                level,
            });
        }

        // No vector has room for a cube array's depth, so that is an argument of its own.
        let (depth_ref, after_coordinate) = match after_coordinate {
            _ if !kind.is_shadow() => (None, after_coordinate),
            [depth, rest @ ..] if kind.dimension == Dimension::Cube && kind.arrayed => {
                (Some(*depth), rest)
            }
            _ => (Some(self.part(given, u32::from(given_size) - 1)), after_coordinate),
        };
        let level = self.sample_level(texture, kind, after_coordinate);
        let sampler = self.translated(combined_sampler).companion.unwrap_or(image);
        let array_index = layer.map(|layer| self.nearest_layer(layer));
        let offset = texture.offset_argument(self.ir[combined_sampler].ty).map(|at| operands[at]);
        let read = |coordinate, level| Expression::ImageSample {
            image,
            sampler,
            gather: None,
            coordinate,
            array_index,
            offset,
            level,
            depth_ref,
            clamp_to_edge: false,
        };
        // `shadow-levels` asks for a read in turns by putting the pixel's position last.
        match (texture.offset, after_coordinate) {
            (false, &[along_x, along_y, pixel]) | (true, &[along_x, along_y, _, pixel]) => {
                let own = [coordinate, along_x, along_y];
                self.in_turns(pixel, own, |coordinate| read(coordinate, SampleLevel::Auto))
            }
            _ => self.add(read(coordinate, level)),
        }
    }

    pub(super) fn gather(&mut self, offsets: GatherOffsets, id: Value, operands: &[Expr]) -> Expr {
        let arguments = self.ir.arguments(id);
        let kind = self.sampler_of(id);
        let image = operands[0];
        let (coordinate, layer) = self.texel_place(id, operands[1]);
        let component = offsets.component_argument(kind).and_then(|at| arguments.get(at));
        let component = component.and_then(|&constant| self.ir.integer(constant)).unwrap_or(0);
        let read = Expression::ImageSample {
            image,
            sampler: self.translated(arguments[0]).companion.unwrap_or(image),
            gather: SwizzleComponent::XYZW.get(component as usize).copied(),
            coordinate,
            array_index: layer.map(|layer| self.nearest_layer(layer)),
            offset: offsets.argument(kind).map(|at| operands[at]),
            level: SampleLevel::Zero,
            depth_ref: kind.is_shadow().then(|| operands[2]),
            clamp_to_edge: false,
        };
        self.add(read)
    }

    fn sample_level(
        &mut self,
        texture: Texture,
        kind: Image,
        after_coordinate: &[Expr],
    ) -> SampleLevel {
        // A bias comes after the offset.
        let bias = after_coordinate.get(usize::from(texture.offset));
        match (texture.level, bias) {
            (Level::Implicit, None) if self.ir.stage.facts().has_derivatives => SampleLevel::Auto,
            // No other level of a shadow sampler gets this far, but for a read in turns.
            _ if kind.is_shadow() => SampleLevel::Zero,
            (Level::Implicit, Some(&bias)) => SampleLevel::Bias(bias),
            // With no derivatives, GL reads the base level.
            (Level::Implicit, None) => SampleLevel::Exact(self.floats([0.0])),
            (Level::Gradient, _) => {
                SampleLevel::Gradient { x: after_coordinate[0], y: after_coordinate[1] }
            }
            (Level::Explicit | Level::Fetch, _) => SampleLevel::Exact(after_coordinate[0]),
        }
    }

    /// A read with gradients, from reads without. For each pixel of the quad in turn, all four take
    /// its coordinate and step from there by its gradients, which so become the derivatives.
    ///
    /// `own` is this pixel's coordinate and its two gradients.
    fn in_turns(&mut self, pixel: Expr, own: [Expr; 3], read: impl Fn(Expr) -> Expression) -> Expr {
        let half = self.floats([0.5]);
        // Each is 0 or 1: where this pixel is in its quad.
        let [own_column, own_row] = [0, 1].map(|axis| {
            let position = self.part(pixel, axis);
            let quads = self.apply(position, BinaryOperator::Multiply, half);
            let within = self.math(MathFunction::Fract, &[quads]);
            self.math(MathFunction::Step, &[half, within])
        });
        let zero = self.floats([0.0]);
        let mut result = zero;
        for column in [0.0, 1.0] {
            let (right, in_column) = self.fetch_across(DerivativeAxis::X, own_column, column, own);
            for row in [0.0, 1.0] {
                let (down, theirs) = self.fetch_across(DerivativeAxis::Y, own_row, row, in_column);
                let [coordinate, by_column, by_row] = theirs;
                let coordinate = self.advance(coordinate, by_column, right);
                let coordinate = self.advance(coordinate, by_row, down);
                let accept = self.add(read(coordinate));

                // A pixel keeps the read of its own turn.
                let [same_column, same_row] =
                    [right, down].map(|steps| self.apply(steps, BinaryOperator::Equal, zero));
                let condition = self.apply(same_column, BinaryOperator::And, same_row);
                result = self.add(Expression::Select { condition, accept, reject: result });
            }
        }
        result
    }

    /// How far this pixel, at place `own` along the axis, is past the one at place `other`; and the
    /// `values` as that one has them.
    fn fetch_across(
        &mut self,
        axis: DerivativeAxis,
        own: Expr,
        other: f32,
        values: [Expr; 3],
    ) -> (Expr, [Expr; 3]) {
        let other = self.floats([other]);
        let back = self.apply(other, BinaryOperator::Subtract, own);
        let theirs = values.map(|expr| {
            let ctrl = naga::DerivativeControl::Fine;
            let difference = self.add(Expression::Derivative { axis, ctrl, expr });
            self.advance(expr, difference, back)
        });
        (self.apply(own, BinaryOperator::Subtract, other), theirs)
    }

    /// GL takes the layer as a float, and naga as an integer.
    fn nearest_layer(&mut self, layer: Expr) -> Expr {
        let zero = self.floats([0.0]);
        let rounded = self.math(MathFunction::Round, &[layer]);
        let layer = self.math(MathFunction::Max, &[rounded, zero]);
        self.convert(layer, Scalar::INT)
    }

    pub(super) fn texture_size(&mut self, id: Value, operands: &[Expr]) -> Expr {
        let image = operands[0];
        let size = self.signed_query(image, ImageQuery::Size { level: operands.get(1).copied() });
        if !self.sampler_of(id).arrayed {
            return size;
        }
        let layers = self.signed_query(image, ImageQuery::NumLayers);
        self.compose(self.ir[id].ty, vec![size, layers])
    }

    /// naga's answers are unsigned, and GL's signed.
    pub(super) fn signed_query(&mut self, image: Expr, query: ImageQuery) -> Expr {
        let answer = self.add(Expression::ImageQuery { image, query });
        self.convert(answer, Scalar::INT)
    }
}
