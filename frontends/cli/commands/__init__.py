"""One module for each command, with `add_arguments(parser)` and `run(arguments) -> exit status`.

The paragraphs after the first line of a command's docstring are shown by its --help.
"""
