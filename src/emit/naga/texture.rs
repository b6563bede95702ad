//! Texture reads and queries. The layer and the depth to compare come out of the coordinate.

use naga::{BinaryOperator, DerivativeAxis, Expression, ImageQuery, MathFunction, SampleLevel};

use super::{Builder, Expr};
use crate::ir::Value;
use crate::lang::{Image, Level, Scalar, Swizzle, Texture, Type};

impl Builder<'_> {
    fn sampler_of(&self, read: Value) -> Image {
        self.ir[self.ir.arguments(read)[0]].ty.as_image().expect("a read starts with its sampler")
    }

    pub(super) fn texture(&mut self, texture: Texture, id: Value, operands: &[Expr]) -> Expr {
        let kind = self.sampler_of(id);
        let shadow = kind.is_shadow();
        let arguments = self.ir.arguments(id);
        let (image, given, given_size) =
            (operands[0], operands[1], self.ir[arguments[1]].ty.rows());
        let size = kind.coordinate_count();
        let coordinate =
            if size == given_size { given } else { self.swizzle(given, Swizzle::new(0..size)) };
        let layer = kind.arrayed.then(|| self.part(given, size.into()));
        if texture.level == Level::Fetch {
            let level = Some(operands[2]);
            return self.add(Expression::ImageLoad {
                image,
                coordinate,
                array_index: layer,
                sample: None,
                level,
            });
        }
        let has_derivatives = self.ir.stage.facts().has_derivatives;
        let level = match (texture.level, operands.get(2 + usize::from(texture.offset))) {
            (Level::Implicit, None) if has_derivatives => SampleLevel::Auto,
            // No other level of a shadow sampler gets this far, but for a read in turns.
            _ if shadow => SampleLevel::Zero,
            (Level::Implicit, Some(&bias)) => SampleLevel::Bias(bias),
            (Level::Implicit, None) => SampleLevel::Exact(self.spell(Type::FLOAT, &[])),
            (Level::Gradient, _) => SampleLevel::Gradient { x: operands[2], y: operands[3] },
            _ => SampleLevel::Exact(operands[2]),
        };
        let sampler = self.known(arguments[0]).companion.unwrap_or(image);
        let array_index = layer.map(|it| self.nearest_layer(it));
        let depth_ref = shadow.then(|| self.part(given, u32::from(given_size) - 1));
        let read = |coordinate, level| Expression::ImageSample {
            image,
            sampler,
            gather: None,
            coordinate,
            array_index,
            offset: texture.offset_argument().map(|at| operands[at]),
            level,
            depth_ref,
            clamp_to_edge: false,
        };
        match operands.get(4 + usize::from(texture.offset)) {
            Some(&pixel) => {
                let own = [coordinate, operands[2], operands[3]];
                self.in_turns(pixel, own, |coordinate| read(coordinate, SampleLevel::Auto))
            }
            None => self.add(read(coordinate, level)),
        }
    }

    /// A read with gradients, from reads without. For each pixel of the quad in turn, all four take
    /// its coordinate and step from there by its gradients, which so become the derivatives.
    fn in_turns(&mut self, pixel: Expr, own: [Expr; 3], read: impl Fn(Expr) -> Expression) -> Expr {
        let half = self.floats([0.5]);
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

    fn nearest_layer(&mut self, layer: Expr) -> Expr {
        let (zero, rounded) = (self.floats([0.0]), self.math(MathFunction::Round, &[layer]));
        let layer = self.math(MathFunction::Max, &[rounded, zero]);
        self.convert(layer, Scalar::INT)
    }

    pub(super) fn texture_levels(&mut self, image: Expr) -> Expr {
        let expr = self.add(Expression::ImageQuery { image, query: ImageQuery::NumLevels });
        self.add(Expression::As { expr, target: naga::Scalar::I32 })
    }

    pub(super) fn texture_size(&mut self, id: Value, operands: &[Expr]) -> Expr {
        let (image, level) = (operands[0], Some(operands[1]));
        let signed = |it: &mut Self, query| {
            let expr = it.add(Expression::ImageQuery { image, query });
            it.add(Expression::As { expr, target: naga::Scalar::I32 })
        };
        let size = signed(self, ImageQuery::Size { level });
        if !self.sampler_of(id).arrayed {
            return size;
        }
        let (components, ty) =
            (vec![size, signed(self, ImageQuery::NumLayers)], self.ty(self.ir[id].ty));
        self.add(Expression::Compose { ty, components })
    }
}
