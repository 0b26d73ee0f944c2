extends "suite.gd"
## Scene files, and the hashes that every binding must give.

var root := OS.get_environment("SETDRESS_ROOT")


func demo(name: String) -> String:
	return "%s/crates/setdress-kit/demos/%s.json" % [root, name]


func test_pinned_hashes():
	var count := 0
	for line in FileAccess.get_file_as_string(root + "/crates/setdress-bench/pinned.txt").split("\n", false):
		var name := line.get_slice(" ", 0)
		var mods := [root + "/target/models"] if name == "models" else []
		var path: String = mods[0] + "/scene.json" if mods else demo(name)
		if FileAccess.file_exists(path):
			var dresser := dress({"scene_file": path, "mods": mods, "collision_layer": 0})
			if dresser.get_hash() != line.get_slice(" ", 1):
				check(false, "%s has the hash %s. %s" % [name, dresser.get_hash(), first_difference(path, mods)])
			dresser.free()
			count += 1
	equal(count, DirAccess.get_files_at(demo("").get_base_dir()).size() + 1, "scenes")


func first_difference(path: String, mods: Array) -> String:
	var printed := []
	var arguments := ["dress", path, "--out", "-"] + mods.map(func(it): return "--mod=" + it)
	OS.execute(OS.get_environment("SETDRESS"), arguments, printed)
	var library := SetdressLibrary.new()
	var dresser := SetdressDresser.new()
	library.load_mods(true, mods)
	dresser.open_file(library, path, "")
	dresser.enter_all()
	var ours := dresser.get_json().split("\n")
	var theirs: PackedStringArray = printed[0].split("\n")
	for line in range(1, mini(ours.size(), theirs.size())):
		if ours[line] != theirs[line]:
			return "Godot has\n%s\nand the command line has\n%s" % [ours[line], theirs[line]]
	return "The command line gives the same placements."


func test_nodes_are_where_the_results_say():
	var library := SetdressLibrary.new()
	var plain := SetdressDresser.new()
	check(library.load_mods(true, []) and plain.open_file(library, demo("pub"), "") and plain.enter_all(), "it opens")
	var placements: Array = JSON.parse_string(plain.get_json()).placements
	var flat := plain.get_transforms()
	var dresser := dress({"scene_file": demo("pub")})
	equal([dresser.get_props().size(), flat.size()], [placements.size(), placements.size() * 12], "counts")
	for index in placements.size():
		var it: Dictionary = placements[index]
		var turn := Quaternion(it.rotation[0], it.rotation[1], it.rotation[2], it.rotation[3])
		var expected := Transform3D(Basis(turn), Vector3(it.position[0], it.position[1], it.position[2]))
		check(dresser.get_prop(it.id).transform.is_equal_approx(expected), it.id)
		var row := Vector4(expected.basis.x.x, expected.basis.y.x, expected.basis.z.x, expected.origin.x)
		var own := flat.slice(index * 12, index * 12 + 4)
		check(row.is_equal_approx(Vector4(own[0], own[1], own[2], own[3])), "its first row")


func test_a_second_run_measures_nothing():
	var models := root + "/target/models"
	var cache := DirAccess.create_temp("cache")
	var run := func() -> String:
		var library := SetdressLibrary.new()
		var plain := SetdressDresser.new()
		library.cache = cache.get_current_dir()
		check(library.load_mods(true, [models]) and plain.open_file(library, models + "/scene.json", ""), "it opens")
		plain.enter_all()
		return plain.get_hash()
	var first: String = run.call()
	var pages := Array(cache.get_files()).map(func(page): return cache.get_current_dir().path_join(page))
	check(not pages.is_empty(), "measurements are kept")
	# A page that is written again is a new file, without this mark.
	var mark := FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER | FileAccess.UNIX_EXECUTE_OWNER
	for page in pages:
		FileAccess.set_unix_permissions(page, mark)
	equal(run.call(), first, "the hash")
	equal(pages.filter(func(page): return FileAccess.get_unix_permissions(page) != mark), [], "pages written again")


func test_check_gives_the_line_of_a_mistake():
	var library := SetdressLibrary.new()
	var plain := SetdressDresser.new()
	var pinned := '{"id": "a", "piece": "Well", "at": [9, 0], "pins": [{"id": "gone:Jar#0", "deleted": true}]}'
	var scene := '{"objects": [{"id": "z", "piece": "Well"},\n%s]}' % pinned
	check(library.load_mods(true, []) and plain.open_text(library, scene, ""), plain.get_error())
	var found := "".join(plain.check())
	check("no rule has the id `gone`" in found and "<scene>:2:" in found, found)


func test_fixed_pieces_follow_edits():
	var dresser := dress({"scene_file": demo("grocer")})
	var counter: Node3D = drawn(dresser, "StaticBody3D").filter(func(it): return it.name == "grocer_shop_counter")[0]
	check(dresser.apply({"op": "move", "id": dresser.id_of(counter), "at": Vector3(5, 0, 3.5)}), dresser.get_error())
	equal(counter.position, Vector3(5, 0, 3.5), "after a move")
	check(dresser.apply({"op": "undo"}), "undo")
	equal(counter.position, Vector3(5.35, 0, 3.65), "after an undo")
	check(dresser.apply({"op": "remove", "id": "grocer"}), "remove")
	equal(drawn(dresser, "StaticBody3D"), [], "bodies")


func test_faces_are_wound_as_godot_winds_them():
	desk()
	var meshes := drawn(dress(), "MeshInstance3D").map(func(node): return node.mesh)
	for mesh in meshes + [BoxMesh.new()]:
		var arrays: Array = mesh.surface_get_arrays(0)
		var face: Array = Array(arrays[Mesh.ARRAY_INDEX].slice(0, 3))
		var plane := Plane(arrays[0][face[0]], arrays[0][face[1]], arrays[0][face[2]])
		check(plane.normal.dot(arrays[Mesh.ARRAY_NORMAL][face[0]]) > 0, "a face agrees with its normal")
