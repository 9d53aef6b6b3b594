"""The build hook that puts the look-up's `prepared.json` files into the wheel."""

import subprocess
import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PrepareLookup(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # With -m it imports this checkout. pip drops one that is installed from PYTHONPATH.
        command = [sys.executable, "-B", "-m", "tools.lookup_prepare"]
        subprocess.run(command, cwd=self.root, check=True)
        # Git ignores them, so they would be left out unless named.
        build_data["artifacts"].append("prepared.json")
