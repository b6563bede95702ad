//! The formats that an image may be declared with: one row for each (GLSL 4.60, section 4.4.7).

use super::Scalar;

/// Rows of the form `Variant "keyword" scalar whether ESSL has it;`. The variants are SPIR-V's.
macro_rules! formats {
    ($($variant:ident $keyword:literal $scalar:ident $is_in_essl:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum ImageFormat { $($variant,)* }

        const ROWS: &[(&str, Scalar, bool)] = &[$(($keyword, Scalar::$scalar, $is_in_essl),)*];

        impl ImageFormat {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    };
}

formats! {
    Rgba32f "rgba32f" FLOAT true; Rgba16f "rgba16f" FLOAT true; R32f "r32f" FLOAT true;
    Rgba8 "rgba8" FLOAT true; Rgba8Snorm "rgba8_snorm" FLOAT true;
    Rg32f "rg32f" FLOAT false; Rg16f "rg16f" FLOAT false; R16f "r16f" FLOAT false;
    R11fG11fB10f "r11f_g11f_b10f" FLOAT false; Rgb10A2 "rgb10_a2" FLOAT false;
    Rgba16 "rgba16" FLOAT false; Rg16 "rg16" FLOAT false; R16 "r16" FLOAT false;
    Rg8 "rg8" FLOAT false; R8 "r8" FLOAT false;
    Rgba16Snorm "rgba16_snorm" FLOAT false; Rg16Snorm "rg16_snorm" FLOAT false;
    R16Snorm "r16_snorm" FLOAT false; Rg8Snorm "rg8_snorm" FLOAT false; R8Snorm "r8_snorm" FLOAT false;

    Rgba32i "rgba32i" INT true; Rgba16i "rgba16i" INT true; Rgba8i "rgba8i" INT true; R32i "r32i" INT true;
    Rg32i "rg32i" INT false; Rg16i "rg16i" INT false; Rg8i "rg8i" INT false;
    R16i "r16i" INT false; R8i "r8i" INT false;

    Rgba32ui "rgba32ui" UINT true; Rgba16ui "rgba16ui" UINT true; Rgba8ui "rgba8ui" UINT true;
    R32ui "r32ui" UINT true; Rgb10a2ui "rgb10_a2ui" UINT false;
    Rg32ui "rg32ui" UINT false; Rg16ui "rg16ui" UINT false; Rg8ui "rg8ui" UINT false;
    R16ui "r16ui" UINT false; R8ui "r8ui" UINT false;
}

impl ImageFormat {
    pub fn keyword(self) -> &'static str {
        ROWS[self as usize].0
    }

    /// What a read of it gives four of.
    pub fn texel(self) -> Scalar {
        ROWS[self as usize].1
    }

    pub fn is_in_essl(self) -> bool {
        ROWS[self as usize].2
    }

    /// Whether a texel is one scalar of 32 bits. Only those take atomics, and in ESSL only those may
    /// be both read and written.
    pub fn is_one_word(self) -> bool {
        matches!(self, Self::R32f | Self::R32i | Self::R32ui)
    }
}
