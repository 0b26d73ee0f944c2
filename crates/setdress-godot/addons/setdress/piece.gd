@tool
@icon("icons/piece.svg")
class_name SetdressPiece
extends Resource
## A scene of your own that rules can place, as a prop or a plant.
##
## It is measured from its meshes, and keeps its scripts and collision. List it in [member Setdress3D.pieces].

## Sides of a model. Godot's models face +Z.
enum Front { PLUS_Z, PLUS_X, MINUS_Z, MINUS_X }

## The name of the set that these pieces are in.
const SET := "project"

## Its root is a [Node3D].
@export var scene: PackedScene:
	set(value):
		scene = value
		emit_changed()
## What rules know it by, such as [code]Product/Mug/Tin[/code] or [code]Clutter/Barrel/Oak[/code].
## If empty, [code]mug_tin.tscn[/code] is [code]Product/Mug/Tin[/code].
@export var path := "":
	set(value):
		path = value
		emit_changed()
## The side that is turned to whoever uses it.
@export var front := Front.PLUS_Z:
	set(value):
		front = value
		emit_changed()
## More words for a rule's [code]MATCH[/code] to find.
@export var tags := PackedStringArray():
	set(value):
		tags = value
		emit_changed()
## Whether it can be picked up in a hand.
@export var handheld := true:
	set(value):
		handheld = value
		emit_changed()


## [member path], or the one that the scene's file gives.
func get_piece_name() -> String:
	return path if path else "Product/" + get_scene_path().get_file().get_basename().capitalize().replace(" ", "/")


## The file of [member scene], if it has one.
func get_scene_path() -> String:
	return scene.resource_path if scene else ""
