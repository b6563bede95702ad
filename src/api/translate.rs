//! From a checked shader to a target's code.

use crate::diagnostic::{Code, Diagnostics, Report, nearest};
use crate::emit::glsl::{self, Dialect, GlslVersion, Naming};
use crate::emit::{Refusal, spirv};
use crate::interface::{Checked, Layout};
use crate::ir::TooLarge;
use crate::lower::lower;
use crate::options::Safety;
use crate::passes::{self, Optimization, Pass, Plan, Runner};
use crate::source::Span;
use crate::validate::keep_list;

/// What to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// SPIR-V 1.0 for Vulkan 1.0.
    Spirv,
    /// The same, as assembly text.
    SpirvAssembly,
    /// ESSL, in the version of the source.
    Essl,
    /// Desktop GLSL.
    Glsl(GlslVersion),
    /// The typed tree, for people to read. Its form may change in any release.
    Tree,
    /// The IR after its passes, for people to read. Its form may change in any release.
    Ir,
    /// The IR after each pass that changes it.
    IrAfterEachPass,
}

/// How to translate. Start from the default and set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TranslateOptions {
    /// Spends time to make the code smaller. Off by default.
    pub optimize: bool,
    /// Runs just these of the [optimising passes](pass_names), once each and in this order,
    /// whatever `optimize` says. It is for work on Chamfer: the names may change in any release.
    pub passes: Option<Vec<String>>,
    /// What is guaranteed of any shader.
    pub safety: Safety,
    /// How names are spelled in ESSL and GLSL.
    pub naming: Naming,
    /// Has ESSL read `gl_DrawID` from `uniform int angle_DrawID`, as desktop GLSL always does.
    pub emulate_draw_id: bool,
    /// Maps GL's clip depth of -1 to 1 onto Vulkan's 0 to 1. On by default.
    pub remap_depth: bool,
    /// Turns the picture over, so that row 0 is GL's top row. Off by default.
    pub flip_y: bool,
}

impl Default for TranslateOptions {
    fn default() -> Self {
        Self {
            optimize: false,
            passes: None,
            safety: Safety::default(),
            naming: Naming::default(),
            emulate_draw_id: false,
            remap_depth: true,
            flip_y: false,
        }
    }
}

/// A translated shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A SPIR-V module. Its entry point is called `main`.
    Words(Vec<u32>),
    /// The code of any other target.
    Text(String),
}

impl Output {
    /// The words of a SPIR-V module.
    pub fn words(&self) -> Option<&[u32]> {
        match self {
            Self::Words(words) => Some(words),
            Self::Text(_) => None,
        }
    }

    /// The text of any other target.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Words(_) => None,
            Self::Text(text) => Some(text),
        }
    }

    /// The contents of a file: little-endian words, or UTF-8.
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Words(words) => words.into_iter().flat_map(u32::to_le_bytes).collect(),
            Self::Text(text) => text.into_bytes(),
        }
    }
}

/// What [`TranslateOptions::passes`] may name.
pub fn pass_names() -> impl Iterator<Item = &'static str> + Clone {
    passes::optional().map(|pass| pass.name)
}

/// `peer` is the other shader of a program.
pub(super) fn translate(
    shader: &Checked,
    peer: Option<&Checked>,
    layout: &Layout,
    target: Target,
    options: &TranslateOptions,
) -> Result<Output, Diagnostics> {
    let (tree, analysis) = (&shader.tree, &shader.analysis);
    let chosen = check_keep_list(shader, peer)
        .and(check_prefix(&options.naming))
        .and_then(|()| chosen_passes(options));
    let chosen = chosen.map_err(|report| shader.locate(report))?;
    if target == Target::Tree {
        return Ok(Output::Text(tree.dump(&|id| analysis.unrolled.contains(&id))));
    }
    let is_full = options.optimize && options.passes.is_none();
    let optimization = if is_full { Optimization::Full } else { Optimization::Only(&chosen) };
    from_ir(shader, layout, target, options, optimization).map_err(|refusal| {
        let main = tree.functions[analysis.main].span;
        shader.locate(match refusal {
            Refusal::TooLarge(TooLarge { what, most }) => {
                let message = format!("translating this shader takes more than {most} {what}");
                Report::error(Code::TARGET_LIMIT, main, message)
            }
            Refusal::Unsupported { message, span } => {
                Report::error(Code::TARGET_LACKS, span.unwrap_or(main), message)
            }
        })
    })
}

fn check_prefix(Naming { prefix, .. }: &Naming) -> Result<(), Report> {
    let is_word = prefix.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    if is_word && !prefix.starts_with(|it: char| it.is_ascii_digit()) {
        return Ok(());
    }
    let message = format!("no name can start with `{}`", prefix.escape_debug());
    Err(Report::error(Code::UNKNOWN_NAME_IN_OPTIONS, Span::default(), message))
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Report {
    let message = format!("there is no {what} `{}`", name.escape_debug());
    let report = Report::error(Code::UNKNOWN_NAME_IN_OPTIONS, Span::default(), message);
    match nearest(name, known) {
        Some(meant) => report.help(format!("did you mean `{meant}`?")),
        None => report,
    }
}

fn check_keep_list(shader: &Checked, peer: Option<&Checked>) -> Result<(), Report> {
    let known = || {
        let trees = [shader].into_iter().chain(peer).map(|it| &it.tree);
        trees.flat_map(|tree| keep_list::candidates(tree).map(|(_, it)| &tree.names[it.name]))
    };
    let mut unmatched = shader.analysis.kept.unmatched.iter();
    match unmatched.find(|name| known().all(|it| it != *name)) {
        Some(name) => Err(unknown("function to keep called", name, known())),
        None => Ok(()),
    }
}

fn chosen_passes(options: &TranslateOptions) -> Result<Vec<&'static Pass>, Report> {
    let find = |name: &String| {
        let pass = passes::optional().find(|pass| pass.name == name);
        pass.ok_or_else(|| unknown("pass", name, pass_names()))
    };
    options.passes.iter().flatten().map(find).collect()
}

fn from_ir(
    shader: &Checked,
    layout: &Layout,
    target: Target,
    options: &TranslateOptions,
    optimization: Optimization<'_>,
) -> Result<Output, Refusal> {
    let TranslateOptions { remap_depth, flip_y, safety, .. } = *options;
    let dialect = dialect(shader, target, options);
    let plan = match dialect.map(|it| (it.desktop.is_some(), it.is_old())) {
        None => &Plan::SPIRV,
        Some((false, true)) => &Plan::ESSL_100,
        Some((false, false)) => &Plan::ESSL_300,
        Some((true, true)) => &Plan::OLD_GLSL,
        Some((true, false)) => &Plan::CORE_GLSL,
    };
    let (mut ir, mut trace) = (lower(shader, dialect.is_none().then_some(layout)), String::new());
    let context = passes::Context { layout, remap_depth, flip_y, safety };
    let is_traced = target == Target::IrAfterEachPass;
    Runner { plan, context, trace: is_traced.then_some(&mut trace) }.run(&mut ir, optimization)?;
    Ok(match (target, dialect) {
        (_, Some(dialect)) => Output::Text(glsl::emit(&ir, dialect, &options.naming)?),
        (Target::Spirv, _) => Output::Words(spirv::emit(&ir)?),
        (Target::SpirvAssembly, _) => Output::Text(spirv::disassemble(&spirv::emit(&ir)?)),
        (Target::IrAfterEachPass, _) => Output::Text(trace),
        _ => Output::Text(ir.module.to_string()),
    })
}

fn dialect(shader: &Checked, target: Target, options: &TranslateOptions) -> Option<Dialect> {
    let desktop = match target {
        Target::Essl => None,
        Target::Glsl(version) => Some(version),
        _ => return None,
    };
    let (stage, source) = (shader.tree.stage, shader.tree.version);
    let emulates_draw_id = options.emulate_draw_id || desktop.is_some();
    Some(Dialect {
        desktop,
        source,
        has_highp: shader.limits.has_highp(stage, source),
        emulates_draw_id,
    })
}

/// Each name of the interface that the target spells differently, with that spelling.
pub(super) fn renamed(
    shader: &Checked,
    target: Target,
    options: &TranslateOptions,
) -> Vec<(String, String)> {
    let Some(dialect) = dialect(shader, target, options) else { return Vec::new() };
    let pair =
        |name: &str| (name.to_owned(), options.naming.spell(name, dialect.desktop).into_owned());
    shader.interface_names().into_iter().map(pair).filter(|(old, new)| old != new).collect()
}
