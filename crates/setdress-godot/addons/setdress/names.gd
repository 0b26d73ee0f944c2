@tool
extends RefCounted
## What a node's name says that it is.

## The group of every [Setdress3D].
const DRESSERS := &"_setdress"
## Those of the built-in mod.
const VENUES := "home,kitchen,office,pub,cafe,grocer,library,workshop,bank,police,squat"
const GRAMMARS := "bedroom,kitchen,living_room,bank,squat,overgrown"

## Piece paths, with the words for each. Two words count wherever they are in a name, if the second decides it.
const _FURNITURE := {
	"Appliance/Cooker": ["cooker", "stove", "oven"],
	"Appliance/Fridge": ["fridge", "refrigerator"],
	"Bed": ["bed"],
	"Counter": ["counter", "countertop"],
	"Counter/Bar": ["bar counter", "pub counter"],
	"Counter/Kitchen": ["worktop", "kitchen counter", "kitchen countertop", "kitchen cabinet"],
	"Counter/Kitchen/Sink": ["sink"],
	"Counter/Workbench": ["workbench", "work bench"],
	"Decor/Fireplace": ["fireplace", "mantel", "mantelpiece"],
	"Desk": ["desk"],
	"Display/Shelf": ["gondola", "shop shelf", "shop shelves", "store shelf", "display shelf"],
	"Seat/Armchair": ["armchair"],
	"Seat/Bench": ["bench"],
	"Seat/Chair": ["chair", "seat"],
	"Seat/Sofa": ["sofa", "couch"],
	"Seat/Stool": ["stool"],
	"Storage/Bookcase": ["bookcase", "bookshelf", "book shelf"],
	"Storage/Cupboard": ["cupboard", "cabinet"],
	"Storage/Drawers": ["drawers", "dresser"],
	"Storage/Shelf": ["shelf", "shelves", "shelving", "rack"],
	"Storage/Sideboard": ["sideboard"],
	"Storage/WallShelf": ["wall shelf"],
	"Storage/Wardrobe": ["wardrobe"],
	"Table": ["table"],
	"Table/Bedside": ["nightstand", "bedside", "bedside table"],
	"Table/Coffee": ["coffee table"],
	"Table/Dining": ["dining table", "kitchen table"],
	"Table/Meeting": ["meeting table"],
	"Table/Side": ["side table"],
}
const _OBJECTS := {
	"Cart": ["cart", "wagon"],
	"Fence": ["fence"],
	"Flag": ["flagpole"],
	"Garden": ["scarecrow", "birdbath"],
	"Lamp": ["streetlamp", "streetlight", "lamppost", "street lamp", "street light", "lamp post"],
	"Stall": ["stall"],
	"Stone": ["rock", "boulder"],
	"Tree": ["tree"],
	"Bush": ["bush"],
	"Well": ["well"],
	"Woodpile": ["woodpile"],
}
## A venue and a grammar, with the words for such a room.
const _ROOMS := {
	",": ["room"],
	"bank,bank": ["bank"],
	"cafe,": ["cafe", "café"],
	"grocer,": ["grocer", "grocery", "shop"],
	"home,bedroom": ["bedroom"],
	"home,living_room": ["lounge", "living room"],
	"kitchen,kitchen": ["kitchen"],
	"library,": ["library"],
	"office,": ["office", "study"],
	"pub,": ["pub", "tavern"],
	"workshop,": ["workshop"],
}
const _BUILDINGS := ["building", "house", "cottage", "cabin", "hut", "shed", "barn", "inn", "tower", "church"]
## These make `TableLamp` no table, and `DeskArea` no desk.
const _NOTHING := ["area", "coat rack", "floor", "group", "lamp", "leg", "light", "post", "roof", "set", "wall"]

static var _meanings := _index()


class Meaning:
	var role := SetdressTag.Role.AUTO
	var piece := ""
	var venue := ""
	var grammar := ""


## From its name, or else from the file of the scene that it is an instance of.
static func of(node: Node) -> Meaning:
	var meaning := _read(node.name)
	if meaning == null:
		meaning = _read(node.scene_file_path.get_file().get_basename())
	return meaning if meaning else Meaning.new()


## In lower case, and with no numbers.
static func words(text: String) -> PackedStringArray:
	return text.to_snake_case().replace_chars("0123456789-. @", ord("_")).split("_", false)


static func pieces() -> PackedStringArray:
	return _FURNITURE.keys() + _OBJECTS.keys()


static func is_outdoors(piece: String) -> bool:
	return piece.get_slice("/", 0).capitalize() in _OBJECTS


## The last word that is known decides, but `Desk_Office` is a desk and `Lamp_Table` no table.
static func _read(text: String) -> Meaning:
	var all := words(text)
	var found: Meaning = null
	for word in all:
		var meaning: Meaning = _meanings.get(word)
		for other in all:
			meaning = _meanings.get(other + " " + word, meaning)
		if meaning == null:
			continue
		var is_place := meaning.role in [SetdressTag.Role.ROOM, SetdressTag.Role.BUILDING]
		if meaning.role == SetdressTag.Role.FURNITURE and "lamp" in all:
			found = Meaning.new()
		elif not (is_place and found and found.role == SetdressTag.Role.FURNITURE):
			found = meaning
	return found


static func _index() -> Dictionary[String, Meaning]:
	var all: Dictionary[String, Meaning] = {}
	for piece: String in _FURNITURE:
		_add(all, _FURNITURE[piece], SetdressTag.Role.FURNITURE).piece = piece
	for piece: String in _OBJECTS:
		_add(all, _OBJECTS[piece], SetdressTag.Role.OBJECT).piece = piece
	for character: String in _ROOMS:
		var meaning := _add(all, _ROOMS[character], SetdressTag.Role.ROOM)
		meaning.venue = character.get_slice(",", 0)
		meaning.grammar = character.get_slice(",", 1)
	_add(all, _BUILDINGS, SetdressTag.Role.BUILDING)
	_add(all, ["ground", "terrain", "landscape", "lawn"], SetdressTag.Role.GROUND)
	_add(all, ["pond", "lake", "water"], SetdressTag.Role.WATER)
	_add(all, ["footpath", "lane", "road", "street", "trail"], SetdressTag.Role.PATH)
	_add(all, ["door", "doorway"], SetdressTag.Role.DOOR)
	_add(all, ["window"], SetdressTag.Role.WINDOW)
	_add(all, _NOTHING, SetdressTag.Role.AUTO)
	return all


static func _add(all: Dictionary[String, Meaning], names: Array, role: SetdressTag.Role) -> Meaning:
	var meaning := Meaning.new()
	meaning.role = role
	for word: String in names:
		all[word] = meaning
	return meaning
