extends "suite.gd"
## The project's own mod and scene file. It is run in the project, and again in its exported pack.


func test_a_mod_with_a_textured_model():
	desk()
	var dresser := dress({"mods": ["res://tests/mod"]})
	equal(dresser.get_problems(), PackedStringArray(), "problems")
	equal(dresser.get_props().map(func(prop): return prop.piece), ["Product/Wedge"], "props")
	var material: StandardMaterial3D = dresser.get_props()[0].get_node("Mesh").mesh.surface_get_material(0)
	equal(material.albedo_texture.get_width(), 8, "the texture's width")
	check(absf(material.emission.r - 0.735) < 0.001, "a linear half is encoded as sRGB")


func test_a_scene_with_a_height_map():
	var dresser := dress({"scene_file": "res://tests/hill.json"})
	equal(dresser.get_problems(), PackedStringArray(), "problems")
	var well: Node3D = drawn(dresser, "StaticBody3D").filter(func(it): return it.name == "well")[0]
	check(absf(well.position.y - 3) < 0.05, "the well is on the hill")
