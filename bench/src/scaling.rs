//! Whether time and memory stay in proportion as a shader grows in one direction.

use std::time::Instant;

use chamfer::{Stage, Target};

use crate::compilers::{Compiler, translate};
use crate::inputs::Input;
use crate::{Outcome, heap};

/// Not through the stand-in, which holds the uniforms to a device's limit.
const ESSL: Compiler =
    Compiler { name: "", run: |it| translate(it, Target::Essl, false).is_some() };
const SCALES: [usize; 3] = [1, 10, 100];

/// A name, and what item number `n` adds before `main` and inside it. Names are all of one length,
/// so that a byte is as much work at every scale.
type Growth = (&'static str, fn(usize) -> [String; 2]);

#[rustfmt::skip]
const GROWTHS: [Growth; 5] = [
    ("functions", |n| [format!("float falloff{n:07}(float distance) {{\n    return distance * strength;\n}}\n"), format!("    color = falloff{n:07}(color);\n")]),
    ("locals", |n| [String::new(), format!("    float shade{n:07} = color * strength;\n    color = shade{n:07};\n")]),
    ("uniforms", |n| [format!("uniform float weight{n:07};\n"), format!("    color += weight{n:07};\n")]),
    ("macros", |n| [format!("#define SCALE{n:07}(value) ((value) * strength)\n"), format!("    color = SCALE{n:07}(color);\n")]),
    ("statements", |_| [String::new(), "    color = sqrt(color * strength);\n".into()]),
];

fn shader(bytes: usize, item: fn(usize) -> [String; 2]) -> Input {
    let count = bytes.div_ceil(item(0).concat().len());
    let (globals, body): (String, String) = (0..count).map(|n| item(n).into()).unzip();
    let head = "#version 300 es\nprecision highp float;\nuniform float strength;\nout float color;";
    let text = format!("{head}\n{globals}void main() {{\n{body}}}\n");
    Input::new(String::new(), text, Stage::Fragment)
}

pub fn run(bytes: usize, rounds: u32) -> Outcome {
    println!("\nto ESSL at {SCALES:?} times {bytes} bytes, for each byte");
    println!(
        "  {:<12}{:>21}{:>25}{:>25}",
        "", "ns on fresh pages", "ns when repeated", "bytes of heap"
    );
    for (name, item) in GROWTHS {
        let mut columns = [const { String::new() }; 3];
        for scale in SCALES {
            let input = shader(bytes * scale, item);
            if !(ESSL.run)(&input) {
                return Err(format!("{} bytes of {name} are refused", input.text.len()).into());
            }
            // glibc keeps a small shader's pages for the next run, and gives a large one's back.
            let [fresh, repeated] = [heap::give_back, || {}].map(|prepare| {
                let time = |_| {
                    prepare();
                    let start = Instant::now();
                    (ESSL.run)(&input);
                    start.elapsed().as_secs_f64() * 1e9
                };
                (0..rounds).map(time).fold(f64::MAX, f64::min)
            });
            for (column, total) in
                columns.iter_mut().zip([fresh, repeated, heap::peak(ESSL, &input) as f64])
            {
                *column += &format!("{:>7.1}", total / input.text.len() as f64);
            }
        }
        println!("  {name:<12}{}", columns.join("    "));
    }
    Ok(())
}
