//! What the printed language offers a shader that was read under a native spec.
//!
//! The tables that the front end reads say which version or extension has each feature, function and
//! variable. Here they are read for the target, so that those facts are stated once.

use super::Language;
use crate::ir::{Module, Value};
use crate::lang::Extension::{self, *};
use crate::lang::variables::{self, Role};
use crate::lang::{Availability, Builtin, BuiltinVariable, ExtensionSet, Feature, Spec, Type};
use crate::lang::{Version, functions};
use crate::source::Stage;

/// The extensions whose specifications ask for GLSL 1.50, or that drivers have only from there on.
#[rustfmt::skip]
const SINCE_150: [Extension; 10] = [
    ArbComputeShader, ArbEnhancedLayouts, ArbFragmentLayerViewport, ArbGpuShader5, ArbGpuShaderFp64,
    ArbShaderImageLoadStore, ArbShaderStorageBufferObject, ArbTessellationShader, ArbVertexAttrib64Bit,
    ArbViewportArray,
];

/// What a signature calls the array that `textureGatherOffsets` takes.
const FOUR_OFFSETS: Type = Type::named("ivec2[4]");

#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub version: Version,
    pub is_compatibility: bool,
    /// That of whoever reads the text.
    pub spec: Spec,
    pub stage: Stage,
    /// The extensions that the source has switched on.
    pub enabled: ExtensionSet,
}

/// How the text gets a feature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Core,
    By(Extension),
}

/// A name of a built-in function or variable, and the feature that brings it.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    pub name: &'static str,
    pub needs: Feature,
    /// A function's result. `shadow2D` and its like have a `vec4` where the IR has a `float`.
    pub result: Option<Type>,
}

impl Offer {
    pub fn can_have(&self, feature: Feature) -> bool {
        self.way_to(feature).is_some()
    }

    pub(super) fn way_to(&self, feature: Feature) -> Option<Way> {
        let open = feature.ways().filter(|&way| self.is_open(way));
        let ways = open.map(|way| match way.extension {
            None | Some(ArbCompatibility) => Way::Core,
            Some(extension) => Way::By(extension),
        });
        ways.min_by_key(|&way| self.cost(Some(way)))
    }

    fn is_open(&self, way: Availability) -> bool {
        let has_extension = |extension| match extension {
            ArbCompatibility => self.is_compatibility,
            _ if SINCE_150.contains(&extension) => {
                self.version.number() >= Version::Glsl150.number()
            }
            _ => true,
        };
        way.has_version(self.version)
            && way.has_spec(self.spec)
            && way.has_stage(self.stage)
            && way.extension.is_none_or(has_extension)
    }

    /// The less, the better. Where ESSL has two extensions for one thing, the source has chosen.
    fn cost(&self, way: Option<Way>) -> u8 {
        match way {
            Some(Way::Core) => 0,
            Some(Way::By(extension))
                if self.version.is_essl() && self.enabled.contains(extension) =>
            {
                1
            }
            Some(Way::By(_)) => 2,
            None => 3,
        }
    }

    /// The best of the names that a call can have. The language may lack even that one.
    pub(super) fn function(
        &self,
        ir: &Module<'_>,
        function: Builtin,
        arguments: &[Value],
    ) -> Option<Spelling> {
        let as_parameter = |&argument: &Value| match ir[argument].ty {
            Type::EXTERNAL_SAMPLER if !self.version.is_essl() => Type::SAMPLER_2D,
            ty if ty.is_compound() => FOUR_OFFSETS,
            ty => ty,
        };
        let types: Vec<Type> = arguments.iter().map(as_parameter).collect();
        let mut spellings = Vec::new();
        for row in functions::TABLE.iter().filter(|row| row.op == function) {
            for signature in row.signatures {
                if let result @ Some(_) = signature.result_for(&types) {
                    spellings.push(Spelling { name: row.name, needs: signature.needs, result });
                }
            }
        }
        self.best(spellings.into_iter())
    }

    /// The same for a variable.
    pub(super) fn variable(&self, builtin: BuiltinVariable) -> Option<Spelling> {
        let rows = variables::TABLE.iter().filter(|row| match row.role {
            Role::Input(own)
            | Role::Output(own)
            | Role::Varying(own)
            | Role::OutputOf(_, own)
            | Role::Uniform(own) => own == builtin,
            _ => false,
        });
        self.best(rows.map(|row| Spelling { name: row.name, needs: row.needs, result: None }))
    }

    fn best(&self, spellings: impl Iterator<Item = Spelling>) -> Option<Spelling> {
        spellings.min_by_key(|spelling| self.cost(self.way_to(spelling.needs)))
    }

    /// Says that the language lacks `what`, and names another to which `way_in` finds a way. That is
    /// one of the same family if possible, and then one that needs no extension.
    pub(super) fn lack(&self, what: &str, way_in: impl Fn(&Self) -> Option<Way>) -> String {
        let own = self.version;
        let later = Language::family(own.is_essl()).filter(|row| row.version > own);
        // No shader can be translated to ESSL 1.00 but one that is written in it.
        let others = Language::family(!own.is_essl()).filter(|row| row.version != Version::Essl100);
        let able = later.chain(others).filter_map(|&Language { version, .. }| {
            let other = Self { version, spec: Spec::OpenGl, ..*self };
            Some((version, way_in(&other).filter(|_| other.can_have(Feature::OwnStage))?))
        });
        let rank = |&(version, way): &(Version, Way)| {
            (version.is_essl() != own.is_essl(), way != Way::Core)
        };
        let is_in_every_desktop = || {
            let oldest = Self { version: Version::Glsl120, spec: Spec::OpenGl, ..*self };
            way_in(&oldest) == Some(Way::Core)
        };
        match able.min_by_key(rank) {
            Some((first, _)) if own.is_essl() && !first.is_essl() && is_in_every_desktop() => {
                format!("{own} lacks {what}: ask for desktop GLSL")
            }
            Some((first, _)) => format!("{own} lacks {what}: ask for {first} or later"),
            None => format!("{own} lacks {what}"),
        }
    }
}
