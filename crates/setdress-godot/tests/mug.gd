extends StaticBody3D

var is_ready := false


func _ready():
	is_ready = true
