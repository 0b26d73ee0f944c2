@tool
@icon("icons/prop.svg")
class_name SetdressProp
extends StaticBody3D
## One thing that a [Setdress3D] has placed. Rays and the mouse find it as they do any body.
##
## Its child is its mesh, or the scene of its [SetdressPiece].

## Stable: it keeps this wherever the player puts it.
@export var id := ""
## [code]prop[/code] indoors. Outdoors, such as [code]clutter[/code] or [code]chimney[/code].
@export var kind := ""
## Such as [code]Product/Mug/Plain[/code].
@export var piece := ""
## The id of what carries it.
@export var on := ""
## The id of the item that it is, if any. See [method Setdress3D.get_item].
@export var item := ""


## The prop that a node is, or is a part of, such as the collider that a ray hit. Otherwise [code]null[/code].
static func of(node: Variant) -> SetdressProp:
	if not is_instance_valid(node) or node is not Node:
		return null
	return node if node is SetdressProp else of(node.get_parent())
