extends Node3D
## A prop with a script of its own.

var _time := 0.0

@onready var _light: OmniLight3D = $Light


func _process(delta: float) -> void:
	_time += delta
	_light.light_energy = 0.25 + 0.05 * sin(_time * 11.0) * sin(_time * 4.3)
