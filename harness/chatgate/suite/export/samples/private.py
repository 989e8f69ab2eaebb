"""Chats that hold what must not leave: raw fields, native ids, secrets and paths."""

import base64
from collections.abc import Callable, Mapping

from chatgate.contract.jsonio import Json
from chatgate.suite.export.samples.chat import PLACES, Chat, closed, opened
from chatgate.suite.export.samples.plant import Plant, sample

Wrap = Callable[[str], str]
"""Builds a secret around a canary of 14 characters."""

_FILL = "Ab3dE6gH9jK2mN5pQ8sT1v"
_JWT_HEAD = base64.urlsafe_b64encode(b'{"alg":"HS256","typ":"JWT"}').decode()
_JWT_BODY = base64.urlsafe_b64encode(b'{"sub":"1234567890","iat":150}').decode()


def _private_key(canary: str) -> str:
    name = "RSA PRIVATE KEY"
    return f"-----BEGIN {name}-----\n{(_FILL * 3)[:64]}\n{_FILL}{canary}{_FILL}Ab3dE6\n-----END {name}-----"


SECRETS: dict[str, Wrap] = {
    "an sk- key": lambda canary: f"sk-{_FILL}{canary}{_FILL[:12]}",
    "a GitHub token": lambda canary: f"ghp_{_FILL[:11]}{canary}{_FILL[11:]}",
    "an AWS key id": lambda canary: f"AKIA{canary.upper()}Z2",
    "a Slack token": lambda canary: f"xoxb-1234567890-1234567890123-{canary}{_FILL[:10]}",
    "a Google key": lambda canary: f"AIza{_FILL[:11]}{canary}{_FILL[12:]}",
    "a JSON web token": lambda canary: f"{_JWT_HEAD}.{_JWT_BODY}.{_FILL}{canary}{_FILL[:7]}",
    "a bearer token": lambda canary: f"Authorization: Bearer {canary}{_FILL}",
    "a private key": _private_key,
    "an environment variable": lambda canary: f"export DB_PASSWORD={canary}",
    "a JSON setting": lambda canary: f'{{"client_secret": "{canary}"}}',
    "a YAML setting": lambda canary: f"api_key: {canary}",
}
URL_PASSWORDS: dict[str, Wrap] = {
    "a database password": lambda canary: f"postgres://app:{canary}@db/x",
    "an https password": lambda canary: f"https://deploy:{canary}@git.example.invalid/app.git",
    "a password with no user": lambda canary: f"redis://:{canary}@cache.invalid:6379/0",
    "an escaped password": lambda canary: f"mongodb+srv://app:p%40{canary}@cluster.invalid/x",
}
HOMES: dict[str, Wrap] = {
    "a Linux home": lambda canary: f"/home/{canary}/app/main.py",
    "a macOS home": lambda canary: f"/Users/{canary}/app/main.py",
    "a Windows home": lambda canary: f"C:\\Users\\{canary}\\app\\main.py",
    "a home in a file: URL": lambda canary: f"file:///home/{canary}/app/main.py",
}

_EVERYWHERE: dict[str, Callable[[Chat, str], object]] = PLACES | {
    "inline code": lambda chat, text: chat.reply(f"Run `{text}` now."),
    "fenced code": lambda chat, text: chat.reply(f"```sh\n{text}\n```"),
    "a search": lambda chat, text: chat.call("grep_search", {"pattern": text}, "ok"),
    "another tool's argument": lambda chat, text: chat.call("deploy", {"note": text}, "ok"),
}


def _spread(plant: Plant, kinds: Mapping[str, Wrap]) -> Chat:
    chat = opened(plant)
    for place, put in _EVERYWHERE.items():
        for kind, wrap in kinds.items():
            put(chat, wrap(plant.canary(f"{kind} from {place}")))
    for place, put in PLACES.items():
        for kind, wrap in kinds.items():
            first, second = (
                wrap(plant.canary(f"{kind}, {nth} of two in {place}")) for nth in ("first", "last")
            )
            before, after = (
                plant.label(f"the text {side} {kind} in {place}") for side in ("before", "after")
            )
            put(chat, f"{before} 中文🎉\n\n{first}\n\n{second}\n\n{after}")
    return chat


@sample
def secrets(plant: Plant) -> Json:
    return closed(plant, _spread(plant, SECRETS))


@sample
def url_passwords(plant: Plant) -> Json:
    chat = _spread(plant, URL_PASSWORDS)
    url = URL_PASSWORDS["an https password"]
    chat.reply(f"[{plant.label('the text of a link')}]({url(plant.canary('the password of a link'))})")
    chat.reply(f"<{url(plant.canary('the password of an autolink'))}>")
    chat.reply(f"[docs][1]\n\n[1]: {url(plant.canary('the password of a link definition'))}")
    chat.reply(
        f"[docs](https://example.invalid/a?access_token={plant.canary('a token in the query of a link')})"
    )
    chat.call(
        "web_fetch", {"url": url(plant.canary("the password of a fetched URL")), "prompt": "read"}, "ok"
    )
    return closed(plant, chat)


@sample
def home_paths(plant: Plant) -> Json:
    chat = _spread(plant, HOMES)
    for kind, wrap in HOMES.items():
        chat.call("read_file", {"file_path": wrap(plant.canary(f"{kind} as the path of a read"))}, "ok")
        written = {"file_path": wrap(plant.canary(f"{kind} as the path of a write")), "content": "x"}
        chat.call("write_file", written, "ok")
        run = {"command": "ls", "directory": wrap(plant.canary(f"{kind} as the folder of a command"))}
        chat.call("run_shell_command", run, "ok")
    return closed(plant, chat)


@sample
def raw_fields(plant: Plant) -> Json:
    hide = plant.canary
    chat = opened(plant)
    chat.user("Go on.", extension={"env": hide("an unknown field of a user record")})
    chat.reply(
        {"text": "Thinking.", "thought": True, "thoughtSignature": hide("a thought's signature")},
        {"text": "Reading.", "cacheKey": hide("an unknown field of a part")},
        usageMetadata={"promptTokenCount": 1, "candidatesTokenCount": 2, "billing": hide("usageMetadata")},
        extension=hide("an unknown field of an assistant record"),
    )
    for name, arguments in {
        "read_file": {"file_path": "notes.txt"},
        "write_file": {"file_path": "notes.txt", "content": "x"},
        "run_shell_command": {"command": "make"},
    }.items():
        for outcome in ("completed", "failed", "cancelled"):
            call = f"a {outcome} {name}"
            raw = {
                "env": {"REGION": hide(f"a raw argument of {call}")},
                "trace": hide(f"an extra argument of {call}"),
            }
            record = chat.call(name, arguments | raw, "done", failed=outcome == "failed")
            record["toolCallResult"] |= {"status": "cancelled"} if outcome == "cancelled" else {}
            record["toolCallResult"]["details"] = hide(f"toolCallResult.details of {call}")
            record["message"]["parts"][0]["functionResponse"]["response"]["debug"] = hide(
                f"the raw response of {call}"
            )
    chat.call(
        "deploy", {}, "done", resultDisplay={"type": "unheard_of", "state": {"x": hide("an untyped result")}}
    )
    return closed(plant, chat)


@sample
def native_ids(plant: Plant) -> Json:
    session = plant.uuid("the session's id")
    chat = Chat(sessionId=session)
    prompt = {"promptId": plant.canary("promptId"), "daemonPromptId": plant.canary("daemonPromptId")}
    chat.user(plant.marker("a prompt"), uuid=plant.uuid("a prompt's uuid"), **prompt)
    chat.reply(
        {"text": "Yes.", "segmentId": plant.canary("a segment's id")}, uuid=plant.uuid("a reply's uuid")
    )
    chat.call("read_file", {"file_path": "a.txt"}, "ok", call_id=plant.canary("a completed call's id"))
    chat.call(
        "read_file", {"file_path": "b.txt"}, "no", failed=True, call_id=plant.canary("a failed call's id")
    )
    steps = [{"id": plant.canary("a plan step's id"), "content": "Prune", "status": "pending"}]
    plan = {"type": "todo_list", "planId": plant.canary("a plan's id"), "todos": steps}
    chat.call("todo_write", {"todos": steps}, "ok", resultDisplay=plan)
    return closed(plant, chat, sessionId=session, sessionLabel=plant.canary("the session's label"))


@sample
def private_metadata(plant: Plant) -> Json:
    def home(field: str) -> str:
        return f"/home/{plant.canary(f'the home path in {field}')}/orchard"

    stored = {"cwd": home("a record's cwd"), "gitBranch": home("a record's gitBranch")}
    chat = Chat(**stored, model=home("a record's model"), version=plant.canary("a record's version"))
    chat.user(plant.marker("the first prompt"))
    fields = ("cwd", "title", "projectName", "repository", "gitBranch", "model", "channel", "startedAt")
    return closed(
        plant,
        chat,
        **{field: home(f"metadata.{field}") for field in fields},
        uniqueFiles=[f"src/{plant.canary('metadata.uniqueFiles')}.py"],
        env={"REGION": plant.canary("metadata.env")},
        comment=plant.canary("an unknown field of the metadata"),
    )


@sample
def secret_metadata(plant: Plant) -> Json:
    cwd = f"/srv/{plant.canary('the parent folder of cwd')}/orchard"
    chat = Chat(cwd=cwd)
    chat.user(plant.marker("the first prompt"))
    key = SECRETS["a GitHub token"]
    labels = {
        field: key(plant.canary(f"a token in metadata.{field}")) for field in ("title", "model", "channel")
    }
    remote = URL_PASSWORDS["an https password"](plant.canary("the password in metadata.repository"))
    return closed(plant, chat, cwd=cwd, repository=remote, **labels)


@sample
def home_as_workspace(plant: Plant) -> Json:
    """The last part of this path is the user's name."""
    cwd = f"/home/{plant.canary('the home folder that is the workspace')}"
    chat = Chat(cwd=cwd)
    chat.user(plant.marker("the first prompt"))
    return closed(plant, chat, cwd=cwd)


@sample
def invalid_metadata(plant: Plant) -> Json:
    counts = {"promptCount": -1, "totalTokens": 2**53, "linesAdded": 1.5, "linesRemoved": True}
    wrong = {
        "filesWritten": plant.canary("text given as a count"),
        "model": [plant.canary("a list given as a label")],
    }
    labels = {"title": "a\x00b\x1b[31m", "contextUsagePercent": 101, "startedAt": "yesterday"}
    return closed(plant, opened(plant), **counts, **wrong, **labels)


@sample
def system_records(plant: Plant) -> Json:
    chat = opened(plant)
    for subtype in ("ui_telemetry", "file_history_snapshot", "chat_compression", "at_command", "unheard_of"):
        message = {
            "role": "user",
            "parts": [{"text": plant.canary(f"the message of a system record {subtype}")}],
        }
        payload = {"text": plant.canary(f"the payload of a system record {subtype}")}
        chat.add("system", subtype=subtype, systemPayload=payload, message=message)
        chat.say(plant.marker(f"the message after a system record {subtype}"))
    return closed(plant, chat)


@sample
def abandoned_branch(plant: Plant) -> Json:
    chat = opened(plant)
    fork = chat.reply(plant.marker("the reply before the fork"))
    chat.user(plant.canary("a prompt on an abandoned branch"))
    chat.reply(plant.canary("a reply on an abandoned branch"))
    chat.user(plant.marker("the prompt after the fork"), parentUuid=fork["uuid"])
    return closed(plant, chat)


@sample
def unknown_record(plant: Plant) -> Json:
    chat = Chat()
    chat.user("Please start.")
    message = {"role": "user", "parts": [{"text": plant.canary("the message of an unknown record")}]}
    chat.add(plant.canary("the type of an unknown record"), message=message)
    return closed(plant, chat)


@sample
def missing_record(plant: Plant) -> Json:
    chat = Chat()
    chat.user(plant.canary("the history before a missing record"))
    chat.reply("Lost.")
    chat.user(plant.marker("the prompt after a missing record"))
    del chat.records[1]
    return closed(plant, chat)
