"""Says a scenario's call in the names that a product gives its tools."""

from pathlib import Path

from chatgate.contract.errors import BlockedError
from chatgate.contract.jsonio import Json
from chatgate.scenario.model import Step

_OTHER_NAMES = {
    "read_file": ("read", "read_text_file"),
    "write_file": ("write", "write_text_file"),
    "run_shell_command": ("bash", "shell", "execute"),
    "task": ("agent",),
    "todo_write": ("todowrite",),
    "file_path": ("filePath", "path", "absolute_path"),
}
_GENERAL_SUBAGENTS = ("general-purpose", "general")


def function_call(call: Step, offered: list[Json], workspace: Path) -> tuple[str, Json]:
    """`offered` is the `tools` of the product's request."""
    functions = {tool["function"]["name"]: tool["function"] for tool in offered if "function" in tool}
    if not (name := _name_among(str(call.tool), functions)):
        raise BlockedError(f"the product offers the model no tool like {call.tool}")
    schema = functions[name].get("parameters", {})
    known, arguments = schema.get("properties", {}), {}
    for argument, value in call.args.items():
        said = str(workspace / value) if argument == "file_path" else value
        arguments[_name_among(argument, known) or argument] = said
    defaults: Json = {name: False for name in ("is_background", "run_in_background") if name in known}
    if "description" in schema.get("required", ()):
        defaults["description"] = "A scripted call"
    if "subagent_type" in known:
        described = str(functions[name])
        defaults["subagent_type"] = next((one for one in _GENERAL_SUBAGENTS if one in described), "general")
    return name, defaults | arguments


def _name_among(name: str, names: Json) -> str | None:
    return next((one for one in (name, *_OTHER_NAMES.get(name, ())) if one in names), None)
