//! The qualifiers of global variables, and the types that inputs and outputs may have.

use super::availability::suggest_version;
use super::layout::Part;
use super::qualifiers::Kind::{self, Const, Invariant, Layout, Precision};
use super::scope::Symbol;
use super::{Checker, Declaration, Named, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{BuiltinVariable, Feature, Interpolation, Sampling, Type, words};
use crate::source::Span;
use crate::tree::{Role, Storage, Variable};

impl Checker<'_> {
    pub(super) fn qualify_global(&mut self, qualifiers: &Qualifiers, variable: &mut Variable) {
        variable.storage = match qualifiers.storage() {
            Some((qualifier, span)) => self.global_storage(qualifier, span),
            None if qualifiers.has(Const) => Storage::Const,
            None => Storage::Global,
        };
        let role = self.tree.role(variable);
        let place = role.map_or("this kind of variable", Role::described);
        let allowed: &[Kind] = match (role, variable.storage) {
            (Some(Role::Varying), _) => {
                &[Invariant, Kind::Interpolation, Layout, Kind::Sampling, Kind::Storage, Precision]
            }
            (_, Storage::Const) => &[Invariant, Layout, Const, Precision],
            _ => &[Invariant, Layout, Kind::Storage, Precision],
        };
        self.allow_only(qualifiers, allowed, place);
        if qualifiers.has(Layout) {
            let parts: &[Part] = match role {
                Some(Role::Attribute) => &[Part::Location],
                Some(Role::FragmentOutput) => &[Part::Location, Part::BlendIndex, Part::Depth],
                _ => &[],
            };
            self.allow_layout(qualifiers.layout, parts, place);
        }
        variable.interpolation = qualifiers.interpolation.unwrap_or(Interpolation::Smooth);
        variable.sampling = qualifiers.sampling.unwrap_or(Sampling::Center);
        variable.invariant_by_pragma = self.invariant_all && variable.storage == Storage::Output;
        if let Some(span) = qualifiers.span(Invariant) {
            variable.invariant = self.require_may_be_invariant(variable, span);
        }
    }

    fn global_storage(&mut self, qualifier: Qualifier, span: Span) -> Storage {
        let has_attributes = Role::of_inputs(self.tree.stage) == Role::Attribute;
        let (storage, old_word) = match qualifier {
            Qualifier::Uniform => return Storage::Uniform,
            Qualifier::Varying => return self.tree.varying_storage(),
            Qualifier::Attribute if has_attributes => return Storage::Input,
            Qualifier::Attribute => {
                let message = format!("a {} shader has no attributes", self.tree.stage);
                let report = Report::error(Code::OTHER_STAGE, span, message);
                self.report(report.help("pass the value on in a `varying`"));
                return Storage::Input;
            }
            Qualifier::In => {
                (Storage::Input, Some(if has_attributes { "attribute" } else { "varying" }))
            }
            Qualifier::Out => (
                Storage::Output,
                (self.tree.varying_storage() == Storage::Output).then_some("varying"),
            ),
            _ => {
                self.misplaced(span, "a global variable");
                return Storage::Global;
            }
        };
        if !self.has(Feature::GlobalInAndOut) {
            let message = format!(
                "in {}, `{}` is for parameters only",
                self.tree.version,
                self.spelling(span)
            );
            let report = Report::error(Code::OTHER_VERSION, span, message);
            let report = match old_word {
                Some(word) => report.help(format!("write `{word}`")).fix(span, word),
                None => report.help("write to `gl_FragColor`"),
            };
            self.report(suggest_version(report, Feature::GlobalInAndOut));
        }
        storage
    }

    fn require_may_be_invariant(&mut self, variable: &Variable, span: Span) -> bool {
        let is_interpolated = variable.builtin != Some(BuiltinVariable::FrontFacing);
        let may = match variable.storage {
            Storage::Output => true,
            Storage::Input => is_interpolated && self.has(Feature::InvariantInputs),
            _ => false,
        };
        if !may {
            let what = if self.has(Feature::LegacyQualifiers) {
                "varyings and outputs"
            } else {
                "outputs"
            };
            self.error(Code::INVARIANT, span, format!("only {what} can be `invariant`"));
        }
        may
    }

    /// `invariant name;`
    pub fn declare_invariant(&mut self, qualifiers: &Qualifiers, named: Named) {
        let Some(keyword) = qualifiers.span(Invariant) else {
            let message = format!("`{}` needs a type before it", self.text(named.name));
            self.error(Code::SYNTAX, named.span, message);
            return self.declare_broken(named);
        };
        if !self.is_global() {
            return self.misplaced(keyword, "anything inside a function");
        }
        self.allow_only(qualifiers, &[Invariant], "a variable that is already declared");
        let symbol = match words::variable(named.name) {
            Some(row) => self.builtin_variable(row, named).map(Symbol::Variable),
            None => self.scopes.find(named.name),
        };
        match symbol {
            Some(Symbol::Variable(id)) => {
                let variable = self.tree.variables[id];
                if self.require_may_be_invariant(&variable, keyword) && variable.used {
                    self.tolerate(
                        named.span,
                        "`invariant` must come before a variable's first use",
                    );
                }
                self.tree.variables[id].invariant = true;
            }
            Some(Symbol::Broken) => {}
            Some(_) => self.error(Code::INVARIANT, named.span, "this is not an output"),
            None => self.unknown_variable(named),
        }
    }

    /// Applies `layout(location = ..., index = ...)`.
    pub(super) fn locate(&mut self, declaration: &Declaration, variable: &mut Variable) {
        let Some(layout) = declaration.layout.map(|id| self.layouts[id]) else { return };
        if let Some((_, span)) = layout.depth {
            self.error(Code::LAYOUT, span, "a promise about depth applies to `gl_FragDepth` only");
        }
        match (layout.blend_index, layout.location) {
            (Some((2.., span)), _) => self.error(Code::LAYOUT, span, "`index` must be 0 or 1"),
            (Some((_, span)), None) => self.error(Code::LAYOUT, span, "`index` needs a `location`"),
            (index, _) => variable.blend_index = index.map(|(index, _)| index as u8),
        }
        let Some((location, span)) = layout.location else { return };
        variable.location = Some(location);
        let most = self.limits.max_vertex_attribs;
        if !declaration.is_first {
            self.error(Code::LAYOUT, variable.span, "a declaration with a location has one name");
        } else if variable.storage == Storage::Input && location >= most {
            self.error(
                Code::LOCATION,
                span,
                format!("an attribute's location must be below {most}"),
            );
        }
    }

    /// Without `is_named`, only what Chromium asks of a declaration that has no variable.
    pub(super) fn check_interface_type(&mut self, variable: &Variable, is_named: bool) {
        let Some(role) = self.tree.role(variable).filter(|_| variable.ty != Type::ERROR) else {
            return;
        };
        let types = &self.tree.types;
        let (element, contents) = (types.without_array(variable.ty), types.contents(variable.ty));
        let (is_array, is_struct) = (element != variable.ty, element.is_compound());
        let is_varying = role == Role::Varying;
        let may_be_struct = is_varying && self.has(Feature::StructVaryings);
        let is_looked_at = is_named || is_array && role == Role::Attribute;
        if is_struct && !may_be_struct && !is_looked_at {
            return self
                .tolerate(variable.span, &format!("{} cannot be a struct", role.described()));
        }
        let faults = [
            (is_struct && !may_be_struct, "be a struct"),
            (is_array && role == Role::Attribute, "be an array"),
            (contents.has_bool, "hold a `bool`"),
            (
                contents.has_integer && !self.has(Feature::IntegerInterface),
                "hold integers in ESSL 1.00",
            ),
            (contents.has_matrix && role == Role::FragmentOutput, "be a matrix"),
            (is_struct && is_array, "be an array of structs"),
            (is_struct && types.contents(element).has_array, "be a struct that holds an array"),
            (contents.struct_depth > 1, "be a struct that holds a struct"),
        ];
        if let Some((_, fault)) = faults.iter().find(|(holds, _)| *holds) {
            self.error(
                Code::INTERFACE_TYPE,
                variable.span,
                format!("{} cannot {fault}", role.described()),
            );
        } else if is_varying
            && contents.has_integer
            && variable.interpolation != Interpolation::Flat
        {
            let report = Report::error(
                Code::INTERFACE_TYPE,
                variable.span,
                "integers cannot be interpolated",
            );
            self.report(report.help("put `flat` first in the declaration"));
        }
    }
}
