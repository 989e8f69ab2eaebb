"""JUnit XML: one test case for each requirement."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from chatgate.gate.blockers import blockers_of
from chatgate.gate.formats.words import describe
from chatgate.gate.report import Report

_MAX_CHECKS = 5


def to_junit(report: Report) -> bytes:
    root = Element("testsuites", name=report.headline)
    suites: dict[str, Element] = {}
    failures = report.failures()
    unexpected = {row.id for one in blockers_of(report) if not one.is_known for row in one.requirements}
    for row in report.requirements:
        if row.gate not in suites:
            suites[row.gate] = SubElement(root, "testsuite", name=f"chatgate.{row.gate}")
        case = SubElement(suites[row.gate], "testcase", classname=f"chatgate.{row.gate}", name=row.id)
        if row.status == "deferred":
            SubElement(case, "skipped", message="deferred: outside this run's profile or scope")
        elif row.status != "pass":
            as_expected = row.id not in unexpected
            tag = "skipped" if as_expected else "failure" if row.status == "fail" else "error"
            state = f"{row.status}, as expected" if as_expected else row.status
            outcome = SubElement(case, tag, message=f"{state}: {row.rule}")
            causes = failures.get(row.id, [])[:_MAX_CHECKS]
            outcome.text = "\n\n".join(f"{cause.check}\n{describe(cause)}" for cause in causes)
    _add_verdict(root, report)
    for suite in (*root, root):
        for attribute, tag in {
            "tests": "testcase",
            "failures": "failure",
            "errors": "error",
            "skipped": "skipped",
        }.items():
            suite.set(attribute, str(len(suite.findall(f".//{tag}"))))
    indent(root)
    content: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return content + b"\n"


def _add_verdict(root: Element, report: Report) -> None:
    """A run can fail with no requirement failing: on a stale expectation, or when nothing was judged."""
    suite = SubElement(root, "testsuite", name="chatgate")
    case = SubElement(suite, "testcase", classname="chatgate", name="verdict")
    if report.exit_status:
        reasons = report.expectations.problems if report.expectations else report.blockers
        SubElement(case, "failure", message=report.headline).text = "\n".join(reasons)
