//! What to say of an input that the stage before does not write: most often, that stage spells it a
//! little differently.

use crate::diagnostic::{Code, Report, nearest};
use crate::interface::{Checked, Declared};
use crate::source::{Id, Map, Set, Span};
use crate::tree::{ExprKind, Storage, Variable};

/// What people put before or after a varying's name to say what it is, in small letters.
const MARKS: [&str; 14] = [
    "v", "f", "o", "i", "in", "out", "vs", "fs", "var", "vert", "frag", "vertex", "fragment",
    "varying",
];

/// The producer's outputs that the consumer does not declare.
pub(super) struct Spares<'a> {
    producer: &'a Checked,
    /// In order.
    outputs: Vec<Declared<'a>>,
    /// The [`stem`] of each.
    stems: Vec<String>,
    /// The producer's globals that are no outputs, by name.
    namesakes: Map<&'a str, &'a Variable>,
    /// Where the consumer names each variable, its declaration apart.
    uses: Map<Id<Variable>, Vec<Span>>,
    /// Every name that the consumer declares, in any scope.
    taken: Set<&'a str>,
}

impl<'a> Spares<'a> {
    #[cold]
    pub fn new(producer: &'a Checked, consumer: &'a Checked) -> Self {
        let inputs: Set<_> = consumer.declared(Storage::Input).map(Declared::name).collect();
        let outputs = producer.declared(Storage::Output);
        let outputs: Vec<_> = outputs.filter(|output| !inputs.contains(output.name())).collect();
        let stems = outputs.iter().map(|output| stem(output.name())).collect();

        let mut namesakes = Map::default();
        for (_, global) in producer.tree.global_variables() {
            namesakes.insert(&producer.tree.names[global.name], global);
        }
        let mut uses: Map<_, Vec<_>> = Map::default();
        for (_, expr) in consumer.tree.exprs.iter() {
            if let ExprKind::Variable(id) = expr.kind {
                uses.entry(id).or_default().push(expr.span);
            }
        }
        let names = &consumer.tree.names;
        let taken =
            consumer.tree.variables.iter().map(|(_, variable)| &names[variable.name]).collect();
        Self { producer, outputs, stems, namesakes, uses, taken }
    }

    pub fn report_missing(&self, input: Declared<'_>) -> Report {
        let (stage, name) = (self.producer.stage(), input.name());
        let message = format!("the {stage} shader has no varying `{name}`");
        if let Some(output) = self.meant_by(name) {
            let meant = output.name();
            let report = input
                .error(Code::MISSING_VARYING, format!("{message}, but has `{meant}`"))
                .related_in(stage, output.variable.span, format!("it has `{meant}`"))
                .help(format!(
                    "write `{meant}` here, or `{name}` there: varyings are matched by name"
                ));
            return self.rename(report, input, meant);
        }
        let report = input.error(Code::MISSING_VARYING, message);
        if let Some(namesake) = self.namesakes.get(name) {
            return report
                .related_in(stage, namesake.span, "this one is not passed on")
                .help(format!("declare a varying in the {stage} shader, and give it this value"));
        }
        let advice = format!("declare it in the {stage} shader, and write it here");
        report.related_in(stage, self.producer.main_span(), advice)
    }

    fn meant_by(&self, name: &str) -> Option<Declared<'a>> {
        let with_stem =
            |stem: &str| Some(self.outputs[self.stems.iter().position(|other| other == stem)?]);
        let stem = stem(name);
        if let Some(output) = with_stem(&stem) {
            return Some(output);
        }
        if let Some(meant) = nearest(name, self.outputs.iter().map(|output| output.name())) {
            return self.outputs.iter().copied().find(|output| output.name() == meant);
        }
        nearest(&stem, self.stems.iter().map(String::as_str)).and_then(with_stem)
    }

    /// Adds the edits that give `input` another name, if each place can be edited. Which stage has
    /// the right name is a guess.
    fn rename(&self, mut report: Report, input: Declared<'_>, name: &str) -> Report {
        let uses = self.uses.get(&input.id).into_iter().flatten().copied();
        let mut places: Vec<Span> = uses.chain([input.variable.span]).collect();
        // A use's span takes in any parentheses around it.
        let is_bare = |&place: &Span| input.shader.file.spelling(place) == input.name();
        if self.taken.contains(name) || !places.iter().all(is_bare) {
            return report;
        }
        places.sort_unstable_by_key(|place| place.start);
        places.dedup();
        for place in places {
            report = report.fix(place, name);
        }
        report.guessed()
    }
}

/// A name without its case, its underscores and its [`MARKS`]: `vTexCoord`, `v_texcoord` and
/// `fragTexCoord` have the same.
fn stem(name: &str) -> String {
    let mut words: Vec<String> = Vec::new();
    let mut previous = '_';
    for character in name.chars() {
        let begins_word = previous == '_' || previous.is_lowercase() && character.is_uppercase();
        match words.last_mut() {
            _ if character == '_' => {}
            Some(word) if !begins_word => word.push(character.to_ascii_lowercase()),
            _ => words.push(character.to_ascii_lowercase().to_string()),
        }
        previous = character;
    }
    let is_mark = |word: &String| MARKS.contains(&word.as_str());
    match &words[..] {
        [mark, rest @ ..] | [rest @ .., mark] if is_mark(mark) && !rest.is_empty() => rest.concat(),
        _ => words.concat(),
    }
}
