//! The same client on each translator, and whether the two agree.

use crate::inputs::Input;

#[path = "."]
pub mod original {
    use mozangle::shaders;
    pub mod client;
}

#[path = "."]
#[allow(clippy::duplicate_mod)]
pub mod stand_in {
    use chamfer::mozangle::shaders;
    pub mod client;
}

pub fn start() -> Result<(), &'static str> {
    let agree = original::client::start()? == stand_in::client::start()?;
    agree.then_some(()).ok_or("the stand-in has other constants than mozangle")
}

pub fn compare(inputs: &[Input]) {
    let mut agreeing = 0;
    for input in inputs {
        let facts = [original::client::facts(input), stand_in::client::facts(input)];
        agreeing += usize::from(facts[0] == facts[1]);
        if facts[0] != facts[1] {
            println!(
                "{}: mozangle gives {:?}, and the stand-in {:?}",
                input.name, facts[0], facts[1]
            );
        }
    }
    println!("  name maps and varying counts agree on {agreeing} of {}", inputs.len());
}
