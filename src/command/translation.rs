//! The options that say how to translate, which `compile`, `reflect` and `batch` share, and the
//! targets that each can apply to. The doc comments of the fields are the text of `--help`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::form::Family::{self, Essl, Glsl, Ir, Naga, Spirv, Tree};
use super::form::Form;
use crate::project::named::Named;
use crate::{Naming, Options, TranslateOptions, Unroll};

/// Reads one of the names on the command line.
pub fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::named(&name))
}

#[derive(Args, Default)]
pub struct Translation {
    /// What to translate to [default: spirv]
    #[arg(long, value_name = "TARGET", value_parser = one_of::<Form>())]
    pub to: Option<Form>,
    /// Optimise
    #[arg(short = 'O')]
    pub optimize: bool,
    /// Run just these optimising passes, in this order
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "optimize")]
    #[arg(value_parser = PossibleValuesParser::new(crate::pass_names()))]
    pub passes: Option<Vec<String>>,
    /// Print the IR to standard error after each pass that changes it
    #[arg(long)]
    pub print_after_passes: bool,
    /// Keep this function and export it, for spirv-link. May be repeated
    #[arg(long, value_name = "NAME")]
    pub keep: Vec<String>,
    /// Which loops to unroll [default: sampler-index]
    #[arg(long, value_name = "LOOPS", value_parser = one_of::<Unroll>())]
    pub unroll: Option<Unroll>,
    /// In ESSL and GLSL, put this in front of every name
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub prefix: String,
    /// In ESSL and GLSL, replace a name that is longer than this by a hash
    #[arg(long, value_name = "LENGTH")]
    pub longest_name: Option<usize>,
    /// Write ESSL for an OpenGL ES driver, and not for a browser
    #[arg(long)]
    pub for_driver: bool,
    /// Make row 0 GL's top row [default for wgsl, msl and hlsl]
    #[arg(long, overrides_with = "no_flip_y")]
    pub flip_y: bool,
    /// Make row 0 GL's bottom row [default for the other targets]
    #[arg(long)]
    pub no_flip_y: bool,
    /// Leave clip depth at GL's -1 to 1, instead of mapping it to 0 to 1
    #[arg(long)]
    pub no_remap_depth: bool,
    /// Write the shortest ESSL that means the same in every build
    #[arg(long)]
    pub minify: bool,
    /// With --minify: the text goes to shaderSource as it is, and nothing is put around it
    #[arg(long = "final", requires = "minify")]
    pub is_final: bool,
}

/// An option that only some targets take.
struct Switch {
    flag: &'static str,
    /// Its name in `batch`.
    field: &'static str,
    is_given: fn(&Translation) -> bool,
    families: &'static [Family],
}

const TRANSLATED: &[Family] = &[Spirv, Essl, Glsl, Naga, Ir];
const LAID_OUT: &[Family] = &[Spirv, Naga, Ir];

#[rustfmt::skip]
const SWITCHES: [Switch; 10] = [
    Switch { flag: "-O", field: "optimize", is_given: |asked| asked.optimize, families: TRANSLATED },
    Switch { flag: "--passes", field: "passes", is_given: |asked| asked.passes.is_some(), families: TRANSLATED },
    Switch { flag: "--print-after-passes", field: "print_after_passes", is_given: |asked| asked.print_after_passes, families: &[Spirv, Ir] },
    Switch { flag: "--keep", field: "keep", is_given: |asked| !asked.keep.is_empty(), families: TRANSLATED },
    Switch { flag: "--unroll", field: "unroll", is_given: |asked| asked.unroll.is_some(), families: &[Spirv, Essl, Glsl, Naga, Tree, Ir] },
    Switch { flag: "--prefix", field: "prefix", is_given: |asked| !asked.prefix.is_empty(), families: &[Essl, Glsl] },
    Switch { flag: "--longest-name", field: "longest_name", is_given: |asked| asked.longest_name.is_some(), families: &[Essl, Glsl] },
    Switch { flag: "--for-driver", field: "for_driver", is_given: |asked| asked.for_driver, families: &[Essl] },
    Switch { flag: "--flip-y", field: "flip_y", is_given: |asked| asked.flip_y, families: LAID_OUT },
    Switch { flag: "--no-remap-depth", field: "remap_depth", is_given: |asked| asked.no_remap_depth, families: LAID_OUT },
];

/// An option that the target would pass over.
pub struct Misfit {
    pub flag: &'static str,
    pub field: &'static str,
    /// What to say after its name.
    pub complaint: String,
}

impl Translation {
    pub fn form(&self) -> Form {
        self.to.unwrap_or(if self.minify { Form::ESSL } else { Form::SPIRV })
    }

    /// The form whose bindings a reflection is to list. `None` if no option speaks of a translation.
    pub fn reflected_form(&self) -> Option<Form> {
        let is_particular = self.to.is_some() || self.no_flip_y || self.given().next().is_some();
        is_particular.then(|| self.form())
    }

    /// Fails on the first option that would have no effect.
    pub fn check(&self) -> Result<(), Misfit> {
        let form = self.form();
        if self.minify {
            return self.check_for_minifier(form);
        }
        let Some(switch) = self.given().find(|switch| !switch.families.contains(&form.family))
        else {
            return Ok(());
        };
        let fitting = Form::choices().filter(|(_, form)| switch.families.contains(&form.family));
        let names: Vec<_> = fitting.map(|(name, _)| name).collect();
        let complaint = format!("has no effect on {}; it is for {}", form.name, names.join(", "));
        Err(Misfit { flag: switch.flag, field: switch.field, complaint })
    }

    /// The minifier translates nothing, so it has no use for any other option.
    fn check_for_minifier(&self, form: Form) -> Result<(), Misfit> {
        if form.target != Form::ESSL.target {
            let complaint = format!("has no effect on {}; it is for essl", form.name);
            return Err(Misfit { flag: "--minify", field: "minify", complaint });
        }
        let Some(&Switch { flag, field, .. }) = self.given().next() else { return Ok(()) };
        Err(Misfit { flag, field, complaint: "has no effect on minified text".to_owned() })
    }

    fn given(&self) -> impl Iterator<Item = &'static Switch> {
        SWITCHES.iter().filter(|switch| (switch.is_given)(self))
    }

    /// What the compiler wants to know when it reads the shader.
    pub fn compile_options(&self) -> Options {
        let unroll = self.unroll.unwrap_or_default();
        Options { unroll, keep: self.keep.clone(), ..Options::default() }
    }

    pub fn translate_options(&self) -> TranslateOptions {
        TranslateOptions {
            optimize: self.optimize,
            passes: self.passes.clone(),
            naming: Naming {
                prefix: self.prefix.clone(),
                longest: self.longest_name,
                ..Naming::default()
            },
            for_driver: self.for_driver,
            // WebGPU, Metal and Direct3D show row 0 at the top.
            flip_y: self.flip_y || (self.form().family == Naga && !self.no_flip_y),
            remap_depth: !self.no_remap_depth,
            ..TranslateOptions::default()
        }
    }
}
