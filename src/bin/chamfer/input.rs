//! Reads shaders from files, folders and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chamfer::{Location, Options, Stage};

use crate::arguments::Common;
use crate::build::Build;
use crate::outcome::Fault;
use crate::stage;

/// Past the library's limit in any encoding, so that an endless file is refused as too long.
const MOST_BYTES: u64 = 64 << 20;

pub struct Source {
    /// As the user gave it, or `<stdin>`.
    pub path: PathBuf,
    pub stage: Stage,
    pub text: String,
}

/// One shader, or a vertex shader and then a fragment shader.
pub struct Sources(Vec<Source>);

impl Sources {
    pub fn read(first: &Path, second: Option<&Path>, common: &Common) -> Result<Self, Fault> {
        match second {
            Some(second) => Self::program(first, second, common),
            None => Self::shader(first, common),
        }
    }

    fn shader(path: &Path, common: &Common) -> Result<Self, Fault> {
        let (path, text) = read_text(path)?;
        let Some(stage) = common.stage.or_else(|| stage_of(&path, &text, common)) else {
            let advice = "pass --stage vertex or --stage fragment";
            return Err(Fault::cannot("tell the stage of", path.display(), advice));
        };
        Ok(Self(vec![Source { path, stage, text }]))
    }

    fn program(first: &Path, second: &Path, common: &Common) -> Result<Self, Fault> {
        if common.stage.is_some() {
            return Err(Fault("--stage is for one shader, and a program has both stages".into()));
        }
        let files = [read_text(first)?, read_text(second)?];
        let [vertex, fragment] = match files.each_ref().map(|it| stage_of(&it.0, &it.1, common)) {
            [Some(one), Some(other)] if one == other => {
                let [first, second] = files.each_ref().map(|(path, _)| path.display());
                return Err(Fault(format!(
                    "{first} and {second} are both {one} shaders; a program needs one of each stage"
                )));
            }
            [Some(Stage::Fragment), _] | [_, Some(Stage::Vertex)] => {
                let [fragment, vertex] = files;
                [vertex, fragment]
            }
            _ => files,
        };
        let source = |stage, (path, text)| Source { path, stage, text };
        Ok(Self(vec![source(Stage::Vertex, vertex), source(Stage::Fragment, fragment)]))
    }

    pub fn all(&self) -> &[Source] {
        &self.0
    }

    pub fn holding(&self, location: Location) -> &Source {
        self.0.iter().find(|source| source.stage == location.stage).unwrap_or(&self.0[0])
    }

    pub fn build<'a>(&'a self, options: &'a Options) -> Build<'a> {
        Build::new(self.0.iter().map(|it| (it.stage, it.text.as_str())).collect(), options)
    }
}

fn stage_of(path: &Path, text: &str, common: &Common) -> Option<Stage> {
    stage::from_name(path).or_else(|| stage::from_content(text, &common.options()))
}

/// Whether the path stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn read_text(path: &Path) -> Result<(PathBuf, String), Fault> {
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| from.take(MOST_BYTES).read_to_end(&mut bytes);
    let (path, result) = match is_dash(path) {
        true => (Path::new("<stdin>"), read(&mut io::stdin())),
        false => (path, File::open(path).and_then(|mut file| read(&mut file))),
    };
    result.map_err(|error| Fault::cannot("read", path.display(), error))?;
    // A byte order mark selects UTF-16. Stray bytes become U+FFFD, which a comment may hold.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok((path.to_owned(), text.into_owned()))
}

/// The shaders under a folder, by name, but not those that are hidden or that Git ignores.
pub fn shaders_under(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Fault>> + use<> {
    let walk = ignore::WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build();
    walk.filter_map(|entry| match entry.map(ignore::DirEntry::into_path) {
        Ok(path) => {
            // A broken link is kept, to be reported. A named pipe would block for ever.
            let wanted = stage::is_shader_name(&path) && (path.is_file() || !path.exists());
            wanted.then_some(Ok(path))
        }
        Err(error) => Some(Err(Fault(format!("cannot read {error}")))),
    })
}
