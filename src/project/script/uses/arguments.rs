//! The shaders among the arguments of a call, and the name of what is called.

use std::rc::Rc;

use crate::Stage;
use crate::project::files::stage;
use crate::project::script::evaluate::{Evaluator, FrameId, Item, ModuleId, Place, Value};
use crate::project::script::look::without_stage;
use crate::project::script::rope::Rope;
use crate::project::script::table::{Kind, Name, NodeId};

/// Under these an object may hand on a context, or a shader of no stated stage.
const CARRYING_KEYS: [&str; 7] = ["gl", "context", "args", "id", "source", "src", "code"];
/// How deep in lists and objects a shader is looked for.
const MOST_DEPTH: usize = 3;

/// A shader that a call is given.
pub struct Offer {
    pub text: Rc<Rope>,
    pub stage: Option<Stage>,
    pub has_entry: bool,
    /// The object that has it, and its key there.
    pub holder: Option<Place>,
    pub key: Option<Name>,
}

impl Offer {
    /// Two keys go together if they differ only in the stage, unlike `quadVs` and `blurFs`.
    pub fn are_a_pair(offers: &[Self]) -> bool {
        match offers {
            [Self { key: Some(one), .. }, Self { key: Some(other), .. }] => {
                without_stage(one) == without_stage(other)
            }
            _ => offers.len() == 2,
        }
    }
}

#[derive(Default)]
pub struct Carried {
    pub offers: Vec<Offer>,
    pub first_object: Option<Place>,
    /// Some other text that may be code.
    pub has_text: bool,
    /// A WebGL shader or program.
    pub has_handle: bool,
    /// The file that makes the WebGL context that is among them.
    pub context: Option<ModuleId>,
}

impl Evaluator<'_> {
    pub fn carried(&mut self, frame: FrameId, arguments: &[NodeId]) -> Carried {
        let mut carried = Carried::default();
        let items = self.items(frame, arguments);
        self.gather(&items, &mut carried, 0);
        // Of two shaders, one tells the stage of the other, and the vertex shader usually leads.
        if let [first, second] = &mut carried.offers[..] {
            let other =
                |stage| if stage == Stage::Vertex { Stage::Fragment } else { Stage::Vertex };
            first.stage = first.stage.or(second.stage.map(other)).or(Some(Stage::Vertex));
            second.stage = second.stage.or(first.stage.map(other));
        }
        carried
    }

    fn gather(&mut self, items: &[Item], carried: &mut Carried, depth: usize) {
        if depth == MOST_DEPTH || !self.spend(items.len()) {
            return;
        }
        for &place in items.iter().flatten() {
            match self.at(place) {
                Value::List(inner) => self.gather(&inner, carried, depth + 1),
                Value::Object(object) => {
                    carried.first_object = carried.first_object.or(Some(object));
                    carried.offers.extend(self.keyed_offers(object));
                    let inner = self.inner_places(object);
                    self.gather(&inner, carried, depth + 1);
                }
                Value::Handle(_) => carried.has_handle = true,
                Value::Context(maker) => carried.context = Some(maker),
                value => {
                    let Some(text) = self.shader_text(place, value) else { continue };
                    let look = self.look(&text);
                    if look.has_entry && (look.is_glsl || text.is_marked) {
                        let named = self
                            .table(place.frame)
                            .last_name(place.node)
                            .and_then(|name| stage::from_identifier(name));
                        let stage = look.stage.or(text.stage).or(named);
                        carried.offers.push(Offer {
                            text,
                            stage,
                            has_entry: true,
                            holder: None,
                            key: None,
                        });
                    } else {
                        carried.has_text = true;
                    }
                }
            }
        }
    }

    /// The fields that are written as objects, or that may hand something on.
    fn inner_places(&mut self, object: Place) -> Vec<Item> {
        let mut places = Vec::new();
        for (key, place) in self.fields(object).listed {
            let is_object = matches!(self.table(place.frame).kind(place.node), Kind::Object(_));
            if is_object && key != "uniforms" || CARRYING_KEYS.contains(&key.as_str()) {
                places.push(Some(place));
            }
        }
        places
    }

    /// The text that a value is, or that it names as a file or an element.
    fn shader_text(&mut self, place: Place, value: Value) -> Option<Rc<Rope>> {
        let (Value::Text(text) | Value::Holder(text)) = &value else { return None };
        let has_elements = self.page().is_some_and(|page| !page.table.elements.is_empty());
        let id = if has_elements { value.name() } else { None };
        let element = id.and_then(|id| self.element(id.trim_start_matches('#')));
        let named = element.or_else(|| self.named_file(place.frame, &value));
        named.or_else(|| text.may_be_code.then(|| text.clone()))
    }

    /// The shaders that an object has under keys such as `vertexShader`.
    pub fn keyed_offers(&mut self, object: Place) -> Vec<Offer> {
        let mut offers: Vec<Offer> = Vec::new();
        for (key, place) in self.fields(object).listed {
            if !names_stage(&key) {
                continue;
            }
            offers.retain(|offer| offer.key.as_ref() != Some(&key));
            let value = self.at(place);
            let Some(text) = self.shader_text(place, value) else { continue };
            let look = self.look(&text);
            let is_glsl = look.is_glsl || text.is_marked && !look.is_other_language;
            if is_glsl
                && self.spend(offers.len())
                && self.stores(place.frame, &Value::Object(object), &key).is_empty()
            {
                let has_entry = look.has_entry;
                offers.push(Offer {
                    text,
                    stage: look.stage_under(&key),
                    has_entry,
                    holder: Some(object),
                    key: Some(key),
                });
            }
        }
        offers
    }

    /// As [`Call`](crate::project::snippet::Call) has them: the name and the package.
    pub fn callee_name(&mut self, frame: FrameId, callee: NodeId) -> (String, Option<String>) {
        let value = self.value(frame, callee);
        let mut name = self.table(frame).last_name(callee).cloned();
        let mut package = None;
        if let Value::Class(place) = value
            && let Kind::Class(class) = self.table(place.frame).kind(place.node)
        {
            name = class.name.clone().or(name);
        }
        if let Value::External(external) = self.constructor(value) {
            name = external.name.clone().or(name);
            package = external.package.as_ref().map(Name::to_string);
        }
        (name.as_deref().unwrap_or_default().to_owned(), package)
    }
}

fn names_stage(key: &str) -> bool {
    // Most keys are passed over without being split into words.
    key.contains(['v', 'V', 'f', 'F']) && stage::from_identifier(key).is_some()
}
