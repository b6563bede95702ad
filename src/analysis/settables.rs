//! What a script sets by name, with its types as TypeScript has them.

use std::ops::Range;

use super::Survey;
use crate::lang::{Scalar, ScalarKind, Type};
use crate::source::Stage;
use crate::tree::{Storage, Tree};

/// Structs of structs let a short text declare any number of names. No device has room for this many.
const MOST_PATHS: usize = 1 << 14;
/// In a template literal type, any subscript.
const SUBSCRIPT: &str = "[${number}]";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SettableKind {
    Uniform,
    Attribute,
    Block,
}

pub struct Settable {
    pub kind: SettableKind,
    pub name: String,
    /// Of the name in its declaration.
    pub range: Range<usize>,
    /// Of a uniform: the type of its value.
    pub value: String,
    /// The names by which WebGL finds it or its parts, as the insides of template literal types.
    pub paths: Vec<String>,
}

impl Survey {
    /// The uniforms, attributes and blocks of the live text. `None` if they have too many parts.
    pub fn settables(&self) -> Option<Vec<Settable>> {
        let tree = &self.tree;
        let mut room = MOST_PATHS;
        let mut settables = Vec::new();
        for (_, global) in tree.global_variables().filter(|(_, global)| global.builtin.is_none()) {
            let block = || tree.types.as_struct(tree.types.without_array(global.ty));
            let (kind, name, span) = match global.storage {
                Storage::Uniform => (SettableKind::Uniform, global.name, global.span),
                Storage::Input if tree.stage == Stage::Vertex => {
                    (SettableKind::Attribute, global.name, global.span)
                }
                Storage::Block => match block() {
                    Some(block) => (SettableKind::Block, block.name, block.span),
                    None => continue,
                },
                _ => continue,
            };
            let name = tree.names[name].to_owned();
            let mut lister = Lister { tree, paths: Vec::new(), room: &mut room };
            let value = match kind {
                SettableKind::Uniform => lister.value(global.ty, name.clone())?,
                SettableKind::Block if tree.types.is_array(global.ty) => {
                    lister.add(format!("{name}{SUBSCRIPT}")).map(|()| String::new())?
                }
                _ => lister.add(name.clone()).map(|()| String::new())?,
            };
            let range = self.used_range(span);
            settables.push(Settable { kind, name, range, value, paths: lister.paths });
        }
        Some(settables)
    }
}

struct Lister<'a> {
    tree: &'a Tree,
    paths: Vec<String>,
    room: &'a mut usize,
}

impl Lister<'_> {
    fn add(&mut self, path: String) -> Option<()> {
        *self.room = self.room.checked_sub(1)?;
        self.paths.push(path);
        Some(())
    }

    /// The type of the value at a path. It adds the paths of the leaves.
    fn value(&mut self, ty: Type, path: String) -> Option<String> {
        let Tree { types, names, .. } = self.tree;
        if let Some((element, _)) = types.as_array(ty) {
            let value = self.value(element, format!("{path}{SUBSCRIPT}"))?;
            if types.as_struct(element).is_some() {
                return Some(format!("readonly {value}[]"));
            }
            // WebGL takes an array's name for that of its first element.
            self.add(path)?;
            let elements = format!("ArrayLike<{value}>");
            let is_flattened = element.is_vector() || element.is_matrix();
            return Some(if is_flattened { elements + " | ArrayLike<number>" } else { elements });
        }
        if let Some(definition) = types.as_struct(ty) {
            let mut fields = Vec::new();
            for field in &definition.fields {
                let name = &names[field.name];
                let value = self.value(field.ty, format!("{path}.{name}"))?;
                fields.push(format!("{name}: {value}"));
            }
            return Some(format!("{{ {} }}", fields.join("; ")));
        }
        self.add(path)?;
        Some(leaf(ty))
    }
}

/// Each library has its own class of textures, so a sampler's value is `unknown`.
fn leaf(ty: Type) -> String {
    let Some(scalar) = ty.scalar() else { return "unknown".into() };
    let (component, array) = match scalar.kind {
        ScalarKind::Float if scalar == Scalar::DOUBLE => ("number", "Float64Array"),
        ScalarKind::Float => ("number", "Float32Array"),
        ScalarKind::Int => ("number", "Int32Array"),
        ScalarKind::Uint => ("number", "Uint32Array"),
        ScalarKind::Bool => ("boolean", "Int32Array"),
    };
    if ty.is_matrix() {
        format!("readonly number[] | {array}")
    } else if ty.is_vector() {
        format!("readonly [{}] | {array}", vec![component; ty.rows().into()].join(", "))
    } else {
        component.into()
    }
}
