"""Results as JUnit XML, for CI servers to show. Any text is safe in any field."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from attrs import frozen

from rulespec.core.words import printable


@frozen
class JUnitCase:
    """One result. It passed unless it has a `failure`, an `error` or a reason to be `skipped`."""

    name: str
    classname: str = ""
    seconds: float = 0.0
    failure: str | None = None
    error: str | None = None
    skipped: str | None = None


def junit_xml(suite: str, cases: Iterable[JUnitCase], notices: Iterable[str] = ()) -> str:
    """A whole XML document holding one suite, with the notices as its output."""
    root = Element("testsuites")
    parent = SubElement(root, "testsuite", name=printable(suite))
    seconds = 0.0
    for case in cases:
        seconds += case.seconds
        names = {"name": printable(case.name), "classname": printable(case.classname or suite)}
        element = SubElement(parent, "testcase", names, time=f"{case.seconds:.3f}")
        for tag in ("failure", "error", "skipped"):
            if (text := getattr(case, tag)) is not None:
                text = printable(text)
                SubElement(element, tag, message=text.partition("\n")[0]).text = text
    parent.set("tests", str(len(parent)))
    for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        parent.set(total, str(len(parent.findall(f"testcase/{tag}"))))
    parent.set("time", f"{seconds:.3f}")
    if told := "\n".join(notices):
        SubElement(parent, "system-out").text = printable(told)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
