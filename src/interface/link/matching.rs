//! Whether what two stages declare under one name is the same.
//!
//! Each array of two here has the earlier stage's side first. The stages have their own tables of
//! types and names, so structs are compared part by part, and names by their spelling.

use crate::diagnostic::{Code, Report};
use crate::interface::{Checked, Declared};
use crate::lang::{Field, Length, Precision, Struct, Type};
use crate::source::{Set, Span, Stage};
use crate::tree::Tree;

/// The first way in which two declarations differ.
pub(super) struct Difference {
    /// It completes "the shaders disagree on the ...".
    aspect: &'static str,
    /// Where each stage has its say, and what it says.
    sides: [(Span, String); 2],
    help: Option<&'static str>,
}

impl Difference {
    fn new(aspect: &'static str, sides: [(Span, String); 2]) -> Self {
        Self { aspect, sides, help: None }
    }

    /// `pair` are the variables that differ, and `noun` is what to call them.
    pub fn report(self, code: Code, noun: &str, pair: [Declared<'_>; 2]) -> Report {
        self.report_on(code, noun, pair[1].name(), pair.map(Declared::stage))
    }

    pub fn report_on(self, code: Code, noun: &str, name: &str, stages: [Stage; 2]) -> Report {
        let Self { aspect, sides, help } = self;
        let [(earlier_span, earlier_says), (later_span, later_says)] = sides;
        let [earlier, later] = stages;
        let message = format!("the shaders disagree on the {aspect} of the {noun} `{name}`");
        let report = Report::error(code, later_span, message)
            .in_stage(later)
            .label(format!("{later_says} in the {later} shader"))
            .related_in(earlier, earlier_span, format!("{earlier_says} in the {earlier} shader"));
        match help {
            Some(help) => report.help(help),
            None => report,
        }
    }
}

/// Compares two variables in one aspect, which `describe` puts in words.
pub(super) fn compare_by(
    aspect: &'static str,
    pair: [Declared<'_>; 2],
    describe: fn(Declared<'_>) -> &'static str,
) -> Result<(), Difference> {
    if describe(pair[0]) == describe(pair[1]) {
        return Ok(());
    }
    Err(Difference::new(aspect, pair.map(|side| (side.variable.span, describe(side).into()))))
}

/// The same for what has been put in words already.
pub(super) fn compare_texts(
    aspect: &'static str,
    sides: [(Span, String); 2],
) -> Result<(), Difference> {
    if sides[0].1 == sides[1].1 { Ok(()) } else { Err(Difference::new(aspect, sides)) }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Precisions {
    MustMatch,
    MayDiffer,
}

/// Compares the types of variables in two stages.
pub(super) struct Matcher<'a> {
    trees: [&'a Tree; 2],
    /// The structs that have been found to agree. Without this, a struct that holds another twice
    /// would double the work at each level.
    agreed: Set<([Type; 2], Precisions)>,
    struct_names_match: bool,
}

/// A variable, or a field at any depth within it, as one stage has it.
#[derive(Clone, Copy)]
struct Side<'a> {
    tree: &'a Tree,
    field: Field,
}

impl<'a> Matcher<'a> {
    pub fn new(earlier: &'a Checked, later: &'a Checked) -> Self {
        Self {
            trees: [&earlier.tree, &later.tree],
            agreed: Set::default(),
            struct_names_match: true,
        }
    }

    /// Lets structs with the same fields match whatever their own names are.
    pub fn with_any_struct_names(self) -> Self {
        Self { struct_names_match: false, ..self }
    }

    pub fn compare(
        &mut self,
        pair: [Declared<'_>; 2],
        precisions: Precisions,
    ) -> Result<(), Difference> {
        // A block's own order counts even if it holds no matrix.
        compare_by("layout", pair, |side| matrix_order(side.variable.row_major))?;
        self.compare_fields(compared_fields(pair), precisions)
    }

    fn compare_fields(
        &mut self,
        pair: [Field; 2],
        precisions: Precisions,
    ) -> Result<(), Difference> {
        let first = Side { tree: self.trees[0], field: pair[0] };
        let second = Side { tree: self.trees[1], field: pair[1] };
        let differ = |aspect, describe: fn(Side<'a>) -> String| {
            Difference::new(aspect, [first, second].map(|side| (side.field.span, describe(side))))
        };
        if first.name() != second.name() {
            return Err(differ("fields", |side| format!("`{}`", side.name())));
        }
        if !first.lengths().eq(second.lengths()) {
            return Err(differ("type", Side::quoted_type));
        }
        if first.field.row_major != second.field.row_major && first.has_matrix() {
            return Err(differ("layout", |side| matrix_order(side.field.row_major).into()));
        }
        if first.element().keyword() != second.element().keyword()
            || self.struct_names_match && first.struct_name() != second.struct_name()
        {
            return Err(differ("type", Side::quoted_type));
        }
        if let (Some(first_struct), Some(second_struct)) = (first.as_struct(), second.as_struct()) {
            let key = ([first.element(), second.element()], precisions);
            if !self.agreed.contains(&key) {
                self.compare_structs([first_struct, second_struct], precisions)?;
                self.agreed.insert(key);
            }
            return Ok(());
        }
        // Chromium lets the precisions of a sampler differ.
        if precisions == Precisions::MustMatch
            && (!first.element().is_opaque() || first.tree.spec.is_native())
            && first.field.precision != second.field.precision
        {
            let help = Some("state the same precision in both declarations");
            return Err(Difference { help, ..differ("precision", Side::quoted_precision) });
        }
        Ok(())
    }

    fn compare_structs(
        &mut self,
        pair: [&Struct; 2],
        precisions: Precisions,
    ) -> Result<(), Difference> {
        if pair[0].fields.len() != pair[1].fields.len() {
            let counts = pair.map(|side| (side.span, side.fields.len().to_string()));
            return Err(Difference::new("number of fields", counts));
        }
        for (&first, &second) in pair[0].fields.iter().zip(&pair[1].fields) {
            self.compare_fields([first, second], precisions)?;
        }
        Ok(())
    }
}

/// The variables as fields. An array of uniforms or blocks that is sized by use may be shorter than the
/// other stage's, and then only their elements are compared.
fn compared_fields(pair: [Declared<'_>; 2]) -> [Field; 2] {
    let fields = pair.map(Declared::as_field);
    if !pair[0].shader.is_native() || pair[0].role().is_some() {
        return fields;
    }
    let [Some(first), Some(second)] = pair.map(Declared::array_length) else { return fields };
    let shorter = if first < second { pair[0] } else { pair[1] };
    if first == second || !shorter.decorations().is_sized_by_use {
        return fields;
    }
    pair.map(|array| Field { ty: array.tree().types.part(array.ty(), 0), ..array.as_field() })
}

impl<'a> Side<'a> {
    fn name(self) -> &'a str {
        &self.tree.names[self.field.name]
    }

    fn lengths(self) -> impl Iterator<Item = Length> {
        self.tree.types.lengths(self.field.ty)
    }

    fn has_matrix(self) -> bool {
        self.tree.types.contents(self.field.ty).has_matrix
    }

    /// Its type, or that of an element if it is an array.
    fn element(self) -> Type {
        self.tree.types.without_array(self.field.ty)
    }

    fn as_struct(self) -> Option<&'a Struct> {
        self.tree.types.as_struct(self.element())
    }

    fn struct_name(self) -> Option<&'a str> {
        Some(&self.tree.names[self.as_struct()?.name])
    }

    fn quoted_type(self) -> String {
        format!("`{}`", self.tree.spell(self.field.ty))
    }

    fn quoted_precision(self) -> String {
        format!("`{}`", self.field.precision.map_or("", Precision::keyword))
    }
}

fn matrix_order(is_row_major: bool) -> &'static str {
    if is_row_major { "`row_major`" } else { "`column_major`" }
}
