//! Ties names to variables. That waits for the end of the file, since declarations are hoisted.

use crate::project::script::table::{
    Key, Kind, Name, Node, NodeId, RegionId, RegionKind, TOP, Table, Variable, VariableId, Write,
    WriteKind,
};
use crate::source::Map;

type ScopeId = usize;

const GLOBAL: ScopeId = 0;

#[derive(Default)]
struct Scope {
    parent: Option<ScopeId>,
    holds_var: bool,
    variables: Map<Name, VariableId>,
}

pub struct Scopes {
    all: Vec<Scope>,
    current: ScopeId,
    variables: Vec<Variable>,
    /// Each is a [`Kind::Global`] until its name is found.
    reads: Vec<(ScopeId, NodeId)>,
    writes: Vec<(ScopeId, Name, Write)>,
}

impl Scopes {
    pub fn new() -> Self {
        Self {
            all: vec![Scope { holds_var: true, ..Scope::default() }],
            current: GLOBAL,
            variables: Vec::new(),
            reads: Vec::new(),
            writes: Vec::new(),
        }
    }

    pub fn enter(&mut self, holds_var: bool) {
        self.all.push(Scope { parent: Some(self.current), holds_var, ..Scope::default() });
        self.current = self.all.len() - 1;
    }

    pub fn leave(&mut self) {
        self.current = self.all[self.current].parent.unwrap_or(GLOBAL);
    }

    pub fn declare(&mut self, name: &str, is_var: bool) {
        let holder = self.around(self.current).find(|&scope| !is_var || self.all[scope].holds_var);
        self.declare_in(holder.unwrap_or(GLOBAL), name.into());
    }

    pub fn read(&mut self, node: NodeId) {
        self.reads.push((self.current, node));
    }

    pub fn write(&mut self, name: Name, write: Write) {
        self.writes.push((self.current, name, write));
    }

    pub fn resolve(mut self, table: &mut Table) {
        for (scope, name, write) in std::mem::take(&mut self.writes) {
            let variable = match self.find(scope, &name) {
                Some(variable) => variable,
                None if matches!(write.kind, WriteKind::Set | WriteKind::Append) => {
                    self.declare_in(GLOBAL, name)
                }
                None => continue,
            };
            self.variables[variable].writes.push(write);
        }
        for &(scope, node) in &self.reads {
            if let Kind::Global(name) = table.kind(node)
                && let Some(variable) = self.find(scope, name)
            {
                table.nodes[node].kind = Kind::Read(variable);
            }
        }
        for (id, variable) in self.variables.iter_mut().enumerate() {
            settle(variable, table);
            // A text that is built up is whole at the end, even if nothing in sight reads it there.
            if let [first, .., last] = variable.writes[..]
                && last.kind == WriteKind::Append
            {
                let range = table.nodes[first.value].range.clone();
                table.nodes.push(Node { kind: Kind::Read(id), range, region: first.region });
            }
        }
        let imports = table.nodes.iter().any(|node| matches!(node.kind, Kind::Import(_)));
        if !imports && table.exports.is_empty() {
            for (id, variable) in self.variables.iter().enumerate() {
                if let Some(first) = variable.writes.first()
                    && self.all[GLOBAL].variables.get(&variable.name) == Some(&id)
                {
                    table.globals.insert(variable.name.clone(), table.nodes.len());
                    let range = table.nodes[first.value].range.clone();
                    table.nodes.push(Node { kind: Kind::Read(id), range, region: TOP });
                }
            }
        }
        table.variables = self.variables;
        table.open = open_values(table).collect();
    }

    fn around(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| self.all[inner].parent)
    }

    fn find(&self, scope: ScopeId, name: &Name) -> Option<VariableId> {
        self.around(scope).find_map(|scope| self.all[scope].variables.get(name).copied())
    }

    fn declare_in(&mut self, scope: ScopeId, name: Name) -> VariableId {
        *self.all[scope].variables.entry(name).or_insert_with_key(|name| {
            self.variables.push(Variable {
                name: name.clone(),
                writes: Vec::new(),
                is_shared: false,
            });
            self.variables.len() - 1
        })
    }
}

/// Drops the writes that tell nothing.
fn settle(variable: &mut Variable, table: &Table) {
    let writes = &mut variable.writes;
    if !writes.iter().any(|write| {
        write.kind == WriteKind::Set && matches!(table.kind(write.value), Kind::List(_))
    }) {
        writes.retain(|write| write.kind != WriteKind::Lend);
    }
    // In `let text = null; ... text = "..."`, only the second is ever used.
    if let [first, second] = writes[..]
        && second.kind == WriteKind::Set
        && matches!(table.kind(first.value), Kind::Nothing)
    {
        writes.remove(0);
    }
    let writer = |region: RegionId| {
        let mut around = table.regions_around(region);
        around.find(|&outer| table.regions[outer].kind == RegionKind::Function)
    };
    variable.is_shared = writes.windows(2).any(|pair| {
        pair[0].region != pair[1].region && writer(pair[0].region) != writer(pair[1].region)
    });
}

fn open_values(table: &Table) -> impl Iterator<Item = NodeId> {
    let mut is_open = vec![false; table.variables.len()];
    for node in &table.nodes {
        if let Kind::Store { object, key: Key::Computed(_) | Key::Spread, .. } = node.kind
            && let Kind::Read(variable) = table.kind(object)
        {
            is_open[*variable] = true;
        }
    }
    let variables = table.variables.iter().zip(is_open).filter(|(_, is_open)| *is_open);
    variables.flat_map(|(variable, _)| &variable.writes).map(|write| write.value)
}
