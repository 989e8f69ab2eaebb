import hashlib
import json

import jsonschema
import jsonschema_rs
import pytest

from chatgate.contract.data import SCHEMAS
from chatgate.reference.export.operations import OPERATIONS

SCHEMA = json.loads((SCHEMAS / "export-transcript-document-v1.schema.json").read_text())
ADAPTER = json.loads((SCHEMAS / "adapter-export.schema.json").read_text())


def objects(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from objects(child)


def test_the_published_schema_keeps_its_meaning():
    """Do not update the digest. Another field, kind or limit is another version, in a file of its own."""
    rules = json.loads(json.dumps(SCHEMA))
    for node in objects(rules):
        if isinstance(node.get("description"), str):
            del node["description"]
    digest = hashlib.sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()
    assert digest == "befc1bd564253649fa6ba34b46b912a3e966f45afd50d31a6c4887e7c750804c"


def test_every_object_is_closed_and_every_size_is_bounded():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    for node in objects(SCHEMA):
        assert node.get("type") != "object" or node["additionalProperties"] is False
        assert node.get("type") != "array" or node["maxItems"] <= 1000
        assert node.get("type") != "string" or "maxLength" in node


def test_one_more_field_anywhere_is_invalid(showcase):
    document, validator = OPERATIONS["export"](showcase)["document"], jsonschema_rs.validator_for(SCHEMA)
    assert validator.is_valid(document)
    for node in list(objects(document)):
        node["rawInput"] = "x"
        assert not validator.is_valid(document)
        del node["rawInput"]


@pytest.mark.parametrize("version", ["latest", "^1.2.3", "~1.2.3", ">=1.2.3", "1.2.x", "*", "1.2", ""])
def test_a_renderer_version_is_exact(version):
    assert not jsonschema_rs.is_valid(SCHEMA["properties"]["rendererVersion"], version)


def test_the_operations_speak_the_adapter_schema(showcase):
    request = showcase
    for operation in ("export", "page"):
        reply = OPERATIONS[operation](request)
        jsonschema.validate(request, ADAPTER["$defs"][f"{operation}.request"])
        jsonschema.validate(reply, ADAPTER["$defs"][f"{operation}.reply"])
        request = {"document": reply.get("document")}
