"""The build hook: the book's own files for a package, the path of an editable one.

A package takes the files that `generalizzare copia` would, and so none of a reader's.

Up to 3.12.3, Python reads .pth files in the locale's encoding while hatchling writes
them in UTF-8. On Windows or under LC_ALL=C the path would be misread, or stop Python
at start-up. Ours spells the path in ASCII.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()  # removed when the build ends
        if version == "editable":
            self._add_path(build_data)
        else:
            self._add_book(build_data)

    def _add_book(self, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from generalizzare import sources

        home = Path("generalizzare/_sources" if self.target_name == "wheel" else "")
        for name in sources.own_files(Path(self.root)):
            file = Path(self._folder.name, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(sources.content(self.root / name))
            build_data["force_include"][str(file)] = (home / name).as_posix()

    def _add_path(self, build_data: dict[str, Any]) -> None:
        file = Path(self._folder.name, "generalizzare.pth")
        path = f"os.fsdecode({os.fsencode(self.root)!r})"
        file.write_text(f"import os, sys; sys.path.append({path})\n", encoding="ascii")
        build_data["force_include_editable"] = {str(file): file.name}
