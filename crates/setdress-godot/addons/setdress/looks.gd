@tool
class_name SetdressLooks
extends RefCounted
## Makes the [Mesh] and the collision shape of a [SetdressModel], once for all that share it.

const _DECODERS := {0x89: &"load_png_from_buffer", 0xFF: &"load_jpg_from_buffer"}

# Each holds its model, so that the model's key is not used again.
var _looks: Dictionary[int, Look] = {}
var _materials: Dictionary[Dictionary, StandardMaterial3D] = {}
var _textures: Dictionary[PackedByteArray, Texture2D] = {}
# How many looks there may be before the unused ones are dropped.
var _room := 256


class Look:
	var model: SetdressModel
	var mesh := ArrayMesh.new()
	var shapes: Dictionary[Vector3, ConcavePolygonShape3D] = {}

	func is_used() -> bool:
		return mesh.get_reference_count() > 1


## With its materials and textures.
func mesh(model: SetdressModel) -> ArrayMesh:
	return _look(model).mesh


## The model's own triangles. The scale is built in, since physics bodies cannot be stretched or mirrored.
func shape(model: SetdressModel, scale: Vector3) -> ConcavePolygonShape3D:
	var shapes := _look(model).shapes
	if scale not in shapes:
		shapes[scale] = ConcavePolygonShape3D.new()
		shapes[scale].set_faces(model.get_faces(scale))
	return shapes[scale]


func _look(model: SetdressModel) -> Look:
	var key := model.get_key()
	if key not in _looks:
		_make_room()
		var look := Look.new()
		look.model = model
		_build(look.mesh, model.get_surfaces())
		_looks[key] = look
	return _looks[key]


# Every edit outdoors makes new cords, stems and shells.
func _make_room() -> void:
	if _looks.size() < _room:
		return
	for key: int in _looks.keys():
		if not _looks[key].is_used():
			_looks.erase(key)
	_room = 2 * _looks.size() + 256


func _build(whole: ArrayMesh, surfaces: Array[Dictionary]) -> void:
	for surface in surfaces:
		var material := _material(surface.material)
		var arrays: Array = surface.arrays
		if material.normal_enabled and arrays[Mesh.ARRAY_TANGENT] == null and arrays[Mesh.ARRAY_TEX_UV] != null:
			var tool := SurfaceTool.new()
			tool.create_from_arrays(arrays)
			tool.generate_tangents()
			arrays = tool.commit_to_arrays()
		whole.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		whole.surface_set_material(whole.get_surface_count() - 1, material)


func _material(settings: Dictionary) -> StandardMaterial3D:
	if settings not in _materials:
		var material := StandardMaterial3D.new()
		for property: String in settings:
			var value: Variant = settings[property]
			material.set(property, _texture(value) if value is PackedByteArray else value)
		_materials[settings] = material
	return _materials[settings]


func _texture(bytes: PackedByteArray) -> Texture2D:
	if bytes not in _textures:
		var image := Image.new()
		var is_read: bool = (
			not bytes.is_empty() and bytes[0] in _DECODERS and image.call(_DECODERS[bytes[0]], bytes) == OK
		)
		if is_read:
			image.generate_mipmaps()
		_textures[bytes] = ImageTexture.create_from_image(image) if is_read else null
	return _textures[bytes]
