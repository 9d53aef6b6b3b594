"""Write each game's index of vectors, by which `rulespec conform --only ID` finds one quickly.

Run it after adding a stored game, an example or a theorem's game. It refuses to lose an id.
"""

import sys

from rulespec.games import BUILT_IN, find_game
from rulespec.porting.codec.game_codec import codec_of
from rulespec.porting.vectors.building import index_file, index_text


def ids_in(text):
    return {id for line in text.splitlines() for id in line.rpartition(":")[2].split()}


for name in BUILT_IN:
    codec = codec_of(find_game(name))
    file, text = index_file(codec), index_text(codec)
    if file.exists() and (lost := ids_in(file.read_text("utf-8")) - ids_in(text)):
        sys.exit(f"{name} would lose {len(lost)} ids, such as {min(lost)}, and ids are permanent")
    file.write_text(text, "utf-8", newline="\n")
