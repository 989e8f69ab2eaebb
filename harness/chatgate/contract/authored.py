"""Files that people write by hand, in YAML or JSON: parsed strictly, and faulted by line."""

import difflib
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match
from jsonschema.protocols import Validator

from chatgate.contract.data import SCHEMAS
from chatgate.contract.errors import InputError
from chatgate.contract.files import read_bytes

MAX_FILE_BYTES = 64 << 20
MAX_NESTING = 100


class _Loader(yaml.SafeLoader):
    """YAML with JSON's scalars: `no` and `1:30` stay text. Duplicate keys, aliases and tags are refused."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]
    depth = 0

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if event.anchor or getattr(event, "tag", None):
            problem = "text that starts with &, * or ! needs quotes: there are no aliases or tags"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)
        if self.depth == MAX_NESTING:
            raise yaml.MarkedYAMLError(
                problem=f"nested past {MAX_NESTING} levels", problem_mark=event.start_mark
            )
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise yaml.MarkedYAMLError(problem="a key must be text", problem_mark=key.start_mark)
            if key.value in mapping:
                raise yaml.MarkedYAMLError(
                    problem=f"duplicate key {key.value!r}", problem_mark=key.start_mark
                )
            mapping[key.value] = self.construct_object(value, deep=True)
        return mapping


class _QuickLoader(_Loader):
    """The same rules on libyaml's parser. It refuses half of a surrogate pair, which scenarios need."""

    def __init__(self, content: bytes) -> None:
        super().__init__(b"")
        parser = yaml.CSafeLoader(content)
        for name in ("check_event", "peek_event", "get_event"):
            setattr(self, name, getattr(parser, name))


for _tag, _pattern in {
    "bool": "true|True|TRUE|false|False|FALSE",
    "null": "null|~|",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?(0|[1-9][0-9]*)\.[0-9]+",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"({_pattern})$"), None)


def load_authored(path: Path, schema: str) -> Any:
    """Read a YAML or JSON file and hold it against `schemas/<schema>.schema.json`."""
    content = read_bytes(path, MAX_FILE_BYTES)
    value = _parse(path, content, _Loader if schema == "scenario" else _QuickLoader)
    if error := best_match(_validator(schema).iter_errors(value)):
        raise _explain(error, path, content)
    return value


def fault_at(path: Path, keys: Iterable[str | int], cause: str, hint: str = "") -> InputError:
    """An error that points at the line of `path` where `keys` lead."""
    return InputError(cause, hint=hint, path=path, line=_line_of(path.read_bytes(), keys))


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower(), by_lower, n=1)
    return f"did you mean {by_lower[close[0]]!r}?" if close else f"use one of: {', '.join(by_lower.values())}"


def _parse(path: Path, content: bytes, loader: type[_Loader]) -> Any:
    try:
        return json.loads(content) if path.suffix.lower() == ".json" else yaml.load(content, loader)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path=path, line=error.lineno) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        hint = "indent with spaces, and put text that holds ': ' or '#' in quotes"
        raise InputError(f"not valid YAML: {error.problem}", hint=hint, path=path, line=line) from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError("not readable as text", hint="save it as UTF-8", path=path) from error
    except RecursionError as error:
        raise InputError("nested too deeply", path=path) from error


@cache
def _validator(schema: str) -> Validator:
    # JSON Schema counts 2.0 as an integer, and Python cannot count with it.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    strict: type[Validator] = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    return strict(json.loads((SCHEMAS / f"{schema}.schema.json").read_bytes()))


def _explain(error: ValidationError, path: Path, content: bytes) -> InputError:
    """Word the error without the faulty value, which may be long or secret."""
    keys = list(error.absolute_path)
    place = ".".join(map(str, keys)) or "the file"
    rule: Any = error.validator_value
    schema: Any = error.schema
    value: Any = error.instance
    hint = schema.get("description", "") if isinstance(schema, dict) else ""
    match error.validator:
        case "additionalProperties":
            known = schema.get("properties", {})
            keys.append(next(key for key in value if key not in known))
            cause, hint = f"unknown key {keys[-1]!r} in {place}", did_you_mean(str(keys[-1]), known)
        case "required":
            missing = next(key for key in rule if key not in value)
            cause = f"{place} lacks the key {missing!r}"
            if typed := difflib.get_close_matches(missing, value, n=1):
                hint = f"is {typed[0]!r} a misspelling of it?"
        case "enum":
            cause, hint = f"{place} has an unknown value", did_you_mean(str(value), map(str, rule))
        case "type":
            cause = f"{place} must be of type {rule if isinstance(rule, str) else ' or '.join(rule)}"
            hint = "put it in quotes" if rule == "string" and not isinstance(value, dict | list) else hint
        case "anyOf" | "oneOf" | "not":
            cause = f"{place} has none of the allowed forms"
        case _:
            cause = f"{place} breaks the rule {error.validator}: {rule}"
    return InputError(cause, hint=hint, path=path, line=_line_of(content, keys))


def _line_of(content: bytes, keys: Iterable[str | int]) -> int | None:
    try:
        node: Any = yaml.compose(content, _Loader)
    except yaml.YAMLError:
        return None
    line = 1
    for key in keys:
        if isinstance(node, yaml.SequenceNode) and isinstance(key, int):
            marked = node = node.value[key]
        else:
            marked, node = next((pair for pair in node.value if pair[0].value == key), (node, node))
        line = marked.start_mark.line + 1
    return line
