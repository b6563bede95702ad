//! Conditions whose truth is not known, and the questions that a script asks of a text.

use super::texts::BYTES_IN_STEP;
use super::{Evaluator, Handle, Item, Place, Value};
use crate::project::script::pattern::Pattern;
use crate::project::script::rope::{Rope, Shape};
use crate::project::script::table::{Kind, WriteKind};

/// How many parts of a condition are looked at.
const MOST_PARTS: usize = 32;

impl Evaluator<'_> {
    /// The first side if the truth of `test` is `when`, and else the second.
    pub(super) fn choose(
        &mut self,
        test: Place,
        when: bool,
        sides: [Value; 2],
        place: Place,
    ) -> Value {
        match sides {
            [one, other] if one.is_same(&other) => return one,
            // What stands for a failure is not used as a shader or a context.
            [made @ (Value::Handle(_) | Value::Context(_)), Value::Nothing]
            | [Value::Nothing, made @ (Value::Handle(_) | Value::Context(_))] => return made,
            [Value::Handle(one), Value::Handle(other)] => {
                let stage = one.stage.filter(|_| one.stage == other.stage);
                return Value::Handle(Handle { stage, ..one });
            }
            [Value::Text(_), _] | [_, Value::Text(_)] => {}
            _ => return Value::Unknown,
        }
        let table = self.table(test.frame);
        let mut test = test;
        let mut ropes = sides.map(|side| self.to_rope(side, place));
        if !when {
            ropes.reverse();
        }
        while let Kind::Not(operand) = *table.kind(test.node) {
            test.node = operand;
            ropes.reverse();
        }
        let written = self.origin(test);
        let condition = &written.file.content[written.range];
        if !self.spend(condition.len() / BYTES_IN_STEP)
            || compares_versions(condition)
            || self.asks_about_code(test)
        {
            return Value::Unknown;
        }
        let [yes, no] = ropes;
        Rope::new(Shape::Choice { condition: condition.into(), yes, no }, self.origin(place)).into()
    }

    /// `value` if every test has its truth.
    pub(super) fn choose_all(
        &mut self,
        tests: &[(Place, bool)],
        mut value: Value,
        otherwise: Value,
        place: Place,
    ) -> Value {
        for &(test, when) in tests {
            value = self.choose(test, when, [value, otherwise.clone()], place);
        }
        value
    }

    /// Such a condition has one truth for that text, so trying both would make up a shader.
    fn asks_about_code(&mut self, test: Place) -> bool {
        let table = self.table(test.frame);
        let mut pending = vec![test.node];
        for _ in 0..MOST_PARTS {
            let Some(node) = pending.pop() else { break };
            if matches!(self.value(test.frame, node), Value::Text(text) if text.may_be_code) {
                return true;
            }
            match *table.kind(node) {
                Kind::Not(inner) | Kind::Member { object: inner, .. } => pending.push(inner),
                Kind::Binary(_, left, right) | Kind::Logical(_, left, right) => {
                    pending.extend([left, right])
                }
                Kind::Call { callee, ref arguments, .. } => {
                    pending.extend(arguments.iter().take(MOST_PARTS).chain([&callee]))
                }
                Kind::Read(variable) => {
                    let first = table.variables[variable].writes.first();
                    pending.extend(
                        first.filter(|write| write.kind == WriteKind::Set).map(|write| write.value),
                    );
                }
                _ => {}
            }
        }
        false
    }

    /// `startsWith` and its like.
    pub(super) fn search(
        &mut self,
        text: &Rope,
        method: &str,
        arguments: &[Item],
    ) -> Option<Value> {
        let sought = self.item(arguments, 0).name().filter(|_| arguments.len() == 1)?;
        let text = self.spend_on(text).then(|| text.text())??;
        Some(match method {
            "startsWith" => Value::Boolean(text.starts_with(&sought)),
            "endsWith" => Value::Boolean(text.ends_with(&sought)),
            "includes" => Value::Boolean(text.contains(&sought)),
            _ => Value::Number(
                text.find(&sought).map_or(-1.0, |at| text[..at].encode_utf16().count() as f64),
            ),
        })
    }

    pub(super) fn test(&mut self, pattern: &Pattern, arguments: &[Item]) -> Option<Value> {
        let Value::Text(text) = self.item(arguments, 0) else { return None };
        let text = (text.may_be_code && self.spend_on(&text)).then(|| text.text())??;
        Some(Value::Boolean(!pattern.matches(&text)?.is_empty()))
    }
}

/// Only one side of such a condition suits the library that is installed.
fn compares_versions(condition: &str) -> bool {
    let condition = condition.to_ascii_lowercase();
    condition.contains(['<', '>'])
        && ["version", "revision"].iter().any(|word| condition.contains(word))
}
