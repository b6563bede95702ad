//! Whether time and memory stay in proportion as a shader grows in one direction.

use std::time::Instant;

use chamfer::Stage;

use crate::compilers::UNLIMITED_ESSL;
use crate::inputs::Input;
use crate::{Outcome, heap};

/// The sizes to try, as multiples of the largest shader's.
pub const SCALES: [usize; 3] = [1, 10, 100];

/// A direction to grow in: what each item adds to a shader. `@` stands for the item's number.
pub struct Growth {
    pub name: &'static str,
    before_main: &'static str,
    in_main: &'static str,
}

pub const GROWTHS: [Growth; 5] = [
    Growth {
        name: "functions",
        before_main: "float falloff@(float distance) {\n    return distance * strength;\n}\n",
        in_main: "    color = falloff@(color);\n",
    },
    Growth {
        name: "locals",
        before_main: "",
        in_main: "    float shade@ = color * strength;\n    color = shade@;\n",
    },
    Growth {
        name: "uniforms",
        before_main: "uniform float weight@;\n",
        in_main: "    color += weight@;\n",
    },
    Growth {
        name: "macros",
        before_main: "#define SCALE@(value) ((value) * strength)\n",
        in_main: "    color = SCALE@(color);\n",
    },
    Growth {
        name: "statements",
        before_main: "",
        in_main: "    color = sqrt(color * strength);\n",
    },
];

const HEAD: &str =
    "#version 300 es\nprecision highp float;\nuniform float strength;\nout float color;";

impl Growth {
    /// A shader whose items take at least `bytes`.
    pub fn shader(&self, bytes: usize) -> Input {
        let mut globals = String::new();
        let mut body = String::new();
        let mut item = 0;
        while globals.len() + body.len() < bytes {
            // Names are all of one length, so that a byte is as much work at every scale.
            let number = format!("{item:07}");
            globals += &self.before_main.replace('@', &number);
            body += &self.in_main.replace('@', &number);
            item += 1;
        }
        let text = format!("{HEAD}\n{globals}void main() {{\n{body}}}\n");
        Input::new(String::new(), text, Stage::Fragment)
    }
}

pub fn run(bytes: usize, rounds: u32) -> Outcome {
    println!("\nto ESSL at {SCALES:?} times {bytes} bytes, for each byte");
    println!(
        "  {:<12}{:>21}{:>25}{:>25}",
        "", "ns on fresh pages", "ns when repeated", "bytes of heap"
    );
    for growth in GROWTHS {
        let mut columns = [const { String::new() }; 3];
        for scale in SCALES {
            let input = growth.shader(bytes * scale);
            let size = input.text.len();
            if !(UNLIMITED_ESSL.run)(&input) {
                return Err(format!("{size} bytes of {} are refused", growth.name).into());
            }
            // glibc keeps a small shader's pages for the next run, and gives a large one's back.
            let fresh = best_nanoseconds(&input, rounds, heap::give_back);
            let repeated = best_nanoseconds(&input, rounds, || {});
            let peak = heap::peak(UNLIMITED_ESSL, &input) as f64;
            for (column, total) in columns.iter_mut().zip([fresh, repeated, peak]) {
                *column += &format!("{:>7.1}", total / size as f64);
            }
        }
        println!("  {:<12}{}", growth.name, columns.join("    "));
    }
    Ok(())
}

fn best_nanoseconds(input: &Input, rounds: u32, before_each: fn()) -> f64 {
    let mut best = u128::MAX;
    for _ in 0..rounds {
        before_each();
        let start = Instant::now();
        (UNLIMITED_ESSL.run)(input);
        best = best.min(start.elapsed().as_nanos());
    }
    best as f64
}
