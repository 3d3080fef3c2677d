"""Joins the modules into one script and the style sheets into one, for a page in one file."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:class|const|function) (\w+))", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"/\*.*?\*/|^ +", re.MULTILINE | re.DOTALL)


def joined_style(folder: Path) -> str:
    return "".join(map(_read, sorted(folder.glob("*.css"))))


def linked_script(folder: Path) -> str:
    """The folder's modules, each in a scope of its own and after those that it imports.

    They may import only plain names from each other, and export only where they declare.
    """
    sources = {path.stem: _read(path) for path in sorted(folder.glob("*.js"))}
    imports = {name: [found[1] for found in _IMPORT.findall(s)] for name, s in sources.items()}
    parts = ["const modules = {};"]
    for name in TopologicalSorter(imports).static_order():
        exports = ", ".join(found[1] for found in _EXPORT.findall(sources[name]))
        body = _EXPORT.sub(r"\1", _IMPORT.sub(r"const \1 = modules.\2;", sources[name]))
        parts.append(f"modules.{name} = (() => {{\n{body}return {{ {exports} }};\n}})();")
    return "\n".join(parts)


def _read(path: Path) -> str:
    """A file without its block comments and indents, which are a quarter of it."""
    return _COMMENT_OR_INDENT.sub("", path.read_text("utf-8"))
