//! Reads the `#if` groups that are off, in the builds that turn them on.
//!
//! Many groups are turned on at once, so that a few readings do for all. Macros that no build
//! defines together may clash, so an error counts only once its group has been turned on alone.

use std::ops::Range;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::plan::{Plan, Subject};
use super::reading::Reading;
use crate::preprocess::{Assumption, Group, HOLE};
use crate::project::files::PACKAGES;
use crate::project::finding::Finding;
use crate::project::outline::Outline;

/// For each shader, beside its plain build.
const MOST_READINGS: usize = 64;

/// A group, by the identity of its file and its offset there.
type GroupId = (PathBuf, usize);

/// A group that is yet to be read.
#[derive(Clone)]
struct Wish {
    group: GroupId,
    needs: Vec<Assumption>,
}

/// What the other builds of a shader come to.
#[derive(Default)]
pub struct Builds {
    pub findings: Vec<Finding>,
    /// The identities of the files that they include.
    pub files: HashSet<PathBuf>,
    /// Why one of them is checked only in part, or not at all.
    pub gap: Option<String>,
}

struct Explorer<'a> {
    subject: &'a Subject<'a>,
    outline: &'a Outline<'a>,
    plain: &'a Reading,
    read: HashSet<GroupId>,
    wished: HashSet<GroupId>,
    /// Each list is for one reading, as far as its wishes agree.
    pending: Vec<Vec<Wish>>,
    builds: Builds,
    visit: &'a mut dyn FnMut(&Reading),
}

/// `visit` is shown each.
pub fn other_builds(
    subject: &Subject<'_>,
    outline: &Outline<'_>,
    plain: &Reading,
    visit: &mut dyn FnMut(&Reading),
) -> Builds {
    let mut explorer = Explorer {
        subject,
        outline,
        plain,
        read: HashSet::default(),
        wished: HashSet::default(),
        pending: Vec::new(),
        builds: Builds::default(),
        visit,
    };
    let first = explorer.take_in(plain, &[]);
    explorer.pending.push(first);
    let mut readings = 0;
    while let Some(mut wishes) = explorer.pending.pop() {
        wishes.retain(|wish| !explorer.read.contains(&wish.group));
        if wishes.is_empty() {
            continue;
        }
        if readings == MOST_READINGS {
            explorer.builds.gap =
                Some(format!("its `#if` groups take over {MOST_READINGS} builds"));
            break;
        }
        readings += 1;
        explorer.grant(wishes);
    }
    explorer.builds
}

impl Explorer<'_> {
    /// Reads one build. The first of the wishes is never pending again as it was.
    fn grant(&mut self, wishes: Vec<Wish>) {
        let (mut granted, mut later, needs) = agreeing(wishes);
        let (reading, errors) = self.read(needs);
        if !errors.is_empty() && granted.len() > 1 {
            let second_half = granted.split_off(granted.len() / 2);
            self.pending.extend([later, second_half, granted]);
            return;
        }
        (self.visit)(&reading);
        let build = describe(&reading.plan.needs);
        for mut error in errors {
            error.message += &build;
            error.log.text += &build;
            self.builds.findings.push(error);
        }
        if let (None, Some(gap)) = (&self.builds.gap, &reading.gap) {
            self.builds.gap = Some(format!("{gap}{build}"));
        }
        self.builds.files.extend(reading.assembly.files().map(|file| file.identity.clone()));
        later.extend(self.take_in(&reading, &granted));
        // The macros of one group may have kept another off.
        later.extend(granted.into_iter().skip(1));
        self.pending.push(later);
    }

    /// The plain build may fit a version, a stage or a route that this one does not.
    fn read(&self, needs: Vec<Assumption>) -> (Reading, Vec<Finding>) {
        let under = |plan: &Plan| {
            let is_joined = plan.is_joined || self.plain.plan.is_joined;
            let reading = Reading::new(
                self.subject,
                self.outline,
                Plan { needs: needs.clone(), is_joined, ..plan.clone() },
            );
            let errors = self.errors_in_new_groups(&reading);
            (reading, errors)
        };
        let mut best = under(&self.plain.plan);
        for plan in &self.plain.alternatives {
            if best.1.is_empty() {
                break;
            }
            let other = under(plan);
            if other.0.error_count() < best.0.error_count() {
                best = other;
            }
        }
        best
    }

    fn errors_in_new_groups(&self, reading: &Reading) -> Vec<Finding> {
        let is_new = |(id, group): &(GroupId, &Group)| group.is_live && !self.read.contains(id);
        let new: Vec<Range<usize>> =
            own_groups(reading).filter(is_new).map(|(_, group)| group.range.clone()).collect();
        let is_in_new = |offset: usize| new.iter().any(|range| range.contains(&offset));
        let is_known = |error: &Finding| {
            let mut plain = self.plain.findings.iter();
            plain.any(|known| {
                known.place.range == error.place.range && known.place.is_in(&error.place.file)
            })
        };
        let errors =
            reading.findings.iter().filter(|finding| finding.is_error() && !is_known(finding));
        errors.filter(|error| error.offset.is_none_or(is_in_new)).cloned().collect()
    }

    /// Notes the groups that a reading has read, and gives a wish for each that it has come upon.
    fn take_in(&mut self, reading: &Reading, granted: &[Wish]) -> Vec<Wish> {
        let needs_of: HashMap<_, _> =
            granted.iter().map(|wish| (&wish.group, &wish.needs[..])).collect();
        let mut wishes = Vec::new();
        // The live groups around the current one: where each ends, and what it has needed.
        let mut around: Vec<(usize, &[Assumption])> = Vec::new();
        for (id, group) in own_groups(reading) {
            while around.pop_if(|(end, _)| *end <= group.range.start).is_some() {}
            let inherited = around.last().map_or(&[][..], |&(_, needs)| needs);
            if group.is_live {
                around.push((group.range.end, needs_of.get(&id).copied().unwrap_or(inherited)));
                self.read.insert(id);
            } else if !group.needs.is_empty() && self.wished.insert(id.clone()) {
                let is_kept =
                    |old: &&Assumption| group.needs.iter().all(|new| new.name != old.name);
                let needs = inherited.iter().filter(is_kept).chain(&group.needs).cloned().collect();
                wishes.push(Wish { group: id, needs });
            }
        }
        wishes
    }
}

/// The groups that the project's authors have written.
fn own_groups(reading: &Reading) -> impl Iterator<Item = (GroupId, &Group)> {
    let root = &reading.assembly.root.file;
    reading.survey.groups().iter().filter_map(move |group| {
        let origin = reading.assembly.passage.origin(group.range.start..group.range.start + 1)?;
        let is_installed = origin.file.identity.iter().any(|part| part == PACKAGES);
        let is_own = origin.is_in(root) || !origin.is_chunk() && !is_installed;
        is_own.then(|| ((origin.file.identity.clone(), origin.range.start), group))
    })
}

/// The wishes that can be granted along with the first, the others, and all that the former need.
fn agreeing(wishes: Vec<Wish>) -> (Vec<Wish>, Vec<Wish>, Vec<Assumption>) {
    let mut values: HashMap<String, Option<i32>> = HashMap::default();
    let mut needs = Vec::new();
    let (granted, later) = wishes.into_iter().partition(|wish| {
        let agrees =
            |need: &Assumption| values.get(&need.name).is_none_or(|&value| value == need.value);
        let is_granted = wish.needs.iter().all(agrees);
        for need in wish.needs.iter().filter(|_| is_granted) {
            if values.insert(need.name.clone(), need.value).is_none() {
                needs.push(need.clone());
            }
        }
        is_granted
    });
    (granted, later, needs)
}

/// What to add to the message of an error that only this build has.
fn describe(needs: &[Assumption]) -> String {
    let describe_one = |Assumption { name, value }: &Assumption| match value {
        _ if name.starts_with(HOLE) => "another value from the script".to_owned(),
        None => format!("`{name}` undefined"),
        Some(1) => format!("`{name}` defined"),
        Some(value) => format!("`{name}` defined as {value}"),
    };
    format!(" (with {})", needs.iter().map(describe_one).collect::<Vec<_>>().join(", "))
}
