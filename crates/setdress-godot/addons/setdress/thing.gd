@tool
extends RefCounted
## One node of the designer's, as an entity of the dresser's scene.

const Names := preload("names.gd")
const Thing := preload("thing.gd")
const Shape := preload("shape.gd")
## Poses are rounded to this many metres, so that noise in a transform makes no edit.
const GRAIN := 0.0001
const _ROOM_HEIGHT := 3.0
const _LISTS := {"building": "rooms", "room": "furniture"}

## What the edit `add` calls it.
var noun: String
## Within its parent.
var name: String
var id: String
var parent: Thing
## The ids of what it holds.
var children: Array[String] = []
## Null for a building or room that only gathers loose furniture.
var node: Node3D
## As a scene's file has them, less its id and what it holds. The y of an object is not yet from the ground.
var fields := {}
var shape := Shape.new()
## That of its shape, for a terrain.
var digest := ""
## Its node's transform in the dresser's frame, when that was last read.
var seen := Transform3D.IDENTITY
## Its origin, from its node's. A room's is at a corner of its floor.
var corner := Vector3.ZERO
## Whether its moves are followed while the game runs.
var is_followed := true


## Degrees about +Y. A node whose Z is upright, as some imports are, goes by its X.
static func yaw_of(basis: Basis) -> float:
	var front := basis.z if absf(basis.z.normalized().y) < 0.9 else basis.x.cross(Vector3.UP)
	return snappedf(rad_to_deg(atan2(front.x, front.z)), 0.001)


## Only the position and the turn about +Y.
static func upright(frame: Transform3D) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, deg_to_rad(yaw_of(frame.basis))), frame.origin)


## What [method upright] leaves out: scale, mirroring and tilt.
static func rest_of(frame: Transform3D) -> Basis:
	return upright(frame).basis.inverse() * frame.basis


static func is_alike(a: Basis, b: Basis) -> bool:
	return (a.x - b.x).length() + (a.y - b.y).length() + (a.z - b.z).length() < 0.0001 * b.y.length()


## Its `at` and `yaw`, if its parent's node is at `outer`.
func pose(outer: Transform3D) -> Dictionary:
	var at := upright(outer).inverse() * (upright(seen) * corner) - (parent.corner if parent else Vector3.ZERO)
	var yaw := snappedf(yaw_of(seen.basis) - yaw_of(outer.basis), 0.001)
	return {"at": [snappedf(at.x, GRAIN), snappedf(at.y, GRAIN), snappedf(at.z, GRAIN)], "yaw": yaw}


## The id of the building or object that it is, or is in.
func owner() -> String:
	return id.get_slice("/", 0)


## The name of the piece that it is, if any.
func piece() -> String:
	return (fields.model if fields.get("model") else fields).get("piece", "")


## Whether it is the same node, of the same kind and tilt and with as many meshes, wherever those now are.
func is_like(other: Thing) -> bool:
	var is_named_alike := (
		piece().get_base_dir() == other.piece().get_base_dir() and piece().right(1) == other.piece().right(1)
	)
	var is_built_alike := (
		shape.parts.size() == other.shape.parts.size() and is_alike(rest_of(seen), rest_of(other.seen))
	)
	return is_same(node, other.node) and noun == other.noun and is_named_alike and is_built_alike


func is_land() -> bool:
	return noun in ["terrain", "water", "path"]


## Whether it has no meshes, and stands for a piece of the library.
func is_marker() -> bool:
	return noun in ["furniture", "object"] and shape.parts.is_empty()


## It, and all of `things` that it holds.
func with_contents(things: Dictionary[String, Thing]) -> Array[Thing]:
	var all: Array[Thing] = [self]
	for child in children:
		if child in things:
			all.append_array(things[child].with_contents(things))
	return all


## As the edit `add` takes it, with all of `things` that it holds.
func described(things: Dictionary[String, Thing]) -> Dictionary:
	var whole := fields.merged({} if noun == "terrain" else {"id": name})
	if noun in _LISTS:
		whole[_LISTS[noun]] = []
		for child in children:
			if child in things:
				whole[_LISTS[noun]].append(things[child].described(things))
	return whole


## Makes its scale a field, and returns any tilt, which goes into its shape.
func take_scale() -> Basis:
	var rest := rest_of(seen)
	var scale := Vector3(rest.x.x, rest.y.y, rest.z.z)
	var size := maxf(rest.x.length(), maxf(rest.y.length(), rest.z.length()))
	var tilt := Basis.IDENTITY
	for axis in 3:
		tilt[axis] = (rest[axis] / size).snappedf(0.0001)
	if tilt == Basis.from_scale(Vector3(tilt.x.x, tilt.y.y, tilt.z.z)):
		tilt = Basis.IDENTITY
	else:
		scale = Vector3.ONE * size
	fields.scale = [snappedf(scale.x, 0.00001), snappedf(scale.y, 0.00001), snappedf(scale.z, 0.00001)]
	return tilt


## Gives a building the door or window that is at `frame`.
func add_opening(opening: Node3D, frame: Transform3D, kind: String) -> void:
	var own := Shape.new()
	own.add_tree(opening, Transform3D(rest_of(frame)))
	if own.parts.is_empty():
		return
	var box := own.bounds()
	var foot := upright(frame) * Vector3(box.get_center().x, box.position.y, box.get_center().z)
	var written := {"id": String(node.get_path_to(opening)).replace_chars("/@#", ord(".")), "kind": kind}
	written.at = (upright(seen).inverse() * foot).snappedf(0.001)
	written.size = Vector2(maxf(box.size.x, box.size.z), box.size.y).snappedf(0.001)
	fields.openings.append(written)


## A room with a floor has a size, and so keeps plants out.
func lay_floor() -> void:
	var boards := Shape.new()
	for child in node.get_children():
		if child is Node3D and "floor" in Names.words(child.name):
			boards.add_tree(child, Transform3D(rest_of(seen)) * child.transform)
	var box := boards.bounds()
	fields.size = null
	if minf(box.size.x, box.size.z) > 0.01:
		fields.size = Vector3(box.size.x, _ROOM_HEIGHT, box.size.z).snappedf(0.001)
		corner = Vector3(box.position.x, box.end.y, box.position.z)


func lay_path(width: float) -> void:
	var points := PackedVector2Array()
	for point: Vector3 in seen * node.curve.tessellate():
		points.append(Vector2(point.x, point.z).snappedf(0.001))
	fields = {"points": points, "width": width}


## A pond's shore is convex. It goes round the ground that its meshes cover, or else round the meshes.
func fill(ground: Thing) -> void:
	var box := shape.bounds()
	var beneath := box
	beneath.position.y = box.end.y - 1000.0
	beneath.end.y = box.end.y - 0.01
	var outline := ground.shape.outline(beneath) if ground else PackedVector2Array()
	if outline.size() < 3:
		outline = shape.outline(box.grow(1.0))
	fields = {"outline": outline, "level": snappedf(box.end.y, 0.001)}
