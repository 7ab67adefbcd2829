def average_damage(rolls: list[int]) -> float:
    return sum(rolls) / len(rolls)


def summary(record: dict[str, int]) -> str:
    return f"{record['kills']} foes fell"
