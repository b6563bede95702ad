//! The names by which a shader is tied to the other stage, and to the script that draws with it.

use super::Guide;
use super::guide::{Meaning, Typing};
use super::unchecked::Sort;
use crate::check::Entity;
use crate::source::Set;
use crate::tree::Storage;

/// Two shaders of a program that have the same port must go on spelling it alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Port {
    pub kind: PortKind,
    pub name: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum PortKind {
    Attribute,
    Varying,
    FragmentOutput,
    Uniform,
    Block,
    /// The type of a uniform or a varying, or of a part of one.
    Struct,
    /// Of such a struct, or of a block.
    Field {
        owner: String,
    },
}

impl PortKind {
    /// Whether a script gives it its value by its name.
    pub fn is_set_by_name(&self) -> bool {
        matches!(self, Self::Uniform | Self::Attribute | Self::Block)
    }
}

impl Guide<'_> {
    /// Each, in whatever `#if` group, with the offset of its name in a declaration.
    pub fn ports(&self) -> Vec<(Port, usize)> {
        let skeleton = &self.skeleton;
        let mut ports = Vec::new();
        // A struct is declared before what has it, so from the end all that has it is seen first.
        let mut shared = Set::default();
        for at in (0..self.meanings.len()).rev().filter(|&at| self.is_declaration(at)) {
            let Some(kind) = self.port_kind(at, &shared) else { continue };
            let written = skeleton.declared_type(at).and_then(|ty| self.typings[ty]);
            shared.extend(written.or(self.typings[at]).map(|typing| match typing {
                Typing::Checked(ty) => Typing::Checked(self.survey.tree.types.without_array(ty)),
                unchecked @ Typing::Unchecked(_) => unchecked,
            }));
            ports.push((Port { kind, name: skeleton.text(at).to_owned() }, skeleton.start(at)));
        }
        ports
    }

    /// `shared` has the types of the ports that are declared after the lexeme.
    fn port_kind(&self, at: usize, shared: &Set<Typing>) -> Option<PortKind> {
        let skeleton = &self.skeleton;
        let tree = &self.survey.tree;
        let is_shared = |name: usize| self.typings[name].is_some_and(|own| shared.contains(&own));
        let is_block = |name: usize| skeleton.is_block_name(name);
        if let Some(owner) = skeleton.context(at).bracket.and_then(|open| skeleton.owner(open)) {
            let field = || PortKind::Field { owner: skeleton.text(owner).to_owned() };
            return (is_block(owner) || is_shared(owner)).then(field);
        }
        if skeleton.text(at + 1) == "{" {
            let named = is_shared(at).then_some(PortKind::Struct);
            return match self.stated_storage(at) {
                _ if !is_block(at) => named,
                Some(Storage::Input | Storage::Output) => Some(PortKind::Varying),
                _ => Some(PortKind::Block),
            };
        }
        let is_checked = self.checked.contains_key(&skeleton.start(at));
        let storage = match self.meanings[at]? {
            Meaning::Declared(Entity::Variable(id)) if is_checked => tree.variables[id].storage,
            _ if !is_checked && self.sort(at) == Sort::Variable => self.unchecked_storage(at),
            _ => return None,
        };
        match storage {
            _ if self.survey.is_varying(storage) => Some(PortKind::Varying),
            Storage::Input => Some(PortKind::Attribute),
            Storage::Output => Some(PortKind::FragmentOutput),
            Storage::Uniform => Some(PortKind::Uniform),
            _ => None,
        }
    }
}
