extends RefCounted
## Purpose: the numbers that designers tune.

const STARTING_ENERGY := 3
const DAMAGE_DIE := 6
