//! Which function of a name a call means. An exact match is looked up, and
//! [`ranking`](super::ranking) tries conversions. For the error if none fits, all of the name's
//! overloads, the shader's own and the built-in ones, are sorted by how near they come.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashTable;

use super::Checker;
use crate::lang::functions::BuiltinFunction;
use crate::lang::{ByName, Signature, Type};
use crate::source::{Id, Map, Name};
use crate::tree::Function;

/// The shader's own functions, by name and parameter types.
#[derive(Default)]
pub(super) struct OwnFunctions {
    /// Most names have just one function, which is found with no hashing.
    first: ByName<Function>,
    /// The rest, each with the hash of its name and parameter types.
    later: HashTable<(u64, Id<Function>)>,
    /// Each name's, in order, if calls may need ranking.
    by_name: Map<Name, Vec<Id<Function>>>,
    hasher: foldhash::fast::RandomState,
}

impl OwnFunctions {
    fn hash(&self, name: Name, parameters: impl Iterator<Item = Type>) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        name.hash(&mut hasher);
        for ty in parameters {
            ty.hash(&mut hasher);
        }
        hasher.finish()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Overload {
    Own(Id<Function>),
    Builtin(&'static BuiltinFunction, &'static Signature),
}

/// An overload, and how near it comes to a call's arguments.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub overload: Overload,
    /// Whether it has a parameter for each argument, and no more.
    pub has_same_count: bool,
    /// How many leading arguments fit.
    pub fitting: usize,
    /// The type that the next argument would need.
    pub needed: Option<Type>,
}

/// Of the candidates that take as many arguments, the first with which most of them fit.
pub(super) fn closest_fit(candidates: &[Candidate]) -> Option<&Candidate> {
    let of_same_count = candidates.iter().filter(|candidate| candidate.has_same_count);
    // `max_by_key` would give the last of equals.
    of_same_count.min_by_key(|candidate| std::cmp::Reverse(candidate.fitting))
}

impl Checker<'_> {
    /// The shader's own function with just these parameter types.
    #[inline]
    pub(super) fn find_own(
        &self,
        name: Name,
        types: impl Iterator<Item = Type> + Clone,
    ) -> Option<Id<Function>> {
        let is_match = |id: Id<Function>| {
            let function = &self.tree.functions[id];
            function.name == name && self.tree.parameter_types(function).eq(types.clone())
        };
        let first = self.own_functions.first.get(name)?;
        if is_match(first) {
            return Some(first);
        }
        let hash = self.own_functions.hash(name, types.clone());
        self.own_functions.later.find(hash, |&(_, id)| is_match(id)).map(|&(_, id)| id)
    }

    /// Makes a new function known to [`Self::find_own`].
    pub(super) fn add_own(&mut self, id: Id<Function>) {
        let function = &self.tree.functions[id];
        if self.is_native() {
            self.own_functions.by_name.entry(function.name).or_default().push(id);
        }
        if self.own_functions.first.get(function.name).is_none() {
            self.own_functions.first.set(function.name, Some(id));
        } else {
            let hash = self.own_functions.hash(function.name, self.tree.parameter_types(function));
            self.own_functions.later.insert_unique(hash, (hash, id), |&(hash, _)| hash);
        }
    }

    /// Under a native spec, the shader's own functions of a name.
    pub(super) fn overloads_of(&self, name: Name) -> &[Id<Function>] {
        self.own_functions.by_name.get(&name).map_or(&[], Vec::as_slice)
    }

    /// The signature that this shader has for just these argument types, and its result.
    #[inline]
    pub(super) fn find_builtin(
        &self,
        row: &BuiltinFunction,
        types: &[Type],
    ) -> Option<(&'static Signature, Type)> {
        for signature in row.signatures_with(&self.tree.features) {
            if let Some(result) = signature.result_for(types) {
                return Some((signature, result));
            }
        }
        None
    }

    /// Every overload of `name` that this shader has: its own in order, then the built-in ones.
    #[cold]
    pub(super) fn rank_overloads(&self, name: Name, arguments: &[Type]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (id, function) in self.tree.functions.iter() {
            if function.name != name {
                continue;
            }
            let parameters = || self.tree.parameter_types(function);
            let pairs = parameters().zip(arguments);
            let fitting = pairs.take_while(|&(parameter, &argument)| parameter == argument).count();
            candidates.push(Candidate {
                overload: Overload::Own(id),
                has_same_count: function.parameters.len() == arguments.len(),
                fitting,
                needed: parameters().nth(fitting),
            });
        }
        let Some(row) = self.function_row(name) else { return candidates };
        for signature in row.signatures_with(&self.tree.features) {
            let (fitting, needed) = signature.best_fit(arguments);
            candidates.push(Candidate {
                overload: Overload::Builtin(row, signature),
                has_same_count: signature.parameters.len() == arguments.len(),
                fitting,
                needed,
            });
        }
        candidates
    }
}
