//! Flattens chains of `else if`, `?:` and `&&` in a function that nests deeper than WGSL allows.
//!
//! ```text
//! if (a) {                              once {
//!     one();                                if (a) { one(); break; }
//! } else {                       =>         if (b) { two(); break; }
//!     if (b) two();                         three();
//!     else three();                     }
//! }
//! ```
//!
//! A link of a chain is an `if` that is the last thing in a branch of the link before.

use crate::ir::{Block, Builder, Control, ControlKind, Edit, Jump, Module, Op, Table, Value};
use crate::lang::{Precision, Type};
use crate::passes::Pass;
use crate::source::{Id, Map, Name};

pub(super) const PASS: Pass = Pass { name: "flatten-chains", run: |ir, _| run(ir) };

/// A function with more levels than this is flattened. WGSL allows 41 of the kind that nests most.
const MOST_DEPTH: u32 = 40;
/// A shorter chain would get no shallower.
const FEWEST_LINKS: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Link {
    /// How many links the chain has from this one on.
    length: u32,
    /// The branch that ends in the next link, and that link.
    next: Option<(usize, Value)>,
    /// Whether another link comes before it.
    is_inner: bool,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let mut links = Table::new(ir);
    let mut changed = false;
    for at in 0..ir.call_order.len() {
        let body = ir.functions[ir.call_order[at]].body;
        if find_links(ir, body, &mut links) <= MOST_DEPTH {
            continue;
        }
        changed |= ir.rewrite_block(body, &mut |ir, id| {
            if links[id].is_inner || links[id].length < FEWEST_LINKS {
                return Edit::Keep;
            }
            flatten(ir, id, &links);
            Edit::Remove
        });
    }
    changed
}

/// Fills in the link of each `if` in a block, and gives how many levels the block has within it.
fn find_links(ir: &Module<'_>, block: Id<Block>, links: &mut Table<Link>) -> u32 {
    let mut depth = 0;
    for &id in ir.code(block) {
        let Some(control) = ir.as_control(id) else { continue };
        let mut link = Link { length: 1, ..Link::default() };
        for (side, branch) in control.blocks().enumerate() {
            depth = depth.max(1 + find_links(ir, branch, links));
            // If both branches end in an `if`, the chain goes on with the longer.
            if let &[.., last, jump] = ir.code(branch)
                && ir[jump].op == Op::Jump(Jump::Yield)
                && links[last].length >= link.length
            {
                link = Link { length: links[last].length + 1, next: Some((side, last)), ..link };
            }
        }
        if control.kind == ControlKind::If {
            links[id] = link;
            if let Some((_, next)) = link.next {
                links[next].is_inner = true;
            }
        }
    }
    depth
}

/// Where a `break` out of the chain leaves word, since it now leaves only the `once`.
struct Escape {
    is_taken: Value,
    /// The variables that hold its arguments.
    arguments: Vec<Value>,
}

fn flatten(ir: &mut Builder<'_>, head: Value, links: &Table<Link>) {
    let Some(whole) = ir.as_control(head) else { return };
    let results = ir.values[whole.results].to_vec();
    let escape = redirect_breaks(ir, head, whole);

    let open = ir.open();
    // The chain's results, in terms of those of the current link.
    let mut outgoing = results.clone();
    let mut current = Some(head);
    while let Some(id) = current {
        let Some(control) = ir.as_control(id) else { break };
        // The last link goes on with its second branch.
        let side = links[id].next.map_or(1, |(side, _)| side);
        current = links[id].next.map(|(_, next)| next);

        add_way_out(ir, id, control, 1 - side, &outgoing);

        let code = ir.blocks[control.block(side)].code;
        let jump = ir.final_jump(code);
        if current.is_some() {
            // All but the next link and the jump.
            ir.splice(code.slice(0, code.len() - 1));
            outgoing = yielded(ir, control, jump, &outgoing);
        } else {
            ir.splice(code);
            end_branch(ir, control, jump, &outgoing);
        }
    }
    let block = ir.close(open, Jump::Break, &[]);
    ir.once(block, &results);

    if let Some(Escape { is_taken, arguments }) = escape {
        let arguments: Vec<_> = arguments.into_iter().map(|variable| ir.load(variable)).collect();
        let is_taken = ir.load(is_taken);
        ir.jump_if(is_taken, true, Jump::Break, &arguments);
    }
}

/// Adds an `if` with only the branch `side` of the link `id`, which then leaves the chain.
fn add_way_out(ir: &mut Builder<'_>, id: Value, link: Control, side: usize, outgoing: &[Value]) {
    let open = ir.open();
    let jump = ir.splice(ir.blocks[link.block(side)].code);
    end_branch(ir, link, jump, outgoing);
    let leave = ir.close(open, Jump::Break, &[]);
    let stay = ir.bare(Jump::Yield, &[]);
    let branches = if side == 0 { [leave, stay] } else { [stay, leave] };
    let [condition] = ir.operands(id);
    ir.control(ControlKind::If, &[condition], &branches, &[]);
}

/// `values`, with what `jump` yields in place of the results of `control`.
fn yielded(ir: &Module<'_>, control: Control, jump: Value, values: &[Value]) -> Vec<Value> {
    let given: Map<_, _> = ir.values[control.results].iter().zip(ir.arguments(jump)).collect();
    values.iter().map(|value| *given.get(value).copied().unwrap_or(value)).collect()
}

/// Ends the open block as `jump` ended a branch of `control`.
fn end_branch(ir: &mut Builder<'_>, control: Control, jump: Value, outgoing: &[Value]) {
    let (kind, arguments) = match ir[jump].op {
        Op::Jump(Jump::Yield) => (Jump::Break, yielded(ir, control, jump, outgoing)),
        Op::Jump(other) => (other, ir.arguments(jump).to_vec()),
        _ => unreachable!("a block ends in a jump"),
    };
    ir.jump(kind, &arguments);
}

/// Has each `break` that leaves the chain store its arguments, and give the chain's results instead.
fn redirect_breaks(ir: &mut Builder<'_>, head: Value, chain: Control) -> Option<Escape> {
    let mut breaking = Vec::new();
    ir.for_each_break_out_of(head, &mut |block, jump| breaking.push((block, jump)));
    let &(_, first) = breaking.first()?;
    let no = ir.bool(false);
    let is_taken = ir.at(Some(Precision::High)).local(Name::EMPTY, Type::BOOL, Some(no));
    let mut arguments = Vec::new();
    for argument in ir.arguments(first).to_vec() {
        let ty = ir[argument].ty;
        arguments.push(ir.local(Name::EMPTY, ty, None));
    }
    let unused_results = super::zeros_like(ir, chain.results);
    for (block, jump) in breaking {
        ir.insert_into(block, ir.code(block).len() - 1, |ir| {
            let yes = ir.bool(true);
            ir.store(is_taken, yes);
            for (at, &variable) in arguments.iter().enumerate() {
                ir.store(variable, ir.arguments(jump)[at]);
            }
        });
        ir.set_arguments(jump, &unused_results);
    }
    Some(Escape { is_taken, arguments })
}
