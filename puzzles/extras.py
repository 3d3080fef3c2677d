"""What to tell someone who lacks one of Lamplighter's optional parts."""

import sys


def extra_advice(extra: str, packages: str) -> str:
    """The words that follow "... needs": the extra, and how to get it or its packages."""
    if getattr(sys, "frozen", False):  # nothing can be installed into the download
        return "a part that the download lacks; only Lamplighter for Python has it"
    return (
        f'the {extra} extra: run pip install ".[{extra}]" in Lamplighter\'s folder, '
        f"or pip install {packages}"
    )
