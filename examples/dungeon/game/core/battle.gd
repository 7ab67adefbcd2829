class_name Battle
extends RefCounted
## 职责：结算一次攻击。

signal struck(damage: int)

const Balance := preload("../shared/balance.gd")

var energy := Balance.STARTING_ENERGY
var _rng: RngService


func _init(rng: RngService) -> void:
	_rng = rng


func attack() -> void:
	if energy == 0:
		return
	energy -= 1
	struck.emit(_rng.roll(Balance.DAMAGE_DIE))


func loot() -> int:
	return randi_range(1, 3)


func elapsed_since(start: int) -> int:
	return Time.get_ticks_msec() - start
