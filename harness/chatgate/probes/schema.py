"""An export document against the closed schema."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

import jsonschema_rs

from chatgate.contract.budgets import SCHEMA_VERSION
from chatgate.contract.data import SCHEMAS
from chatgate.contract.jsonio import Json
from chatgate.probes.finding import Finding
from chatgate.probes.tree import place

_MAX_FINDINGS = 200


def is_supported(document: Json) -> bool:
    version = document.get("schemaVersion")
    return version == SCHEMA_VERSION and version is not True


def judge(document: Json) -> list[Finding]:
    if not is_supported(document):
        version = document.get("schemaVersion")
        stated = f"version {version}" if type(version) is int else "a document with no whole-number version"
        return [
            Finding("schemaVersion", f"{stated} is unsupported; only version {SCHEMA_VERSION} can be judged")
        ]
    try:
        errors = list(islice(_validator().iter_errors(document), _MAX_FINDINGS))
    except ValueError:
        return [Finding("the document", "holds a value that is nested too deeply or is not JSON")]
    return [finding for error in errors for finding in _explain(error)]


def inexact_renderer(document: Json) -> list[Finding]:
    """This rule holds in every version of the schema."""
    errors = _validator().iter_errors({"rendererVersion": document.get("rendererVersion")})
    wrong = any(error.instance_path == ["rendererVersion"] for error in errors)
    return [Finding("rendererVersion", "is neither an exact version nor a content hash")] if wrong else []


@cache
def _validator() -> Any:
    schema = json.loads((SCHEMAS / "export-transcript-document-v1.schema.json").read_bytes())
    return jsonschema_rs.Draft202012Validator(schema, mask="the value")


def _explain(error: Any) -> Iterator[Finding]:
    keys = list(error.instance_path)
    if error.kind.name == "oneOf":
        # Each branch is one `kind`, so only the errors of the branch with the right kind mean anything.
        branches = [
            branch
            for branch in error.kind.context
            if not any(list(each.instance_path) == [*keys, "kind"] for each in branch)
        ]
        if len(branches) != 1:
            yield Finding(place(keys), "is of no kind that may be exported")
        else:
            yield from (finding for each in branches[0] for finding in _explain(each))
    elif error.kind.name == "additionalProperties":
        yield from (Finding(place([*keys, key]), "is not on the allowlist") for key in error.kind.unexpected)
    elif error.kind.name == "required":
        yield Finding(place([*keys, error.kind.property]), "is missing")
    elif error.kind.name == "not":
        yield Finding(place(keys), "is both complete and truncated")
    else:
        yield Finding(place(keys), f"breaks the schema's rule {error.kind.name}: {_rule(error.kind.value)}")


def _rule(value: Any) -> str:
    return json.dumps(value)[:120]
