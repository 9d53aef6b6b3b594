"""The porting kit. Its JSON form is for Python too; the rest is used through the commands."""

from rulespec.porting.documents import from_json, to_json
from rulespec.porting.form import FORMAT
from rulespec.porting.schemas import schema

__all__ = ["FORMAT", "from_json", "schema", "to_json"]
