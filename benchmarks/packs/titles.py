"""Titles for the bundled puzzles: the streets, quays and gardens of a town at dusk."""

from collections.abc import Iterator

from lamplighter.engine import Variant

_NAMES = """
    Amber Beacon Candle Dusk Ember Firefly Glimmer Hearth Ivory Juniper Kindling Lantern Moth
    Nightjar Owl Pewter Quince Rushlight Starling Tallow Umber Vesper Wick Yarrow Copper Tinder
    Moonrise Heron Saffron Cinder Linden Twilight Bramble Comet Flint Halo Marigold
""".split()  # noqa: SIM905
_PLACES = {
    Variant.CLASSIC: ("Lane", "Street", "Row", "Hill", "Passage", "Crescent", "Steps"),
    Variant.AKAGRAM: ("Quay", "Wharf", "Market", "Bridge", "Dock", "Arcade", "Pier"),
    Variant.REGIONAL: ("Court", "Garden", "Cloister", "Yard", "Terrace", "Close", "Orchard"),
}


def titles(variant: Variant) -> Iterator[str]:
    """Every title of a variant. None repeats, as the lengths of the lists are coprime."""
    places = _PLACES[variant]
    for index in range(len(_NAMES) * len(places)):
        yield f"{_NAMES[index % len(_NAMES)]} {places[index % len(places)]}"
