class_name RngService
extends RefCounted
## Purpose: the game's one source of randomness.

var _generator := RandomNumberGenerator.new()


func _init(run_seed: int) -> void:
	_generator.seed = run_seed


func roll(sides: int) -> int:
	return _generator.randi_range(1, sides)
