//! Texture reads and queries. The layer and the depth to compare come out of the coordinate.

use naga::{Expression, ImageQuery, MathFunction, SampleLevel};

use super::{Builder, Expr};
use crate::ir::Value;
use crate::lang::{Dimension, Level, Sampler, Swizzle, Texture, Type};
use crate::source::Stage;

impl Builder<'_> {
    fn sampler_of(&self, read: Value) -> Sampler {
        self.ir[self.ir.arguments(read)[0]].ty.as_sampler().expect("a read starts with its sampler")
    }

    pub(super) fn texture(&mut self, texture: Texture, id: Value, operands: &[Expr]) -> Expr {
        let (Sampler { dimension, shadow, .. }, arguments) =
            (self.sampler_of(id), self.ir.arguments(id));
        let (image, given, given_size) =
            (operands[0], operands[1], self.ir[arguments[1]].ty.rows());
        let size = if matches!(dimension, Dimension::D2 | Dimension::D2Array) { 2 } else { 3 };
        let coordinate =
            if size == given_size { given } else { self.swizzle(given, Swizzle::new(0..size)) };
        let layer = (dimension == Dimension::D2Array).then(|| self.part(given, 2));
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
        let has_derivatives = self.ir.source.stage == Stage::Fragment;
        let level = match (texture.level, operands.get(2 + usize::from(texture.offset))) {
            (Level::Implicit, None) if has_derivatives => SampleLevel::Auto,
            // No other level of a shadow sampler gets this far.
            _ if shadow => SampleLevel::Zero,
            (Level::Implicit, Some(&bias)) => SampleLevel::Bias(bias),
            (Level::Implicit, None) => SampleLevel::Exact(self.spell(Type::FLOAT, &[])),
            (Level::Gradient, _) => SampleLevel::Gradient { x: operands[2], y: operands[3] },
            _ => SampleLevel::Exact(operands[2]),
        };
        let expression = Expression::ImageSample {
            image,
            sampler: self.known(arguments[0]).companion.unwrap_or(image),
            gather: None,
            coordinate,
            array_index: layer.map(|it| self.nearest_layer(it)),
            offset: texture.offset_argument().map(|at| operands[at]),
            level,
            depth_ref: shadow.then(|| self.part(given, u32::from(given_size) - 1)),
            clamp_to_edge: false,
        };
        self.add(expression)
    }

    fn nearest_layer(&mut self, layer: Expr) -> Expr {
        let math = |fun, arg, arg1| Expression::Math { fun, arg, arg1, arg2: None, arg3: None };
        let (zero, rounded) =
            (self.spell(Type::FLOAT, &[]), self.add(math(MathFunction::Round, layer, None)));
        let expr = self.add(math(MathFunction::Max, rounded, Some(zero)));
        self.add(Expression::As { expr, target: naga::Scalar::I32 })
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
        if self.sampler_of(id).dimension != Dimension::D2Array {
            return size;
        }
        let (components, ty) =
            (vec![size, signed(self, ImageQuery::NumLayers)], self.ty(self.ir[id].ty));
        self.add(Expression::Compose { ty, components })
    }
}
