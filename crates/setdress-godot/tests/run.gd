extends SceneTree
## Runs the suites that are named after `--`, each test in a level of its own.

const Suite := preload("suite.gd")


func _initialize() -> void:
	var witness := Suite.Witness.new()
	OS.add_logger(witness)
	await process_frame
	var count := 0
	for name in OS.get_cmdline_user_args():
		var suite: Suite = load("res://tests/%s.gd" % name).new()
		suite.tree = self
		for method in suite.get_method_list().filter(func(it): return it.name.begins_with("test_")):
			var before := witness.errors
			suite.level = Node3D.new()
			root.add_child(suite.level)
			await suite.call(method.name)
			suite.level.free()
			print("ok    " if witness.errors == before else "FAILED", " ", name, ".", method.name)
			count += 1
	quit(1 if witness.errors > 0 or count == 0 else 0)
