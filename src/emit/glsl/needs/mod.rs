//! What a shader that was read under a native spec needs of the printed language: the extensions to
//! ask for, or else the first thing that the language cannot hold, with its place in the source.

mod code;
mod interface;

use super::offer::Way;
use super::types::DEPTH_RANGE;
use super::{Dialect, Offer};
use crate::emit::Refusal;
use crate::ir::Module;
use crate::lang::keywords::Keyword;
use crate::lang::limits::{PRIVATE_VARIABLE_BYTES, WEBGL_STRUCT_DEPTH};
use crate::lang::{Extension, Feature, Type, words};
use crate::source::{Set, Span};

type Outcome = Result<(), Refusal>;

/// A browser's shader needs none of these. The printer asks for what that needs.
pub(crate) fn extensions(ir: &Module<'_>, dialect: &Dialect) -> Result<Vec<Extension>, Refusal> {
    let Some(offer) = dialect.offer() else { return Ok(Vec::new()) };
    let mut survey = Survey {
        ir,
        dialect,
        offer,
        span: ir.functions[ir.entry].span,
        end_locations: Set::default(),
        has_seen: vec![false; ir.types.len()],
        extensions: Vec::new(),
    };
    survey.need(Feature::OwnStage, &format!("{} shaders", ir.stage))?;
    survey.globals()?;
    survey.modes()?;
    survey.functions()?;
    Ok(survey.extensions)
}

struct Survey<'a> {
    ir: &'a Module<'a>,
    dialect: &'a Dialect,
    offer: &'a Offer,
    /// Where the source has what is being looked at.
    span: Span,
    /// The blend index and location of each vertex input or colour so far that states one.
    end_locations: Set<(u8, u32)>,
    /// By type.
    has_seen: Vec<bool>,
    extensions: Vec<Extension>,
}

impl Survey<'_> {
    /// `what` is what a message calls the feature.
    fn need(&mut self, feature: Feature, what: &str) -> Outcome {
        match self.offer.way_to(feature) {
            Some(Way::By(extension)) if !self.extensions.contains(&extension) => {
                self.extensions.push(extension);
            }
            Some(_) => {}
            None => return self.refuse(self.offer.lack(what, |other| other.way_to(feature))),
        }
        Ok(())
    }

    fn need_if(&mut self, is_needed: bool, feature: Feature, what: &str) -> Outcome {
        if is_needed { self.need(feature, what) } else { Ok(()) }
    }

    fn refuse(&self, message: String) -> Outcome {
        // A built-in variable that no code names has no place in the source.
        let span = Some(self.span).filter(|&span| span != Span::default());
        Err(Refusal::Unsupported { message, span })
    }

    fn is_essl(&self) -> bool {
        self.offer.version.is_essl()
    }

    fn ty(&mut self, ty: Type) -> Outcome {
        let types = &self.ir.types;
        if std::mem::replace(&mut self.has_seen[ty.index()], true) {
            return Ok(());
        }
        if let Some(keyword) = ty.keyword() {
            return self.named_type(ty, keyword);
        }
        if let Some((element, _)) = types.as_array(ty) {
            self.need_if(types.is_array(element), Feature::ArraysOfArrays, "arrays of arrays")?;
            return self.ty(element);
        }
        let is_depth_range =
            types.as_struct(ty).is_some_and(|own| self.ir.name(own.name) == DEPTH_RANGE);
        self.need_if(
            is_depth_range,
            Feature::DepthRangeType,
            "`gl_DepthRange` as a whole, in a browser",
        )?;
        types.fields(ty).iter().try_for_each(|field| self.ty(field.ty))
    }

    /// The same for the type of a variable or a value, which is no block.
    fn held_type(&mut self, ty: Type) -> Outcome {
        self.nesting(ty)?;
        self.ty(ty)
    }

    /// A block counts as a struct.
    fn nesting(&mut self, ty: Type) -> Outcome {
        let is_deep = self.ir.types.contents(ty).struct_depth > WEBGL_STRUCT_DEPTH;
        self.need_if(is_deep, Feature::DeepStructs, "structs that nest so deep, in a browser")
    }

    /// One that each invocation has for itself.
    fn own_variable(&mut self, ty: Type) -> Outcome {
        let bytes = u64::from(self.ir.types.contents(ty).words) * size_of::<u32>() as u64;
        let what = "variables of 64 KiB or more, in a browser";
        self.need_if(bytes > PRIVATE_VARIABLE_BYTES, Feature::LargeVariables, what)
    }

    fn named_type(&mut self, ty: Type, keyword: &str) -> Outcome {
        // The desktop has a `sampler2D` in its place.
        if ty == Type::EXTERNAL_SAMPLER && !self.is_essl() {
            return Ok(());
        }
        let row = words::VOCABULARY.find(keyword).and_then(words::keyword);
        match row.and_then(|row| row.keyword) {
            Some((feature, Keyword::Type(_))) => self.need(feature, &format!("`{keyword}`")),
            _ => Ok(()),
        }
    }
}
