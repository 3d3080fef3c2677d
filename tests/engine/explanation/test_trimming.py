"""The steps that are left of a solution still follow one from another."""

from lamplighter.engine import Game, explain
from lamplighter.engine.explanation.techniques import TECHNIQUES
from lamplighter.engine.explanation.trimming import steps_that_matter
from lamplighter.puzzles.packs import catalogue
from tests.support import reference


def facts_of(reasoning):
    links = (link.fact for link in reasoning.chain if link.fact)
    return *reasoning.facts, *links, *(case.ruined for case in reasoning.cases)


def test_each_step_that_stays_finds_its_facts_as_they_were():
    dropped = set()
    for variant in ("classic", "akagram", "regional"):
        for puzzle in catalogue.find(f"{variant}-expert")[:15]:
            record, game = puzzle.to_dict(), Game(puzzle)
            steps = explain(puzzle, lit_steps=False).steps
            kept = steps_that_matter(steps)
            dropped.update(TECHNIQUES[step.technique].level for step in set(steps) - set(kept))
            for step in kept:
                lit = reference.lit_cells(record, reference.cells_with(game.marks, "*"))
                free = reference.cells_with(game.marks, ".") - lit
                for fact in facts_of(step.reasoning):
                    assert free.intersection(fact.cells) == set(fact.candidates), step
                for placement in step.marks:
                    game.set_mark(*placement)
            assert game.is_complete
    assert dropped >= {2, 4, 5}
    assert 1 not in dropped
