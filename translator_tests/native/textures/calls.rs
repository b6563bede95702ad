//! A call of each overload, with arguments that vary over a strip of pixels.
//!
//! No coordinate is near the edge of a texel, and no level is between two, so that every correct
//! driver reads the same texel.

use super::overloads::Overload;

/// Six quads, one for each face of a cube.
pub const STRIP: [u32; 2] = [12, 2];

/// What the calls use, from `x` and `y`: whole numbers that say where in the strip they are.
pub const ARGUMENTS: &str = "
    float quad = floor(x / 2.0), within = x - 2.0 * quad, odd = mod(quad, 2.0), four = mod(quad, 4.0);
    // Two texels from one pixel to the next, which is level 1.
    vec3 place = vec3(2.0 * x + 0.3, 2.0 * y + 3.0 * quad + 1.3, 3.0 * quad + 2.3) / 8.0;
    vec2 texels = vec2(four + 1.7, y + 0.7);
    vec3 axis = vec3(quad < 2.0, quad >= 2.0 && quad < 4.0, quad >= 4.0);
    vec3 direction = axis * (1.0 - 2.0 * odd) + axis.zxy * (0.5 * within - 0.45) + axis.yzx * (0.5 * y - 0.2);
    float depth = (mod(x * 67.0 + y * 31.0, 200.0) + 28.5) / 255.0;
    // Each gradient decides the level in every other quad.
    float across = 0.25 - 0.2 * odd, down = 0.05 + 0.45 * odd;
    ivec3 texel = ivec3(mod(x, 3.0) + 1.0, y, odd);
    int which = int(mod(x + y, 4.0)), number = int(x * 19.0 + y * 11.0) - 100;";

impl Overload {
    pub fn is_on_image(&self) -> bool {
        self.opaque.contains("image")
    }

    pub fn is_multisampled(&self) -> bool {
        self.opaque.contains("MS")
    }

    /// Whether it has the same answer at every texel of a level.
    pub fn measures(&self) -> bool {
        ["Size", "Samples", "Query"].iter().any(|word| self.name.contains(word))
    }

    /// `""`, `"i"` or `"u"`.
    pub fn prefix(&self) -> &str {
        &self.opaque[..self.opaque.find("sampler").or(self.opaque.find("image")).unwrap()]
    }

    fn is(&self, word: &str) -> bool {
        self.opaque.contains(word)
    }

    fn does(&self, word: &str) -> bool {
        self.name.contains(word)
    }

    /// How many numbers say where to read in one layer.
    fn dimensions(&self) -> usize {
        if self.is("1D") || self.is("Buffer") {
            1
        } else if self.is("3D") || self.is("Cube") {
            3
        } else {
            2
        }
    }

    /// Statements that call it on `opaque`, and leave all that it has done in the colour `value`.
    pub fn statements(&self, opaque: &str) -> String {
        if self.is_on_image() && !self.measures() {
            return self.image_access(opaque);
        }
        let mut arguments = vec![opaque.to_owned()];
        arguments.extend(self.read_arguments().into_iter().take(self.others.len()));
        assert_eq!(arguments.len(), 1 + self.others.len(), "no arguments are known for {self}");
        let call = format!("{}({})", self.name, arguments.join(", "));
        format!("{} result = {call}; value = {};", self.result, as_color("result", &self.result))
    }

    /// All that a function of this name may take after the sampler.
    fn read_arguments(&self) -> Vec<String> {
        if self.does("Size") || self.others.is_empty() {
            return vec!["int(four)".into()];
        }
        let count = self.dimensions();
        let mut arguments = vec![self.coordinate()];
        if self.is("Shadow") && (self.does("Gather") || self.is("CubeArray")) {
            arguments.push("depth".into());
        }
        if self.does("Fetch") && !self.is("Rect") {
            arguments.push(if self.is_multisampled() { "which" } else { "int(odd)" }.into());
        } else if self.does("Lod") {
            arguments.push("four".into());
        } else if self.does("Grad") && self.is("Cube") {
            arguments
                .extend(["axis.zxy * 2.0 * across", "axis.yzx * 2.0 * down"].map(String::from));
        } else if self.does("Grad") {
            arguments.push(vector("", &["across", "0.0", "0.0"][..count]));
            arguments.push(vector("", &["0.0", "0.0", "down"][3 - count..]));
        }
        if self.does("Offsets") {
            arguments.push("ivec2[](ivec2(-1, 0), ivec2(2, 1), ivec2(0, 1), ivec2(1, 0))".into());
        } else if self.does("Offset") {
            arguments.push(vector("i", &["-1", "1", "2"][..count]));
        }
        // The component to gather, or a bias.
        arguments.push(if self.does("Gather") { "2" } else { "(2.0 * odd - 1.0)" }.into());
        arguments
    }

    fn coordinate(&self) -> String {
        /// It stands for a component that the function must ignore.
        const UNUSED: &str = "0.9";
        let size = component_count(&self.others[0]);
        let is_fetch = self.does("Fetch");
        let mut parts = match () {
            () if is_fetch => vec!["texel.x", "texel.y", "texel.z"],
            () if self.is("Cube") => vec!["direction.x", "direction.y", "direction.z"],
            () if self.is("Rect") => vec!["texels.x", "texels.y"],
            () => vec!["place.x", "place.y", "place.z"],
        };
        parts.truncate(self.dimensions());
        if self.is("Array") && !self.does("Query") {
            parts.push(if is_fetch { "int(four)" } else { "four - 0.3" });
        }
        if self.is("Shadow") && parts.len() < size {
            parts.resize(parts.len().max(2), UNUSED);
            parts.push("depth");
        }
        if self.does("Proj") {
            parts.resize(size - 1, UNUSED);
            parts.push("1.0");
            return format!("{} * 4.0", vector("", &parts));
        }
        assert_eq!(parts.len(), size, "no coordinate is known for {self}");
        vector(if is_fetch { "i" } else { "" }, &parts)
    }

    /// What it stores is loaded again.
    fn image_access(&self, image: &str) -> String {
        let size = component_count(&self.others[0]);
        let mut parts = ["int(mod(x, 8.0))", "int(y + 2.0 * odd)", "int(four)"][..size].to_vec();
        if self.is("Cube") {
            parts[2] = if self.is("Array") { "int(x + 5.0 * y)" } else { "int(quad)" };
        }
        let sample = if self.is_multisampled() { ", which" } else { "" };
        let at = format!("{image}, {}{sample}", vector("i", &parts));
        let texel = format!("{}vec4", self.prefix());
        let load = format!("imageLoad({at})");
        let loaded = format!("value = {};", as_color(&load, &texel));
        let Self { name, result, .. } = self;
        match (&**name, &**result) {
            ("imageLoad", _) => loaded,
            ("imageStore", _) if self.prefix().is_empty() => {
                format!(
                    "imageStore({at}, vec4(number + ivec4(100, 110, 120, 130)) / 255.0); {loaded}"
                )
            }
            ("imageStore", _) => {
                format!("imageStore({at}, {texel}((number + ivec4(0, 5, 9, 14)) & 127)); {loaded}")
            }
            (_, "float") => format!("value.x = {name}({at}, depth); value.y = {load}.x;"),
            _ => {
                // Else one function could undo another.
                let salt: u32 = name.bytes().map(u32::from).sum();
                // Every other comparison holds.
                let expected = if self.does("CompSwap") {
                    format!("{load}.x + {result}(within), ")
                } else {
                    String::new()
                };
                format!(
                    "ivec2 words; words.x = int({name}({at}, {expected}{result}((number + {salt}) * 0x01030507)));
                    words.y = int({load}.x);
                    value = vec4(ivec4(words, words >> 24) & 255) / 255.0;"
                )
            }
        }
    }
}

fn component_count(ty: &str) -> usize {
    ty.split_once("vec").map_or(1, |(_, size)| size.parse().unwrap())
}

fn vector(prefix: &str, parts: &[&str]) -> String {
    match parts {
        [scalar] => format!("({scalar})"),
        _ => format!("{prefix}vec{}({})", parts.len(), parts.join(", ")),
    }
}

/// An expression that RGBA8 holds with no loss.
fn as_color(value: &str, ty: &str) -> String {
    match ty {
        "float" | "vec4" => format!("vec4({value})"),
        // Levels, to the nearest half.
        "vec2" => format!("vec4(floor({value} * 2.0 + 8.5), 0, 0) / 255.0"),
        _ => {
            let padding = ", 0".repeat(4 - component_count(ty));
            format!("vec4(ivec4({value}{padding}) & 255) / 255.0")
        }
    }
}
