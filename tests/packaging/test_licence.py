from pathlib import Path

import rulespec.porting.vectors


def test_the_licence_that_goes_with_the_vectors_is_the_projects():
    copy = Path(rulespec.porting.vectors.__file__).with_name("LICENSE")
    assert copy.read_bytes() == (Path(__file__).parents[2] / "LICENSE").read_bytes()
