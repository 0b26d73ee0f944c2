use std::sync::Arc;

use serde_json::{Value, json};
use setdress::{
    Problem,
    glam::{DQuat, DVec3, Vec3},
    model::{Image, Material, Model, Part, Texture},
    stage::{Node, Stage},
};

use crate::{
    Folder, PNG, facing,
    gltf::{File, data_uri},
    node,
};

/// The file, its JSON and the warnings.
pub fn export(nodes: Vec<Node>) -> (Vec<u8>, Value, Vec<Problem>) {
    let mut bytes = Vec::new();
    let warnings = setdress::glb::write(&Stage { nodes }, &mut bytes).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((word(8), word(8) % 4, word(12) % 4), (bytes.len(), 0, 0));
    let json = serde_json::from_slice(&bytes[20..20 + word(12)]).unwrap();
    (bytes, json, warnings)
}

fn triangle(image: Image) -> Arc<Model> {
    let material = Arc::new(Material { colour_texture: Some(Texture::new(image.into())), ..Material::default() });
    let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
    Arc::new(Model { parts: vec![Part { positions, triangles: vec![[0, 1, 2]], material, ..Part::default() }] })
}

#[test]
fn nodes_carry_their_ids_and_frames() {
    let mug = Node {
        kind: "prop",
        on: Some("a/\"desk\"".into()),
        enclosed: true,
        position: DVec3::new(10_000.000_1, 0.0, 0.0),
        rotation: DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0),
        scale: Vec3::new(-2.0, 1.0, 1.0),
        ..node("a/mug", &triangle(Image::Bytes(PNG.into())))
    };
    let (bytes, json, _) = export(vec![mug, node("empty", &Arc::default())]);
    let nodes = &json["nodes"];
    assert_eq!(nodes[0]["extras"], json!({ "id": "a/mug", "kind": "prop", "on": "a/\"desk\"", "enclosed": true }));
    assert_eq!(nodes[0]["translation"][0], 10_000.000_1);
    assert_eq!((nodes[1].get("mesh"), nodes[1]["extras"].get("enclosed")), (None, None));
    assert_eq!(facing(&Folder::new().load("a.glb", bytes).unwrap().0), Vec3::NEG_Z);
}

#[test]
fn equal_things_are_stored_once() {
    let folder = Folder::new();
    let nodes = || {
        let (first, copy) = (triangle(Image::File(folder.put("a.png", PNG))), triangle(Image::Bytes(PNG.into())));
        vec![node("a", &first), node("b", &first), node("c", &copy)]
    };
    let (bytes, json, _) = export(nodes());
    let counts = ["nodes", "meshes", "materials", "images"].map(|list| json[list].as_array().unwrap().len());
    assert_eq!(counts, [3, 1, 1, 1]);
    assert_eq!(bytes, export(nodes()).0);
}

#[test]
fn an_empty_stage_has_no_empty_lists() {
    assert!(!export(Vec::new()).1.to_string().contains("[]"));
}

#[test]
fn an_unusable_image_is_dropped_with_a_warning() {
    for image in
        [Image::File("no such.png".into()), Image::Bytes(b"BM bitmap"[..].into()), Image::Bytes(PNG[..12].into())]
    {
        let (_, json, warnings) = export(vec![node("a", &triangle(image.clone())), node("b", &triangle(image))]);
        assert!(!json.to_string().contains("exture"));
        assert!(matches!(&warnings[..], [warning] if warning.message.contains("`Piece` is left out")));
    }
}

#[test]
fn a_node_that_is_not_finite_is_refused_before_any_writing() {
    let (nodes, mut bytes) = (vec![Node { position: DVec3::NAN, ..node("lost", &Arc::default()) }], Vec::new());
    let error = setdress::glb::write(&Stage { nodes }, &mut bytes).unwrap_err();
    assert!(error.to_string().contains("`lost`") && bytes.is_empty());
}

#[test]
fn a_rich_material_comes_out_as_it_went_in() {
    let transform = json!({ "KHR_texture_transform": { "offset": [0.5, 0.0], "rotation": 1.0, "scale": [2.0, 2.0] } });
    let material = json!({
        "name": "lacquer", "doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.5, 0.25, 1.0, 1.0], "metallicFactor": 0.5, "roughnessFactor": 0.25,
            "baseColorTexture": { "index": 0, "texCoord": 0, "extensions": transform },
            "metallicRoughnessTexture": { "index": 0, "texCoord": 0 },
        },
        "emissiveFactor": [1.0, 0.0, 0.0], "emissiveTexture": { "index": 0, "texCoord": 0 },
        "normalTexture": { "index": 0, "texCoord": 0, "scale": 2.0 },
        "occlusionTexture": { "index": 0, "texCoord": 1, "strength": 0.5 },
        "extensions": {
            "KHR_materials_clearcoat": { "clearcoatFactor": 0.5, "clearcoatTexture": { "index": 0, "texCoord": 1 } },
            "KHR_materials_transmission": { "transmissionFactor": 0.5 },
        },
    });
    let mut file = File::triangle();
    file.attribute("NORMAL", "VEC3", &[0.0, 0.0, 1.0].repeat(3));
    file.attribute("TANGENT", "VEC4", &[1.0, 0.0, 0.0, -1.0].repeat(3));
    file.attribute("COLOR_0", "VEC3", &[0.5; 9]);
    file.attribute("TEXCOORD_0", "VEC2", &[0.25; 6]);
    file.attribute("TEXCOORD_1", "VEC2", &[0.75; 6]);
    file.primitive()["material"] = 0.into();
    file.0["materials"] = json!([material]);
    file.0["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    file.0["samplers"] = json!([{ "wrapS": 33648, "wrapT": 33071, "magFilter": 9728, "minFilter": 9987 }]);
    file.0["images"] = json!([{ "uri": data_uri(PNG) }]);

    let folder = Folder::new();
    let model = Arc::new(folder.load("a.gltf", file.0.to_string()).unwrap().0);
    let (bytes, json, _) = export(vec![node("a", &model)]);
    assert_eq!((&json["materials"], &json["samplers"]), (&file.0["materials"], &file.0["samplers"]));
    assert_eq!(json["extensionsUsed"].as_array().unwrap().len(), 3);
    assert_eq!(format!("{:?}", folder.load("a.glb", bytes).unwrap().0), format!("{model:?}"));
}
