"""The porting kit. Its JSON form is for Python too; the rest is used through the commands."""

from rulespec.porting.codec.documents import from_json, to_json
from rulespec.porting.codec.game_codec import FORMAT
from rulespec.porting.codec.schemas import schema

__all__ = ["FORMAT", "from_json", "schema", "to_json"]
