//! What text that is out of sight may do for a shader, and what the shader has needed of that.

use std::cell::{Cell, RefCell};

use super::dependencies::is_in_dependency;
use super::dormant::Dormant;
use super::inventory::Names;
use super::plan::{Form, Plan, Subject};
use crate::Extension;
use crate::preprocess::HOLE;
use crate::project::libraries::Route;
use crate::project::outline::Outline;

/// Names of ESSL 1.00 that shaders of 3.00 often define as macros, for the sake of older pieces.
#[rustfmt::skip]
const RENAMED_FOR_ESSL_300: [&str; 7] = [
    "texture2D", "texture2DProj", "texture2DLod", "texture2DLodEXT", "textureCube", "textureCubeLodEXT",
    "gl_FragColor",
];

/// Why a name that the shader does not declare is no error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Excuse {
    Library,
    Dormant,
    Script,
    Pragma,
    LoosePiece,
    OtherShader,
    Builder,
    Dependency,
}

impl Excuse {
    pub fn reason(self, name: &str) -> String {
        let source = match self {
            Self::Library => "its library may declare",
            Self::Dormant => "only some builds declare",
            Self::Script => "a script may define or replace",
            Self::Pragma => "the tool that reads its pragmas may declare",
            Self::LoosePiece => "a piece whose place is not in sight declares",
            Self::OtherShader => "the shader that it goes into may declare",
            Self::Dependency => "a package that the project imports declares",
            Self::Builder => "the code that puts it together may declare",
        };
        format!("{source} `{name}`")
    }
}

pub struct Leeway<'a> {
    subject: &'a Subject<'a>,
    outline: &'a Outline<'a>,
    plan: &'a Plan,
    route: &'a Route<'a>,
    /// Whether code that is out of sight may put pieces before the shader.
    is_open: bool,
    pub dormant: Dormant,
    /// The first name that was excused.
    pub excused: RefCell<Option<(Excuse, String)>>,
    pub has_needed_loose_piece: Cell<bool>,
}

impl<'a> Leeway<'a> {
    pub fn new(subject: &'a Subject<'a>, outline: &'a Outline<'a>, plan: &'a Plan) -> Self {
        let route = &subject.routes[plan.route];
        Self {
            subject,
            outline,
            plan,
            route,
            is_open: !subject.is_sealed() && !route.is_complete(),
            dormant: Dormant::default(),
            excused: RefCell::default(),
            has_needed_loose_piece: Cell::default(),
        }
    }

    pub fn may_declare(&self, name: &str) -> bool {
        let Some(excuse) = self.excuse(name) else { return false };
        self.excused.borrow_mut().get_or_insert_with(|| (excuse, name.to_owned()));
        if excuse == Excuse::LoosePiece {
            self.has_needed_loose_piece.set(true);
        }
        true
    }

    fn excuse(&self, name: &str) -> Option<Excuse> {
        let Subject { catalog, id, settings, .. } = self.subject;
        let is_piece = self.plan.form != Form::Whole;
        let starts_in_function =
            self.plan.form == Form::Statements || self.outline.stray_braces > 0;
        let is_a_local = || starts_in_function && catalog.has_beside(Names::Local, name, id);
        let is_renamed = self.plan.head.is_essl_300 && RENAMED_FOR_ESSL_300.contains(&name);
        // A macro's default may name what the includer is to declare, or to define the macro as.
        let is_indirect = !self.outline.words.contains(name);
        // Scripts spell every uniform, but one that some shader declares is for each to declare.
        let is_open_to_words =
            is_piece || self.plan.is_joined && !catalog.has_beside(Names::Uniform, name, id);
        // In another build, unseen code defines macros, and so it does where it joins pieces.
        let has_builder = is_piece || self.plan.is_joined || !self.plan.needs.is_empty();
        if settings.is_exact {
            None
        } else if self.route.may_declare(name, is_piece) {
            Some(Excuse::Library)
        } else if self.dormant.declares(name) {
            Some(Excuse::Dormant)
        } else if self.subject.is_sealed() {
            None
        } else if self.is_scripts_macro(name) {
            Some(Excuse::Script)
        } else if self.is_open && self.outline.pragmas.contains(name) {
            Some(Excuse::Pragma)
        } else if self.is_open && catalog.loose.declares_beside(name, id) {
            Some(Excuse::LoosePiece)
        } else if is_piece
            && (catalog.has_beside(Names::Exported, name, id)
                || is_a_local()
                || is_renamed
                || is_indirect)
        {
            Some(Excuse::OtherShader)
        } else if is_open_to_words && catalog.spells(name) || has_builder && is_in_capitals(name) {
            Some(Excuse::Builder)
        } else if is_piece && is_in_dependency(self.subject, name) {
            Some(Excuse::Dependency)
        } else {
            None
        }
    }

    /// Scripts also name uniforms, so a word in small letters counts only if the shader's own script
    /// defines or replaces it.
    fn is_scripts_macro(&self, name: &str) -> bool {
        let Subject { catalog, script, .. } = self.subject;
        script.macros.contains(name) || is_in_capitals(name) && catalog.is_named_by_script(name)
    }

    /// Whether the project has a build in which a macro is otherwise.
    pub fn may_change(&self, name: &str, is_defined: bool) -> bool {
        let Subject { catalog, id, script, settings, snippet, sources, .. } = self.subject;
        let is_assumed = self.plan.stage_macros.iter().any(|assumed| assumed.name == name);
        if settings.is_exact || settings.defines.contains_key(name) || is_assumed {
            return false;
        }
        if Extension::from_directive_name(name).is_some() {
            return is_defined && !settings.lists_extensions && !settings.is_native();
        }
        if name.starts_with(HOLE) || self.plan.needs.iter().any(|assumed| assumed.name == name) {
            return true;
        }
        if self.subject.is_sealed() || name.starts_with("GL_") {
            return false;
        }
        // Whatever takes it out of sight may define any macro.
        let is_handed_on = match self.plan.form {
            Form::Whole => self.is_open && sources.project.is_in_package(snippet.file.folder()),
            Form::Declarations | Form::Statements => catalog.imported.contains(&id.file),
        };
        let is_named = catalog.spells(name) || catalog.loose.macros.contains(name);
        self.route.may_change(name).unwrap_or_else(|| {
            let is_set_by_script = script.macros.contains(name) || catalog.macros.contains(name);
            is_set_by_script || !is_defined && (is_named || self.plan.is_joined || is_handed_on)
        })
    }
}

/// As macros are named.
fn is_in_capitals(name: &str) -> bool {
    name.len() > 1 && !name.contains(char::is_lowercase)
}
