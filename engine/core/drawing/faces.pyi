from typing import final

HIGHLIGHTED: int

@final
class Faces:
    def __new__(
        cls, dark: dict[str, str], lit: dict[str, str], highlighted: dict[str, str]
    ) -> Faces: ...
    def fill(self, frame: str, symbols: bytes, states: bytes) -> str: ...
