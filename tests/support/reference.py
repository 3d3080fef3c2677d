"""A slow, plain reading of the rules that shares no code with the product."""

from itertools import product


def cells_with(rows, symbols):
    return {(r, c) for r, row in enumerate(rows) for c, s in enumerate(row) if s in symbols}


def seen_from(cell, open_cells):
    seen = set()
    for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        other = (cell[0] + down, cell[1] + right)
        while other in open_cells:
            seen.add(other)
            other = (other[0] + down, other[1] + right)
    return seen


def counts(record):
    """Every (cells, number of bulbs) that the record asks for."""
    grid = record["grid"]
    open_cells = cells_with(grid, ".")
    found = [
        ({(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & open_cells, int(grid[r][c]))
        for r, c in sorted(cells_with(grid, "01234"))
    ]
    for axis, key in enumerate(("row_totals", "column_totals")):
        for line, total in enumerate(record.get(key) or ()):
            found.append(({cell for cell in open_cells if cell[axis] == line}, total))
    regions = {}
    for r, row in enumerate(record.get("regions") or ()):
        for c, number in enumerate(row):
            if number is not None:
                regions.setdefault(number, set()).add((r, c))
    totals = record.get("region_totals")
    found += [(cells, totals[number] if totals else 1) for number, cells in regions.items()]
    return [(cells, total) for cells, total in found if total is not None]


def lit_cells(record, bulbs):
    open_cells = cells_with(record["grid"], ".")
    return set(bulbs).union(*(seen_from(bulb, open_cells) for bulb in bulbs))


def is_complete(record, bulbs):
    open_cells = cells_with(record["grid"], ".")
    return (
        lit_cells(record, bulbs) == open_cells
        and not any(seen_from(bulb, open_cells) & bulbs for bulb in bulbs)
        and all(len(cells & bulbs) == total for cells, total in counts(record))
    )


def keeps_marks(record, bulbs):
    marks = record.get("marks") or ()
    return cells_with(marks, "*") <= bulbs and not cells_with(marks, "x") & bulbs


def completions(record):
    """Every set of bulbs that completes the record's marks. For boards up to about 6x6."""
    open_cells = cells_with(record["grid"], ".")
    seen = {cell: seen_from(cell, open_cells) | {cell} for cell in open_cells}
    wanted = counts(record)
    found = []

    def extend(bulbs, dark, barred):
        if not dark:
            if keeps_marks(record, bulbs) and all(len(c & bulbs) == n for c, n in wanted):
                found.append(bulbs)
            return
        for lighter in sorted((seen[min(dark)] & dark) - barred):
            extend(bulbs | {lighter}, dark - seen[lighter], barred)
            barred = barred | {lighter}

    extend(frozenset(), open_cells, frozenset())
    return found


def with_marks(record, bulbs=(), crosses=()):
    rows = [list(row) for row in record["grid"]]
    for (r, c), symbol in (*product(crosses, "x"), *product(bulbs, "*")):
        rows[r][c] = symbol
    return {**record, "marks": ["".join(row) for row in rows]}
