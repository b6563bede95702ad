//! Whether what two shaders declare under one name is the same.

use super::Declared;
use crate::diagnostic::{Code, Report};
use crate::lang::{Field, Precision, Type};
use crate::source::{Set, Span, Stage};
use crate::tree::Tree;

/// How the two declarations differ. Each pair is the vertex shader's, then the fragment shader's.
pub(super) struct Difference {
    aspect: &'static str,
    sides: [(Span, String); 2],
}

impl Difference {
    pub fn new(aspect: &'static str, sides: [(Span, String); 2]) -> Self {
        Self { aspect, sides }
    }

    fn of_layout(pair: [Field; 2]) -> Self {
        let order = |it: Field| if it.row_major { "`row_major`" } else { "`column_major`" };
        Self::new("layout", pair.map(|it| (it.span, order(it).into())))
    }

    /// `kind` is `varying`, `uniform` or `block`.
    pub fn report(self, code: Code, kind: &str, name: &str) -> Report {
        let [(first, there), (second, here)] = self.sides;
        let message = format!("the shaders disagree on the {} of the {kind} `{name}`", self.aspect);
        let report = Report::error(code, second, message)
            .in_stage(Stage::Fragment)
            .label(format!("{here} in the fragment shader"))
            .related_in(Stage::Vertex, first, format!("{there} in the vertex shader"));
        match self.aspect {
            "precision" => report.help("state the same precision in both declarations"),
            _ => report,
        }
    }
}

pub(super) struct Matcher<'a> {
    trees: [&'a Tree; 2],
    /// The structs that have been found to agree, and whether in precision too.
    agreed: Set<([Type; 2], bool)>,
}

impl<'a> Matcher<'a> {
    pub fn new(trees: [&'a Tree; 2]) -> Self {
        Self { trees, agreed: Set::default() }
    }

    pub fn compare(
        &mut self,
        pair: [Declared<'_>; 2],
        with_precision: bool,
    ) -> Result<(), Difference> {
        let fields = pair.map(|Declared { variable: it, .. }| Field {
            row_major: it.row_major,
            ..Field::new(it.name, it.span, it.ty, it.precision)
        });
        if fields[0].row_major != fields[1].row_major {
            return Err(Difference::of_layout(fields));
        }
        self.compare_fields(fields, with_precision)
    }

    fn compare_fields(&mut self, pair: [Field; 2], with_precision: bool) -> Result<(), Difference> {
        let trees = self.trees;
        let differ = |aspect, describe: &dyn Fn(&Tree, Field) -> String| {
            Err(Difference::new(
                aspect,
                [0, 1].map(|at| (pair[at].span, describe(trees[at], pair[at]))),
            ))
        };
        let spelled = |tree: &Tree, it: Field| format!("`{}`", tree.spell(it.ty));
        let elements = [0, 1].map(|at| trees[at].types.without_array(pair[at].ty));
        let lengths = [0, 1].map(|at| trees[at].types.as_array(pair[at].ty).map(|it| it.1));
        let structs = [0, 1].map(|at| trees[at].types.as_struct(elements[at]));

        if lengths[0] != lengths[1] {
            return differ("type", &spelled);
        }
        if pair[0].row_major != pair[1].row_major && trees[0].types.contents(pair[0].ty).has_matrix
        {
            return Err(Difference::of_layout(pair));
        }
        let [Some(first), Some(second)] = structs else {
            if elements[0].keyword() != elements[1].keyword() {
                return differ("type", &spelled);
            }
            // Chromium lets the precisions of a sampler differ.
            let is_sampler = elements[0].is_sampler();
            if with_precision && !is_sampler && pair[0].precision != pair[1].precision {
                return differ("precision", &|_, it| {
                    format!("`{}`", it.precision.map_or("", Precision::keyword))
                });
            }
            return Ok(());
        };
        if trees[0].names[first.name] != trees[1].names[second.name] {
            return differ("type", &spelled);
        }
        if self.agreed.contains(&(elements, with_precision)) {
            return Ok(());
        }
        if first.fields.len() != second.fields.len() {
            return Err(Difference::new(
                "number of fields",
                [first, second].map(|it| (it.span, it.fields.len().to_string())),
            ));
        }
        for (&a, &b) in first.fields.iter().zip(&second.fields) {
            let names = [&trees[0].names[a.name], &trees[1].names[b.name]];
            if names[0] != names[1] {
                return Err(Difference::new(
                    "fields",
                    [(a.span, format!("`{}`", names[0])), (b.span, format!("`{}`", names[1]))],
                ));
            }
            self.compare_fields([a, b], with_precision)?;
        }
        self.agreed.insert((elements, with_precision));
        Ok(())
    }
}
