//! Which texts are snippets: those that are taken as shaders, and then the longest of the others,
//! until every string of GLSL is in one.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::evaluate::{Evaluator, SUBJECT, Value};
use super::rope::Rope;
use super::table::{Key, Kind, NodeId, TOP, Table};
use super::uses::{Claim, Use, Uses};
use super::variants::{Source, Variant};
use super::writer::{Writer, variants};

use crate::project::files::{Text, stage};
use crate::project::snippet::{Context, Destination, Snippet};
use crate::source::{Map, Set};

/// How much text the snippets of a file may come to: this, and some for each byte of the file.
const LEAST_BYTES: usize = 32 << 20;
const BYTES_FOR_BYTE: usize = 8;

pub struct Selection {
    pub snippets: Vec<Arc<Snippet>>,
    /// The written texts that are in some snippet.
    pub covered: Set<Source>,
    pub unread: Vec<(Range<usize>, String)>,
}

pub fn select(evaluator: &mut Evaluator, mut uses: Uses, context: &Context) -> Selection {
    let file = evaluator.modules[SUBJECT].file.clone();
    let loose = loose_texts(evaluator, &uses.ignored);
    uses.all.extend(loose);
    // A function's texts are better known from the calls of it.
    let is_stale = |index: usize| uses.called.contains(&uses.all[index].root);
    let mut order: Vec<usize> = (0..uses.all.len()).collect();
    order.sort_by_key(|&index| {
        let Use { claim, text, destination, .. } = &uses.all[index];
        let is_firm = *claim == Claim::Firm && !is_stale(index);
        (
            !is_firm,
            Reverse(text.size),
            is_stale(index),
            *claim,
            *destination == Destination::Unknown,
        )
    });
    let mut selection =
        Selection { snippets: Vec::new(), covered: Set::default(), unread: Vec::new() };
    let mut budget = LEAST_BYTES + BYTES_FOR_BYTE * file.content.len();
    let mut chosen: Map<usize, Vec<Variant>> = Map::default();
    for index in order {
        let taken = &uses.all[index];
        let is_firm = taken.claim == Claim::Firm && !is_stale(index);
        let Some(left) = budget.checked_sub(taken.text.size) else {
            let reason = "the script's strings come to too much text".to_owned();
            selection.unread.push((taken.site.clone(), reason));
            break;
        };
        if is_firm || selection.adds_to(taken, &file) {
            budget = left;
            chosen.insert(index, selection.cover(taken));
        }
    }
    let mut writer = Writer::new(&file, context);
    let mut linked = Set::default();
    for pair in uses.links.iter().filter(|pair| pair.iter().any(|index| chosen.contains_key(index)))
    {
        let members = pair.map(|index| &uses.all[index]);
        let Some(left) = budget.checked_sub(members[0].text.size + members[1].text.size) else {
            break;
        };
        budget = left;
        if writer.add_programs(members) {
            linked.extend(*pair);
        }
    }
    for (index, taken) in uses.all.iter().enumerate().filter(|(index, _)| !linked.contains(index)) {
        for variant in chosen.remove(&index).into_iter().flatten() {
            writer.add(taken, &variant);
        }
    }
    selection.snippets = writer.finish();
    selection
}

impl Selection {
    /// Whether it is GLSL, and has some text that no snippet has yet.
    fn adds_to(&self, taken: &Use, file: &Arc<Text>) -> bool {
        let text = &taken.text;
        let is_loose = taken.claim == Claim::Loose;
        let is_new = text.any(&mut |part| {
            let says_something =
                |written: &str| part.is_marked || written.contains(char::is_alphanumeric);
            (!is_loose || Arc::ptr_eq(&part.origin.file, file))
                && !self.covered.contains(&Source::of(&part.origin))
                && part.written().is_some_and(says_something)
        });
        is_new
            && (!is_loose
                || text.look().is_glsl
                || text.is_marked && !text.look().is_other_language)
    }

    fn cover(&mut self, taken: &Use) -> Vec<Variant> {
        let variants = variants(&taken.text);
        self.covered.extend(variants.iter().flat_map(|variant| &variant.sources));
        variants
    }
}

/// Every text of the file that may be GLSL, whatever becomes of it.
fn loose_texts(evaluator: &mut Evaluator, ignored: &Set<NodeId>) -> Vec<Use> {
    let file = evaluator.modules[SUBJECT].file.clone();
    let table = evaluator.modules[SUBJECT].table.clone();
    let loose = |text: Rc<Rope>, site: &Range<usize>, name: Option<&str>, is_joined: bool| {
        let named = name
            .filter(|name| stage::from_identifier(name).is_some())
            .and_then(|name| text.look().stage_under(name));
        Use {
            stage: text.stage.or(named),
            destination: Destination::Unknown,
            claim: Claim::Loose,
            has_context: false,
            is_joined,
            site: site.clone(),
            root: TOP,
            text,
        }
    };
    let mut found = Vec::new();
    for element in &table.elements {
        found.push(loose(evaluator.element_text(&file, element), &element.content, None, false));
    }
    // Pieces of WGSL are often valid GLSL in all but their names.
    let names_wgsl = |name: &OsStr| name.to_string_lossy().to_ascii_lowercase().contains("wgsl");
    let is_of_wgsl = file.path.file_name().is_some_and(names_wgsl)
        || file.path.iter().any(|folder| folder == "wgsl");
    let names = given_names(&table, &file);
    for node in
        (0..table.nodes.len()).filter(|node| makes_text(&table, *node) && !ignored.contains(node))
    {
        let place = evaluator.general_place(SUBJECT, node);
        if let Value::Text(text) = evaluator.at(place)
            && text.may_be_code
            && (!is_of_wgsl || text.is_marked || evaluator.look(&text).has_entry)
        {
            let name = match table.kind(node) {
                Kind::Read(variable) => Some(table.variables[*variable].name.as_str()),
                _ => names.get(&node).copied(),
            };
            found.push(loose(text, &table.nodes[node].range, name, table.joined.contains(&node)));
        }
    }
    found
}

fn makes_text(table: &Table, node: NodeId) -> bool {
    match table.kind(node) {
        Kind::Literal { is_part, .. } => !is_part,
        Kind::Template { .. } | Kind::Sum(_) | Kind::Conditional { .. } => true,
        Kind::Call { is_new, .. } => !is_new,
        Kind::Read(variable) => table.variables[*variable].writes.len() > 1,
        _ => false,
    }
}

/// The name that each expression is given: by a variable, by a key, or as the file's export.
fn given_names<'t>(table: &'t Table, file: &'t Text) -> Map<NodeId, &'t str> {
    let mut names = Map::default();
    let exported = table.exports.get("default").copied().or(table.whole_export);
    names.extend(exported.zip(file.path.file_stem().and_then(|stem| stem.to_str())));
    for variable in &table.variables {
        if let [only] = variable.writes[..] {
            names.insert(only.value, variable.name.as_str());
        }
    }
    for node in &table.nodes {
        if let Kind::Class(class) = &node.kind {
            for field in class.members.iter().chain(&class.statics) {
                if let Key::Named(name) = &field.key {
                    names.insert(field.value, name.as_str());
                }
            }
        }
    }
    names
}
