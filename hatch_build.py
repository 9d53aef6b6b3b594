"""The build hook that puts the look-up's `prepared.json` files into the wheel."""

import os
import subprocess
import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrepareLookup(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        path = os.pathsep.join(filter(None, [self.root, os.environ.get("PYTHONPATH")]))
        subprocess.run(
            [sys.executable, "-B", "tools/lookup_prepare.py"],
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": path},
            check=True,
        )
        # Git ignores them, so they would be left out unless named.
        build_data["artifacts"].append("prepared.json")
