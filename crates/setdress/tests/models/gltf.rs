use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use bytemuck::cast_slice;
use serde_json::{Value, json};
use setdress::{
    Problem,
    glam::{Vec2, Vec3},
    model::Model,
    stage::Stage,
};

use crate::{Folder, PNG, area, assert_refused, facing, node};

/// A glTF file in the making.
pub struct File(pub Value);

impl File {
    /// One node with an upright triangle that faces +Z.
    pub fn triangle() -> Self {
        let mut file = Self(json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{}] }], "buffers": [], "bufferViews": [], "accessors": [],
        }));
        file.attribute("POSITION", "VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        file
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let buffer = self.push("buffers", json!({ "uri": data_uri(bytes), "byteLength": bytes.len() }));
        self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "count": count, "type": kind }))
    }

    fn floats(&mut self, kind: &str, values: &[f32]) -> usize {
        self.accessor(kind, 5126, values.len() / kind[3..].parse::<usize>().unwrap(), cast_slice(values))
    }

    pub fn attribute(&mut self, name: &str, kind: &str, values: &[f32]) {
        self.primitive()["attributes"][name] = self.floats(kind, values).into();
    }

    fn indices(&mut self, indices: &[u8]) {
        self.primitive()["indices"] = self.accessor("SCALAR", 5121, indices.len(), indices).into();
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    fn load(&self) -> Result<Model, Problem> {
        Folder::new().load("model.gltf", self.0.to_string()).map(|(model, _)| model)
    }

    fn corners(&self) -> Vec<[f32; 3]> {
        self.load().unwrap().mesh().triangles().flatten().map(Into::into).collect()
    }
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

#[test]
fn nested_and_mirrored_nodes_keep_faces_outward() {
    let mut file = File::triangle();
    file.attribute("NORMAL", "VEC3", &[0.0, 0.0, 2.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]);
    file.0["nodes"] = json!([
        { "mesh": 0 },
        { "children": [2], "translation": [0, 0, 5] },
        { "mesh": 0, "scale": [-2, 1, 1] },
    ]);
    (file.0["scenes"], file.0["scene"]) = (json!([{ "nodes": [0] }, { "nodes": [1] }]), json!(1));
    assert_eq!(file.corners(), [[0.0, 0.0, 5.0], [0.0, 1.0, 5.0], [-2.0, 0.0, 5.0]]);
    let model = file.load().unwrap();
    assert_eq!((facing(&model), &model.parts[0].normals[..]), (Vec3::Z, &[Vec3::Z; 3][..]));
}

#[test]
fn strips_and_fans_become_triangles() {
    for (mode, indices) in [(4, &[0, 1, 2, 2, 1, 3][..]), (5, &[0, 0, 0, 1, 2, 3]), (6, &[0, 1, 3, 2])] {
        let mut file = File::triangle();
        file.attribute("POSITION", "VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
        file.indices(indices);
        file.primitive()["mode"] = mode.into();
        let model = file.load().unwrap();
        assert_eq!((area(&model), facing(&model), model.parts[0].triangles.len()), (1.0, Vec3::Z, 2));
    }
}

#[test]
fn quantised_strided_and_sparse_values_are_read() {
    let mut file = File::triangle();
    let positions = file.accessor("VEC3", 5120, 3, &[0, 0, 0, 9, 127, 0, 0, 9, 0, 0, 0]);
    file.0["bufferViews"][positions]["byteStride"] = 4.into();
    file.0["accessors"][positions]["normalized"] = true.into();
    let indices = json!({ "bufferView": file.view(&[2]), "componentType": 5121 });
    let values = json!({ "bufferView": file.view(&[0, 128, 0]) });
    file.0["accessors"][positions]["sparse"] = json!({ "count": 1, "indices": indices, "values": values });
    file.primitive()["attributes"]["POSITION"] = positions.into();
    assert_eq!(file.corners(), [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]);
}

#[test]
fn meshopt_is_read_under_both_names() {
    let plain = File::triangle().corners();
    let mut packed = vec![0; optimesh::vertexcodec::encode_vertex_buffer_bound(3, 12)];
    let length = optimesh::vertexcodec::encode_vertex_buffer(&mut packed, cast_slice(&plain), 3, 12);
    for name in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        let mut file = File::triangle();
        let buffer = file.view(&packed[..length]);
        file.0["buffers"][0] = json!({ "byteLength": 36 });
        file.0["extensionsRequired"] = json!([name]);
        file.0["bufferViews"][0]["extensions"][name] =
            json!({ "buffer": buffer, "byteLength": length, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES" });
        assert_eq!(file.corners(), plain);
        for (field, value, cause) in [("byteStride", 7, "corrupt"), ("count", 4_000_000_000_u32, "limit")] {
            file.0["bufferViews"][0]["extensions"][name][field] = value.into();
            assert_refused(file.load(), &[cause]);
        }
    }
}

#[test]
fn instances_morphs_and_skins_move_vertices() {
    let mut file = File::triangle();
    let shifts = file.floats("VEC3", &[0.0, 0.0, 2.0, 0.0, 0.0, 4.0, 0.0, 0.0, 6.0]);
    let depths = |file: &File| file.corners().iter().map(|corner| corner[2]).collect::<Vec<_>>();
    file.0["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = shifts.into();
    assert_eq!(depths(&file), [2.0, 2.0, 2.0, 4.0, 4.0, 4.0, 6.0, 6.0, 6.0]);

    file.0["nodes"] = json!([{ "mesh": 0 }]);
    file.primitive()["targets"] = json!([{ "POSITION": shifts }]);
    file.0["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(depths(&file), [1.0, 2.0, 3.0]);

    file.0["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "weights": [0], "translation": [0, 0, 99] }, {}, { "translation": [0, 0, 8] }]);
    file.0["skins"] = json!([{ "joints": [1, 2] }]);
    file.primitive()["attributes"]["JOINTS_0"] = file.accessor("VEC4", 5121, 3, &[0, 1, 0, 0].repeat(3)).into();
    file.attribute("WEIGHTS_0", "VEC4", &[1.0, 0.0, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    assert_eq!(depths(&file), [0.0, 4.0, 8.0]);
}

#[test]
fn textures_follow_their_set_wrap_and_transform() {
    let folder = Folder::new();
    folder.put("maps/old oak é.png", PNG);
    let mut file = File::triangle();
    file.attribute("TEXCOORD_1", "VEC2", &[0.25, 0.5].repeat(3));
    file.primitive()["material"] = 0.into();
    let transform = json!({ "KHR_texture_transform": { "scale": [5, 4], "texCoord": 1 } });
    let base = json!({ "baseColorTexture": { "index": 0, "extensions": transform } });
    file.0["materials"] = json!([{ "pbrMetallicRoughness": base, "normalTexture": { "index": 1 } }]);
    file.0["textures"] = json!([{ "source": 0, "sampler": 0 }, { "source": 1 }]);
    file.0["samplers"] = json!([{ "wrapS": 33648, "wrapT": 33071 }]);
    file.0["images"] = json!([{ "uri": "Maps/old%20oak%20%C3%A9.png" }, { "uri": "lost.png" }]);
    let (model, warnings) = folder.load("a.GLTF", format!("\u{feff}{}", file.0)).unwrap();
    let part = &model.parts[0];
    assert_eq!(part.material.colour_texture.as_ref().unwrap().locate(part.uvs[0]), Vec2::new(0.75, 1.0));
    assert!(matches!(&warnings[..], [warning] if warning.to_string().contains("`lost.png` is missing")));
}

#[test]
fn faults_are_refused_by_name() {
    type Spoil = fn(&mut File);
    let faults: [(Spoil, &str); 16] = [
        (|file| file.indices(&[0, 1, 3]), "vertex 3"),
        (|file| file.attribute("POSITION", "VEC3", &[f32::NAN; 9]), "not finite"),
        (|file| file.attribute("NORMAL", "VEC3", &[1.0; 6]), "no NORMAL"),
        (|file| file.0["nodes"][0]["scale"] = json!([1e300, 1, 1]), "not finite"),
        (|file| file.0["nodes"][0]["children"] = json!([0]), "cycle"),
        (|file| file.0["nodes"] = json!([{ "children": [1, 1] }, { "mesh": 0 }]), "two parents"),
        (|file| file.0["nodes"][0]["mesh"] = 7.into(), "no mesh 7"),
        (|file| file.0["accessors"][0]["count"] = 6.into(), "past the end"),
        (|file| file.0["accessors"][0]["count"] = 4_000_000_000_u32.into(), "limit"),
        (|file| file.0["bufferViews"][0]["byteOffset"] = u32::MAX.into(), "cut short"),
        (|file| file.0["buffers"][0]["uri"] = "lost.bin".into(), "`lost.bin`"),
        (|file| file.0["buffers"][0]["uri"] = "%2E%2E/a.bin".into(), "`../a.bin` leads out"),
        (|file| file.0["images"] = json!([{ "uri": "file:///a.png" }]), "leads out"),
        (|file| file.0["asset"]["version"] = "1.0".into(), "`1.0`"),
        (|file| file.0["extensionsRequired"] = json!(["ACME_voxels"]), "`ACME_voxels`"),
        (|file| file.primitive()["extensions"]["KHR_draco_mesh_compression"] = json!({ "bufferView": 0 }), "Draco"),
    ];
    for (spoil, cause) in faults {
        let mut file = File::triangle();
        spoil(&mut file);
        assert_refused(file.load(), &["model.gltf", cause]);
    }
}

#[test]
fn an_instancing_bomb_is_refused() {
    let mut file = File::triangle();
    let zeros = file.push("accessors", json!({ "componentType": 5126, "count": 1_000_000, "type": "VEC3" }));
    let node = json!({ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": zeros } } } });
    (file.0["nodes"], file.0["scenes"]) = (vec![node; 100].into(), json!([]));
    assert_refused(file.load(), &["limit"]);
}

#[test]
fn the_attributes_of_instances_count_as_data() {
    let mut file = File::triangle();
    for name in ["NORMAL", "TANGENT", "COLOR_0", "TEXCOORD_0"] {
        file.attribute(name, "VEC4", &[1.0; 12]);
    }
    let zeros = file.push("accessors", json!({ "componentType": 5126, "count": 3_333_333, "type": "VEC3" }));
    file.0["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = zeros.into();
    assert_refused(file.load(), &["bytes of data"]);
}

#[test]
fn a_glb_cut_anywhere_is_refused() {
    let (folder, mut bytes) = (Folder::new(), Vec::new());
    let stage = Stage { nodes: vec![node("a", &Arc::new(File::triangle().load().unwrap()))] };
    setdress::glb::write(&stage, &mut bytes).unwrap();
    assert_eq!(area(&folder.load("a.glb", &bytes).unwrap().0), 0.5);
    for length in 4..bytes.len() {
        assert_refused(folder.load("a.glb", &bytes[..length]), &["a.glb", "cut short"]);
    }
}

#[test]
fn each_limit_of_a_model_is_named() {
    let instanced = |count: u32, corners: usize| {
        let mut file = File::triangle();
        file.indices(&[0, 1, 2].repeat(corners / 3));
        let zeros = file.push("accessors", json!({ "componentType": 5126, "count": count, "type": "VEC3" }));
        file.0["nodes"][0]["extensions"] =
            json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": zeros } } });
        file
    };
    assert_refused(instanced(500_001, 30).load(), &["5000000 triangles"]);
    assert_refused(instanced(3_400_000, 3).load(), &["10000000 vertices"]);
    let mut file = File::triangle();
    file.0["extras"] = vec![json!({}); 500_001].into();
    assert_refused(file.load(), &["500000 JSON objects"]);

    // Each takes 60 MB, which is well within its own limits.
    let folder = Folder::new();
    let pieces = (0..7).map(|index| {
        folder.put(&format!("{index}.gltf"), instanced(5000, 3000).0.to_string());
        json!({ "name": format!("P{index}"), "mesh": format!("{index}.gltf") })
    });
    folder.put("Sets/a.json", json!({ "pieces": pieces.collect::<Value>() }).to_string());
    let assets = setdress::Assets::load(false, &[folder.root()]).unwrap();
    let mut models = Vec::from_iter(assets.library.pieces().map(|piece| assets.model(piece)));
    assert_eq!(models.iter().take_while(|model| model.is_ok()).count(), 4);
    assert_refused(models.remove(6), &["6.gltf", "unpack to more than the limit"]);
}
