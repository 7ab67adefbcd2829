extends Button
## Purpose: shows the battle and takes the player's clicks.

var _battle := Battle.new(RngService.new(7))


func _ready() -> void:
	_battle.struck.connect(_show_damage)


func _on_pressed() -> void:
	# 每次攻击消耗一点体力点。
	_battle.attack()


func _show_damage(damage) -> void:
	text = "%d damage" % damage
