def step_json(
    technique: str,
    sentence: str,
    marks: tuple[tuple[int, int, str], ...],
    cells: tuple[tuple[int, int], ...],
) -> str: ...
