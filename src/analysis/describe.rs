//! Declarations and built-ins in words, as a hover shows them.

use std::ops::Range;

use super::guide::Meaning;
use super::meanings::swizzled;
use super::variable_summaries::summary;
use super::{Guide, Kind, Survey};
use crate::check::Entity;
use crate::lang::keywords::{self, Keyword};
use crate::lang::variables::{self, Form, Role, Row};
use crate::lang::{Bits, Direction, Feature, PortBlock, Precision, Struct, Type, words};
use crate::preprocess::{Definition, TokenKind, in_one_line};
use crate::source::{Name, Stage};
use crate::tree::{Storage, Variable};

/// More of a value or an expansion than this is cut off.
const MOST_SCALARS: usize = 32;
const MOST_TOKENS: usize = 200;

/// What there is to say of a name.
pub struct Description {
    /// The name.
    pub range: Range<usize>,
    /// In the shading language.
    pub code: String,
    /// Plain text, or nothing.
    pub note: String,
}

impl Guide<'_> {
    /// Describes the name at a place.
    pub fn describe(&self, offset: usize) -> Option<Description> {
        let survey = self.survey;
        let at = self.skeleton.word_at(offset)?;
        let range = self.skeleton.span(at, at);
        let word = self.skeleton.text(at);
        let meaning = self.meanings[at]?;
        let (code, summary) = match meaning {
            Meaning::Declared(entity) => (survey.declaration(entity), ""),
            Meaning::Unchecked(name) => (self.unchecked_declaration(name), ""),
            Meaning::Swizzle(vector) => {
                let ty = swizzled(vector, word)?;
                (format!("{} {word}", survey.tree.spell(ty)), "")
            }
            Meaning::Macro(name) => {
                let definition = self.macro_text(self.macro_at(name, offset)?);
                (definition + &survey.expansion(range.start).unwrap_or_default(), "")
            }
            Meaning::Builtin(name) => match (words::variable(name), words::function(name)) {
                (Some(row), _) if self.skeleton.follows(at, ".") => {
                    (survey.builtin_declaration(row), summary(row))
                }
                (Some(row), _) => (survey.builtin_variable(row)?, summary(row)),
                (_, Some(row)) => {
                    let overloads: Vec<_> =
                        survey.builtin_overloads(row).map(|overload| overload.label()).collect();
                    // The function may be of another version or stage.
                    if overloads.is_empty() {
                        return None;
                    }
                    (overloads.join("\n"), row.summary)
                }
                _ => return None,
            },
        };
        let note = self.documentation(meaning, offset) + summary;
        Some(Description { range, code, note })
    }

    pub(super) fn macro_text(&self, definition: &Definition) -> String {
        let name = self.skeleton.count_before(self.survey.used_range(definition.name).start);
        self.definition_text(name)
    }
}

impl Survey {
    /// The definition of a struct or block, unless that is built in.
    pub(super) fn own_struct(&self, ty: Type) -> Option<&Struct> {
        self.tree
            .types
            .as_struct(ty)
            .filter(|definition| words::variable(definition.name).is_none())
            .filter(|_| !self.is_per_vertex(ty))
    }

    /// Whether it is the type of an element of `gl_in` or `gl_out`, which has no fields of its own.
    pub(super) fn is_per_vertex(&self, ty: Type) -> bool {
        const PER_VERTEX: Name = words::known("gl_PerVertex");
        self.tree.types.as_struct(ty).is_some_and(|definition| definition.name == PER_VERTEX)
    }

    /// The members of `gl_in` and `gl_out`. A stage has the position there even if not by itself.
    pub(super) fn per_vertex_members(&self) -> impl Iterator<Item = &'static Row> {
        let exists = |row: &Row| self.tree.has(row.needs) || row.name == "gl_Position";
        variables::TABLE.iter().filter(move |row| row.is_per_vertex && exists(row))
    }

    /// The block of inputs or outputs that the checker has made this variable of.
    pub(super) fn port_block_of(&self, variable: &Variable) -> Option<&PortBlock> {
        let block = self.tree.decorations[variable.decorations?].member_of?;
        Some(&self.tree.port_blocks[block])
    }

    pub(super) fn own_structs(&self) -> impl Iterator<Item = (Type, &Struct)> {
        self.tree.types.compounds().filter_map(|ty| Some((ty, self.own_struct(ty)?)))
    }

    pub(super) fn kind(&self, entity: Entity) -> Kind {
        match entity {
            Entity::Variable(id) if self.tree.variables[id].storage == Storage::Const => {
                Kind::Constant
            }
            Entity::Variable(_) => Kind::Variable,
            Entity::Function(_) => Kind::Function,
            Entity::Type(_) => Kind::Struct,
            Entity::Field(..) => Kind::Field,
        }
    }

    pub(super) fn declaration(&self, entity: Entity) -> String {
        let tree = &self.tree;
        match entity {
            Entity::Variable(id) => self.variable_declaration(&tree.variables[id]),
            Entity::Function(id) => self.overload(id).label(),
            Entity::Field(ty, at) => {
                let field = tree.types.fields(ty)[at as usize];
                self.typed_name(field.precision, field.ty, &tree.names[field.name])
            }
            Entity::Type(ty) => {
                let block = self.index.blocks.get(&ty);
                let keyword = block.map_or("struct ", |&storage| self.qualifier(storage));
                let field = |at| format!("    {};\n", self.declaration(Entity::Field(ty, at)));
                let fields: String = (0..tree.types.part_count(ty)).map(field).collect();
                format!("{keyword}{} {{\n{fields}}}", tree.spell(ty))
            }
        }
    }

    /// With a blank after it, unless there is none.
    fn qualifier(&self, storage: Storage) -> &'static str {
        let is_legacy = !self.tree.has(Feature::GlobalInAndOut);
        match storage {
            Storage::Const | Storage::Parameter(Direction::ConstIn) => "const ",
            Storage::Local | Storage::Global | Storage::Parameter(Direction::In) => "",
            Storage::Input if is_legacy && self.tree.stage == Stage::Vertex => "attribute ",
            Storage::Input | Storage::Output if is_legacy => "varying ",
            Storage::Input => "in ",
            Storage::Output | Storage::Parameter(Direction::Out) => "out ",
            Storage::Parameter(Direction::InOut) => "inout ",
            Storage::Uniform | Storage::Block => "uniform ",
            Storage::Buffer => "buffer ",
            Storage::Shared => "shared ",
            Storage::PortBlock => "",
        }
    }

    pub(super) fn variable_declaration(&self, variable: &Variable) -> String {
        let Variable { name, ty, precision, storage, value, .. } = *variable;
        let block = self.index.blocks.get(&self.tree.types.without_array(ty));
        let qualifier = self.qualifier(block.copied().unwrap_or(storage));
        let mut text =
            format!("{qualifier}{}", self.typed_name(precision, ty, &self.tree.names[name]));
        if let Some(constant) = value
            && ty != Type::ERROR
        {
            text += &format!(" = {}", self.constant_text(ty, self.tree.scalars(constant, ty)));
        }
        text
    }

    /// Such as `highp vec3 color`. A parameter need not have a name.
    pub(super) fn typed_name(&self, precision: Option<Precision>, ty: Type, name: &str) -> String {
        let ty = self.tree.spell(ty).to_string();
        let precision = precision.filter(|_| self.tree.has(Feature::Precisions));
        let words = [precision.map_or("", Precision::keyword), &ty, name];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn constant_text(&self, ty: Type, scalars: &[Bits]) -> String {
        let types = &self.tree.types;
        match (ty.scalar(), scalars) {
            (Some(scalar), &[bits]) => bits.display(scalar).to_string(),
            _ if scalars.len() > MOST_SCALARS => format!("{}(...)", self.tree.spell(ty)),
            _ => {
                let part = |at| {
                    let (part, own) = types.constant_part(ty, scalars, at);
                    self.constant_text(part, own)
                };
                let parts: Vec<_> = (0..types.part_count(ty)).map(part).collect();
                format!("{}({})", self.tree.spell(ty), parts.join(", "))
            }
        }
    }

    /// What the macro call that starts at a place comes to.
    fn expansion(&self, start: usize) -> Option<String> {
        let mut calls = self.file.expansions.calls().map(|span| self.used_range(span));
        let call = calls.find(|call| call.start == start)?;
        let mut tokens = self.tokens.iter().filter(|token| {
            token.kind != TokenKind::End && call.contains(&self.used_range(token.span).start)
        });
        let shown: Vec<_> = tokens.by_ref().take(MOST_TOKENS).copied().collect();
        let text = in_one_line(&self.file, &self.literals, &shown);
        let more = if tokens.next().is_some() { " ..." } else { "" };
        (!text.is_empty()).then(|| format!("\n// expands to\n{text}{more}"))
    }

    /// `None` if this shader does not have it.
    pub(super) fn builtin_variable(&self, row: &Row) -> Option<String> {
        self.tree.has(row.needs).then(|| self.builtin_declaration(row))
    }

    pub(super) fn builtin_declaration(&self, row: &Row) -> String {
        let name = row.name;
        let precision = row.precision(&self.tree.features);
        let declared_as =
            |ty: Type| self.typed_name(ty.takes_precision().then_some(precision), ty, name);
        match (row.form, row.role) {
            (_, Role::VertexInputs) => format!("in gl_PerVertex {name}[]"),
            (_, Role::VertexOutputs) => format!("out gl_PerVertex {name}[]"),
            (_, Role::TypeName) => format!("struct {name}"),
            (Form::Plain(ty), Role::Constant(value)) => {
                format!("const {} = {}", declared_as(ty), value(&self.limits))
            }
            (Form::Plain(ty), Role::Constants(values)) => {
                let [x, y, z] = values(&self.limits);
                format!("const {} = ivec3({x}, {y}, {z})", declared_as(ty))
            }
            (Form::Plain(ty), Role::WorkGroupSize) => format!("const {}", declared_as(ty)),
            (Form::Plain(ty), _) => declared_as(ty),
            (Form::Array(ty, length) | Form::Unsized(ty, length), _) => {
                format!("{}[{}]", declared_as(ty), length(&self.limits))
            }
            (Form::Struct(definition), _) => format!("{} {name}", definition.name),
            (Form::Structs(definition, length), _) => {
                format!("{} {name}[{length}]", definition.name)
            }
        }
    }

    /// The type of a built-in variable, or that a keyword names.
    pub(super) fn builtin_type(&self, name: Name) -> Option<Type> {
        let keyword = words::keyword(name).map(|row| row.meaning(&self.tree.features));
        match (keyword, words::variable(name).map(|row| row.form)) {
            (Some(keywords::Meaning::Keyword(Keyword::Type(ty))), _)
            | (_, Some(Form::Plain(ty))) => Some(ty),
            _ => None,
        }
    }
}
