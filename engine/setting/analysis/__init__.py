"""The setter's findings: why a board has no solution, several, or just one."""
