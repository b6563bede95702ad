//! The declarations of global variables, in order, and those of the shader's own.

use super::builtin_variables::wired_builtin;
use super::expressions::ANY;
use super::port_blocks::block_of;
use super::{Printer, TextFeature};
use crate::ir::{Class, Global, Module, Value};
use crate::lang::{Feature, HAS_NATIVE_SPECS};
use crate::source::{Id, Name};

/// An initial value with more vectors than this is named, since many globals may share it.
const MOST_SPELLED_OUT: u32 = 16;

/// The names that the other stages or the engine know the shader by, which take up global scope.
pub(super) fn interface_names(ir: &Module<'_>) -> impl Iterator<Item = Name> {
    let globals = ir.declared.iter().map(|&id| &ir.globals[id]);
    let is_named_by_shader =
        |global: &&Global| !global.class.is_internal() && wired_builtin(global).is_none();
    globals.filter(is_named_by_shader).flat_map(|global| names_declared_by(ir, global))
}

/// The variable's own name, that of its block, and those of the members if it has none itself.
fn names_declared_by(ir: &Module<'_>, global: &Global) -> impl Iterator<Item = Name> {
    let mut names = [global.name, Name::EMPTY];
    let mut members = &[][..];
    if let Some(block) = block_of(ir, global).map(|id| ir.port_blocks[id]) {
        let in_scope = if block.instance == Name::EMPTY { global.name } else { block.instance };
        names = [in_scope, block.name];
    } else if matches!(global.class, Class::Block { .. } | Class::Buffer { .. })
        && let Some(block) = ir.types.as_struct(ir.types.without_array(ir[global.place].ty))
    {
        names[1] = block.name;
        if global.name == Name::EMPTY {
            members = &block.fields;
        }
    }
    let names = names.into_iter().filter(|&name| name != Name::EMPTY);
    names.chain(members.iter().map(|member| member.name))
}

impl Printer<'_> {
    /// It names the functions too, since the order of claims is: interface, functions, the rest.
    pub(super) fn declare_globals(&mut self) {
        let ir = self.ir;
        if ir.features.has(Feature::GlobalInAndOut) {
            self.need(TextFeature::Essl300Basics);
        }
        self.declare_modes();

        interface_names(ir).for_each(|name| self.names.reserve(name));
        self.declare_vertex_blocks();
        let block = |id: Id<Global>| block_of(ir, &ir.globals[id]);
        let are_in_one_block = |&a: &_, &b: &_| block(a).is_some() && block(a) == block(b);
        for run in ir.declared.chunk_by(are_in_one_block) {
            match block(run[0]) {
                Some(block) => self.declare_port_block(ir.port_blocks[block], run),
                None => self.declare_in_interface(&ir.globals[run[0]]),
            }
        }

        let mut functions = ir.call_order.clone();
        functions.retain(|&function| !self.schedule.is_helper(function));
        self.names.name_functions(functions);

        for global in ir
            .declared
            .iter()
            .map(|&id| &ir.globals[id])
            .filter(|global| global.class.is_internal())
        {
            self.declare_own(global);
        }
    }

    fn declare_in_interface(&mut self, global: &Global) {
        match (global.class, wired_builtin(global)) {
            _ if global.class.is_internal() || self.is_in_vertex_block(global) => {}
            (_, Some(builtin)) => self.declare_builtin(global, builtin),
            _ if self.is_fixed_function(global) => self.declare_fixed_function(global),
            (Class::Block { .. } | Class::Buffer { .. }, _) => self.declare_block(global),
            (Class::Input(port) | Class::Output(port), _) => self.declare_port(global, port),
            _ => self.declare_uniform(global),
        }
    }

    fn declare_own(&mut self, global: &Global) {
        let place = &self.ir[global.place];
        let symbol = self.names.global(global.name);
        self.names.bind(global.place, symbol);
        if HAS_NATIVE_SPECS && global.class == Class::Shared {
            self.put("shared ");
        }
        self.declare(symbol, place.ty, place.precision);
        if let Some(initial) = global.initial {
            self.initializer(initial);
        }
        self.put(";\n");
    }

    /// ` = constant`
    pub(super) fn initializer(&mut self, constant: Value) {
        let ir = self.ir;
        let ty = ir[constant].ty;
        self.put(" = ");
        if ir.types.contents(ty).vectors > MOST_SPELLED_OUT {
            self.operand(constant, ANY);
        } else {
            self.spell_constant(ty, ir.scalars(constant).unwrap_or_default());
        }
    }
}
