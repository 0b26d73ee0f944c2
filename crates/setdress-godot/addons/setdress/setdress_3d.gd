@tool
@icon("icons/dresser.svg")
class_name Setdress3D
extends SetdressBase3D
## Dresses the furniture, buildings and ground beside it with props and plants, in the editor and in the game.
##
## Nodes are known by their names, such as [code]Desk[/code], [code]Kitchen[/code], [code]House[/code] and
## [code]Ground[/code], or by a [SetdressTag]. What it makes is not saved with the scene, unless it is baked.
## [br][br]
## Where a method takes a thing, that may be a [SetdressProp], one of your nodes, any node under either, an entry of
## [method get_inventory] or an id. A method that fails returns [code]false[/code] and emits [signal refused].

## A prop has gone to the inventory or the hand.
signal taken(id: String)
## A prop has been put down, in a room that is in range.
signal put_down(prop: SetdressProp)
## Goods have been bought. [method get_item] has the item's price.
signal bought(id: String, item: String)
## Something has a new arrangement.
signal rerolled(id: String)
## The player's changes have been written.
signal saved(path: String)
## The player's changes have been replaced.
signal loaded
## A call has failed, and changed nothing.
signal refused(reason: String)

const _PLAYER_EDITS := ["take", "pick_up", "put", "buy", "restock", "set_stock"]

@export_tool_button("Reroll", "RandomNumberGenerator") var _reroll_button := _on_reroll_pressed
@export_tool_button("Bake or Unbake", "Bake") var _bake_button := _on_bake_pressed

var _error := ""


## Moves a prop to the inventory, with whatever is on or in it.
func take(prop: Variant) -> bool:
	return _act("take", prop)


## Moves a prop to the hand. What was held goes to the inventory.
func pick_up(prop: Variant) -> bool:
	return _act("pick_up", prop)


## Stands a prop on furniture or in a room, from wherever it is. [param at] is a [Vector3] in the world for the middle
## of its base, and [param yaw] is in radians. Without them a free spot is found.
func put(prop: Variant, on: Variant, at: Variant = null, yaw: Variant = null) -> bool:
	if at != null and at is not Vector3 or yaw != null and yaw is not float and yaw is not int:
		return _refuse("`at` should be a Vector3, and `yaw` a number")
	var fields := {"on": id_of(on)}
	if fields.on.is_empty():
		return _refuse(_error)
	if at != null:
		fields.at = to_local(at)
	if yaw != null:
		fields.yaw = rad_to_deg(yaw - global_rotation.y)
	return _act("put", prop, fields)


## Buys goods from a shelf. With an [param item], buys one of those from a room or building.
func buy(goods: Variant, item := "") -> bool:
	return _act("buy", goods, {"item": item} if item else {})


## Refills the shops of a room or building.
func restock(shop: Variant) -> bool:
	return _act("restock", shop)


## Draws another arrangement for furniture, a room, a building or an object. It is not a part of the save.
func reroll(thing: Variant) -> bool:
	return _act("reroll", thing)


## Carries out any edit, such as [code]{"op": "remove", "id": prop.id}[/code]. Points are in this node's frame.
## It refuses an edit that would part the dressing from your own nodes: change those instead.
func apply(edit: Variant) -> bool:
	if not _is_open():
		return false
	if edit is not Dictionary:
		return _refuse("an edit should be a Dictionary")
	var plain := _plain(edit)
	var op: String = plain.op
	var id: String = plain.get("id", "")
	var objection := _objection(op, plain.get("ids", id))
	if objection or _session.apply(edit).is_empty():
		return _refuse(objection if objection else _session.error)
	if op not in _PLAYER_EDITS:
		_session.fixtures.follow(plain)
	var pocketed: Array = _session.dresser.get_inventory() if op == "buy" else []
	_tell()
	match op:
		"take", "pick_up":
			taken.emit(id)
		"put" when get_prop(id):
			put_down.emit(get_prop(id))
		"buy":
			var goods: Dictionary = pocketed.filter(func(it: Dictionary) -> bool: return not it.in_hand).back()
			bought.emit(goods.id, goods.item)
		"reroll":
			rerolled.emit(id)
	return true


## The player's changes, to keep in a file of your own.
func get_save() -> String:
	_settle()
	return _session.dresser.get_save() if _session else _save


## Replaces the player's changes with what [method get_save] gave. Empty text starts afresh.
func set_save(text: String) -> bool:
	if not _is_open():
		return false
	if not _session.load_save(text):
		return _refuse(_session.error)
	_tell()
	loaded.emit()
	return true


## Writes the player's changes. The file is replaced in one step.
func save_to(path: String) -> bool:
	if not _is_open():
		return false
	if not _session.dresser.write_save(ProjectSettings.globalize_path(path)):
		return _refuse(_session.dresser.get_error())
	saved.emit(path)
	return true


## Reads what [method save_to] wrote. If there is no such file, the player has changed nothing yet.
func load_from(path: String) -> bool:
	if not FileAccess.file_exists(path):
		return set_save("")
	var text := FileAccess.get_file_as_string(path)
	return set_save(text) if text else _refuse("%s is empty or cannot be read" % path)


## The prop with an id, or [code]null[/code] if it is not in the scene.
func get_prop(id: String) -> SetdressProp:
	_settle()
	return _view.get_prop(id) if _view else null


## Every prop, or those on a piece of furniture or on another prop, with all that they carry.
func get_props(on: Variant = "") -> Array[SetdressProp]:
	_settle()
	var is_all: bool = on is String and on == ""
	var carrier := "" if is_all else id_of(on)
	var found: Array[SetdressProp] = []
	for id: String in _view.get_ids() if _view else []:
		var prop := _view.get_prop(id)
		if prop and (is_all or _is_on(prop, carrier)):
			found.append(prop)
	return found


## The prop that a camera sees at a point of the screen, within [param reach] metres. Call it in a physics frame.
func pick(camera: Camera3D, point: Vector2, reach := 100.0) -> SetdressProp:
	if camera == null or not is_inside_tree():
		return null
	var from := camera.project_ray_origin(point)
	var ray := PhysicsRayQueryParameters3D.create(from, from + camera.project_ray_normal(point) * reach)
	return SetdressProp.of(get_world_3d().direct_space_state.intersect_ray(ray).get("collider"))


## What the player carries, oldest first. Each has [code]id[/code], [code]piece[/code], [code]item[/code] and
## [code]in_hand[/code].
func get_inventory() -> Array[Dictionary]:
	if not _is_open():
		return []
	return _session.dresser.get_inventory()


## An item's [code]id[/code], [code]name[/code] and [code]price[/code]. It is empty if there is no such item.
func get_item(item: String) -> Dictionary:
	return _session.library.get_item(item) if _is_open() else {}


## Whether a prop is a shop's stock.
func is_for_sale(prop: Variant) -> bool:
	return _is_open() and _session.dresser.is_for_sale(id_of(prop))


## Why a thing is dressed as it is: which rule won, what was rolled and what did not fit.
func explain(thing: Variant) -> String:
	var id := id_of(thing)
	if id.is_empty() or not _is_open():
		return _error
	return _session.dresser.explain(id) + _session.dresser.get_error()


## A hash of all that is dressed. It is the same on every machine.
func get_hash() -> String:
	return _session.dresser.get_hash() if _is_open() else ""


## The id that edits know a thing by. It is empty if there is none, and [method get_error] says why.
func id_of(thing: Variant) -> String:
	_error = "the thing should be a node or an id, and is %s" % type_string(typeof(thing))
	if thing is String or thing is StringName:
		_error = "the id is empty"
		return thing
	if thing is Dictionary:
		return str(thing.get("id", ""))
	if typeof(thing) == TYPE_OBJECT and not is_instance_valid(thing):
		_error = "the node has been freed"
	elif thing is Node:
		_settle()
		_error = "%s is not a prop, or a node that is dressed" % thing.name
		return _id_of_node(thing)
	return ""


## Why the last call failed.
func get_error() -> String:
	return _error


# With its keys and its `op` in lower case, and its ids as text.
func _plain(edit: Dictionary) -> Dictionary:
	var plain := {"op": ""}
	for key: Variant in edit:
		var lower := str(key).to_lower()
		if lower not in ["op", "id", "to"]:
			plain[lower] = edit[key]
		elif edit[key] is String or edit[key] is StringName:
			plain[lower] = str(edit[key])
	plain.op = plain.op.to_lower()
	return plain


func _objection(op: String, ids: Variant) -> String:
	if op in ["undo", "redo"] and not _session.things.is_empty():
		return "your own nodes are dressed, so there is nothing to %s: change them instead" % op
	for id: Variant in ids if ids is Array or ids is PackedStringArray else [ids]:
		var is_own: bool = (id is String or id is StringName) and id in _session.things
		if is_own and op in ["move", "remove", "resize", "set", "group"]:
			return "%s is one of your nodes: move, change or free the node" % id
	return ""


func _id_of_node(node: Node) -> String:
	if node == null or _session == null:
		return ""
	if node is SetdressProp:
		return node.id
	var id: String = node.get_meta(View.FIXTURE_ID, _session.ids.get(node.get_instance_id(), ""))
	return id if id else _id_of_node(node.get_parent())


func _is_on(prop: SetdressProp, carrier: String) -> bool:
	return prop != null and (prop.on == carrier or _is_on(_view.get_prop(prop.on), carrier))


func _act(op: String, thing: Variant, fields := {}) -> bool:
	if not _is_open():
		return false
	var id := id_of(thing)
	return apply(fields.merged({"op": op, "id": id})) if id else _refuse(_error)


func _is_open() -> bool:
	_settle()
	if _session:
		return true
	if is_baked():
		return _refuse("the dressing is baked")
	return _refuse("\n".join(_problems) if is_inside_tree() else "the node is not in the scene tree")


func _refuse(reason: String) -> bool:
	_error = reason
	refused.emit(reason)
	return false


func _on_reroll_pressed() -> void:
	var history := _begin_action("Reroll Dressing")
	history.add_do_property(self, &"seed", randi_range(1, 9999))
	history.add_undo_property(self, &"seed", seed)
	history.commit_action()


func _on_bake_pressed() -> void:
	var history := _begin_action("Unbake Dressing" if is_baked() else "Bake Dressing")
	if is_baked():
		# It may have been changed by hand, so an undo brings back these very nodes.
		var baked := get_node(_BAKED)
		history.add_do_method(self, &"remove_child", baked)
		history.add_undo_method(self, &"add_child", baked)
		history.add_undo_method(self, &"_own", baked)
		history.add_undo_reference(baked)
	else:
		history.add_do_method(self, &"bake")
		history.add_undo_method(self, &"clear_bake")
	history.commit_action()


# The editor's classes are not named, since an exported game has none.
func _begin_action(title: String) -> Object:
	var history: Object = Engine.get_singleton(&"EditorInterface").get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, self)
	return history
