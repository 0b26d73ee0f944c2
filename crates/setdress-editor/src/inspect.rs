//! What the inspector and the play panel show.

use serde_json::{Value, json};
use setdress::{Dresser, Name, results::Explanations};

/// Whatever is known of `id`. The pose is the one that a move sets.
pub fn inspect(dresser: &mut Dresser, id: &str) -> Value {
    let explanation = Explanations::new(dresser, id).ok().map(|told| told.to_string());
    let pose = dresser.pose(id).ok().map(|pose| json!({"at": pose.at.to_array(), "yaw": pose.yaw}));
    json!({"explanation": explanation, "pose": pose, "sale": sale(dresser, id)})
}

fn sale(dresser: &Dresser, id: &str) -> Option<Value> {
    let (building, item) = (id.split('/').next()?, dresser.for_sale(id)?);
    Some(json!({"name": item.name, "price": item.price, "left": dresser.stock(building, &item.id).ok()?}))
}

/// The buildings whose stock the player has touched.
pub fn shops(dresser: &Dresser) -> Vec<&Name> {
    dresser.save().buildings.iter().filter(|(_, saved)| !saved.stock.is_empty()).map(|(id, _)| id).collect()
}

pub fn inventory(dresser: &Dresser) -> Value {
    let carried = dresser.save().carried().map(|(thing, _)| {
        let item = thing.item.as_ref().and_then(|item| dresser.library().item(item));
        json!({"id": thing.id, "piece": thing.piece, "name": item.map(|item| &item.name)})
    });
    carried.collect()
}
