//! The variables of the compatibility profile (GLSL 4.60, sections 7.1.7 to 7.4.1).

use super::constants::constant;
use super::{BuiltinStruct, Form, Role, Row, plain, row};
use crate::lang::Feature::{FixedAttributes, FixedColorInputs, FixedFunction};
use crate::lang::Precision::High;
use crate::lang::Type;

/// How many lights, clip planes and texture units every driver has.
const UNITS: u32 = 8;

const FLOAT: Form = plain("float");
const VEC4: Form = plain("vec4");
const MAT4: Form = plain("mat4");
const VEC4_EACH: Form = Form::Array(Type::VEC4, |_| UNITS);
const MAT4_EACH: Form = Form::Array(Type::named("mat4"), |_| UNITS);

const POINT: &BuiltinStruct = &BuiltinStruct {
    name: "gl_PointParameters",
    fields: &[
        (Type::FLOAT, "size"),
        (Type::FLOAT, "sizeMin"),
        (Type::FLOAT, "sizeMax"),
        (Type::FLOAT, "fadeThresholdSize"),
        (Type::FLOAT, "distanceConstantAttenuation"),
        (Type::FLOAT, "distanceLinearAttenuation"),
        (Type::FLOAT, "distanceQuadraticAttenuation"),
    ],
};
const MATERIAL: &BuiltinStruct = &BuiltinStruct {
    name: "gl_MaterialParameters",
    fields: &[
        (Type::VEC4, "emission"),
        (Type::VEC4, "ambient"),
        (Type::VEC4, "diffuse"),
        (Type::VEC4, "specular"),
        (Type::FLOAT, "shininess"),
    ],
};
const LIGHT: &BuiltinStruct = &BuiltinStruct {
    name: "gl_LightSourceParameters",
    fields: &[
        (Type::VEC4, "ambient"),
        (Type::VEC4, "diffuse"),
        (Type::VEC4, "specular"),
        (Type::VEC4, "position"),
        (Type::VEC4, "halfVector"),
        (Type::VEC3, "spotDirection"),
        (Type::FLOAT, "spotExponent"),
        (Type::FLOAT, "spotCutoff"),
        (Type::FLOAT, "spotCosCutoff"),
        (Type::FLOAT, "constantAttenuation"),
        (Type::FLOAT, "linearAttenuation"),
        (Type::FLOAT, "quadraticAttenuation"),
    ],
};
const LIGHT_MODEL: &BuiltinStruct =
    &BuiltinStruct { name: "gl_LightModelParameters", fields: &[(Type::VEC4, "ambient")] };
const SCENE: &BuiltinStruct =
    &BuiltinStruct { name: "gl_LightModelProducts", fields: &[(Type::VEC4, "sceneColor")] };
const PRODUCTS: &BuiltinStruct = &BuiltinStruct {
    name: "gl_LightProducts",
    fields: &[(Type::VEC4, "ambient"), (Type::VEC4, "diffuse"), (Type::VEC4, "specular")],
};
const FOG: &BuiltinStruct = &BuiltinStruct {
    name: "gl_FogParameters",
    fields: &[
        (Type::VEC4, "color"),
        (Type::FLOAT, "density"),
        (Type::FLOAT, "start"),
        (Type::FLOAT, "end"),
        (Type::FLOAT, "scale"),
    ],
};

const fn attribute(name: &'static str, form: Form) -> Row {
    row(name, FixedAttributes, Role::FixedInput, High, form)
}

const fn per_vertex(name: &'static str, role: Role, form: Form) -> Row {
    row(name, FixedFunction, role, High, form).per_vertex()
}

const fn uniform(name: &'static str, form: Form) -> Row {
    row(name, FixedFunction, Role::FixedUniform, High, form)
}

const fn type_name(definition: &'static BuiltinStruct) -> Row {
    row(definition.name, FixedFunction, Role::TypeName, High, Form::Struct(definition))
}

#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    attribute("gl_Vertex", VEC4),
    attribute("gl_Normal", plain("vec3")),
    attribute("gl_FogCoord", FLOAT),
    attribute("gl_MultiTexCoord0", VEC4),
    attribute("gl_MultiTexCoord1", VEC4),
    attribute("gl_MultiTexCoord2", VEC4),
    attribute("gl_MultiTexCoord3", VEC4),
    attribute("gl_MultiTexCoord4", VEC4),
    attribute("gl_MultiTexCoord5", VEC4),
    attribute("gl_MultiTexCoord6", VEC4),
    attribute("gl_MultiTexCoord7", VEC4),
    row("gl_Color", FixedColorInputs, Role::FixedInput, High, VEC4),
    row("gl_SecondaryColor", FixedColorInputs, Role::FixedInput, High, VEC4),

    per_vertex("gl_ClipVertex", Role::FixedOutput, VEC4),
    per_vertex("gl_FrontColor", Role::FixedOutput, VEC4),
    per_vertex("gl_BackColor", Role::FixedOutput, VEC4),
    per_vertex("gl_FrontSecondaryColor", Role::FixedOutput, VEC4),
    per_vertex("gl_BackSecondaryColor", Role::FixedOutput, VEC4),
    per_vertex("gl_TexCoord", Role::FixedVarying, Form::Unsized(Type::VEC4, |_| UNITS)),
    per_vertex("gl_FogFragCoord", Role::FixedVarying, FLOAT),

    uniform("gl_ModelViewMatrix", MAT4), uniform("gl_ModelViewMatrixInverse", MAT4),
    uniform("gl_ModelViewMatrixTranspose", MAT4), uniform("gl_ModelViewMatrixInverseTranspose", MAT4),
    uniform("gl_ProjectionMatrix", MAT4), uniform("gl_ProjectionMatrixInverse", MAT4),
    uniform("gl_ProjectionMatrixTranspose", MAT4), uniform("gl_ProjectionMatrixInverseTranspose", MAT4),
    uniform("gl_ModelViewProjectionMatrix", MAT4), uniform("gl_ModelViewProjectionMatrixInverse", MAT4),
    uniform("gl_ModelViewProjectionMatrixTranspose", MAT4), uniform("gl_ModelViewProjectionMatrixInverseTranspose", MAT4),
    uniform("gl_TextureMatrix", MAT4_EACH), uniform("gl_TextureMatrixInverse", MAT4_EACH),
    uniform("gl_TextureMatrixTranspose", MAT4_EACH), uniform("gl_TextureMatrixInverseTranspose", MAT4_EACH),
    uniform("gl_NormalMatrix", plain("mat3")), uniform("gl_NormalScale", FLOAT),
    uniform("gl_ClipPlane", VEC4_EACH), uniform("gl_TextureEnvColor", VEC4_EACH),
    uniform("gl_EyePlaneS", VEC4_EACH), uniform("gl_EyePlaneT", VEC4_EACH),
    uniform("gl_EyePlaneR", VEC4_EACH), uniform("gl_EyePlaneQ", VEC4_EACH),
    uniform("gl_ObjectPlaneS", VEC4_EACH), uniform("gl_ObjectPlaneT", VEC4_EACH),
    uniform("gl_ObjectPlaneR", VEC4_EACH), uniform("gl_ObjectPlaneQ", VEC4_EACH),

    type_name(POINT),
    uniform("gl_Point", Form::Struct(POINT)),
    type_name(MATERIAL),
    uniform("gl_FrontMaterial", Form::Struct(MATERIAL)),
    uniform("gl_BackMaterial", Form::Struct(MATERIAL)),
    type_name(LIGHT),
    uniform("gl_LightSource", Form::Structs(LIGHT, UNITS)),
    type_name(LIGHT_MODEL),
    uniform("gl_LightModel", Form::Struct(LIGHT_MODEL)),
    type_name(SCENE),
    uniform("gl_FrontLightModelProduct", Form::Struct(SCENE)),
    uniform("gl_BackLightModelProduct", Form::Struct(SCENE)),
    type_name(PRODUCTS),
    uniform("gl_FrontLightProduct", Form::Structs(PRODUCTS, UNITS)),
    uniform("gl_BackLightProduct", Form::Structs(PRODUCTS, UNITS)),
    type_name(FOG),
    uniform("gl_Fog", Form::Struct(FOG)),

    constant("gl_MaxLights", FixedFunction, |_| UNITS as i32),
    constant("gl_MaxClipPlanes", FixedFunction, |_| UNITS as i32),
    constant("gl_MaxTextureUnits", FixedFunction, |_| UNITS as i32),
    constant("gl_MaxTextureCoords", FixedFunction, |_| UNITS as i32),
];
