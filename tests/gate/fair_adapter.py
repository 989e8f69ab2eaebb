"""The reference, changed in every way that the contract leaves free. With an argument, it also drops ACP."""

import sys
from base64 import b64encode

from chatgate.faults.catalogue import BrokenChannel
from chatgate.faults.replies import each_block
from chatgate.reference.export import notes, references
from chatgate.reference.export.page import timeline
from chatgate.reference.transcript import host, render
from chatgate.reference.transcript.host import Host
from chatgate.reference.transcript.timeline import Timeline
from chatgate.reference.transcript.whole import new_feed
from chatgate.targets.serve import serve

fair = BrokenChannel()


def spelt_out(original, scope_key):
    def name(node, place):
        spelling = f"{scope_key}/{b64encode(ascii(node.key).encode()).decode()}"
        return spelling if node.identified else original(scope_key)(node, place)

    return name


def forget_on_leaving(bind, self, scope_key, *rest):
    if self.current not in (None, scope_key):
        self.scopes[self.current].feed = new_feed(self.source)
    return bind(self, scope_key, *rest)


def other_notices(notice, self, kind, identity, fields):
    worded = {"text": f"Note: {fields['text']}"} if kind in ("status", "error") else {}
    notice(self, kind, identity, fields | worded)


def other_markup(page, *arguments):
    html = page(*arguments).replace("<article", "<section data-row").replace("</article", "</section")
    return f'<div role="log">{html.replace("<details", "<div").replace("</details", "</div")}</div>'


def counted_down(with_ids, block, number, owner):
    return with_ids(block, 9999 - number, owner and 9999 - owner)


def other_codes(diagnostics, tally):
    return [one | {"code": f"x_{one['code'][::-1]}"} for one in reversed(diagnostics(tally))]


def other_words(block):
    block |= {"clientReceivedAt": 17, "vendor": {"colour": "teal"}}
    if block["kind"] == "tool":
        block["status"] = {"pending": "in_progress", "cancelled": "canceled"}.get(
            block["status"], block["status"]
        )
    if block.get("streaming") is False:
        del block["streaming"]
    if block.get("resolved") == "approved":
        block["resolved"] = f"selected:{block['options'][0]['optionId']}"
    if block["kind"] != "tool":
        block.pop("parentBlockId", None)


def other_diagnostics(params, reply):
    reply["diagnostics"] = [
        {"severity": one["severity"], "code": f"E{len(one['code'])}"} for one in reply["diagnostics"]
    ]
    reply["diagnostics"].append({"severity": "info", "code": "hello"})
    reply["blocks"] = [dict(reversed(block.items())) for block in reply["blocks"]]
    print("a line of noise", file=sys.stderr)


fair.wrap(host, "stable_ids", spelt_out)
fair.wrap(Host, "bind", forget_on_leaving)
fair.replace(render, "item_id", lambda block, scope_key: f"row of {block['id']}")
fair.wrap(Timeline, "notice", other_notices)
fair.wrap(timeline, "render", other_markup)
fair.wrap(references, "with_ids", counted_down)
fair.wrap(notes, "diagnostics", other_codes)
each_block(fair, other_words)
fair.after("project", other_diagnostics)
fair.after("view", other_diagnostics)
fair.after("hello", lambda params, reply: reply.update(contracts=["transcript"]))
if sys.argv[1:]:
    fair.after(
        "hello", lambda params, reply: reply.update(droppedCandidates={"acp": "We ship only the daemon."})
    )
    fair.after("hello", lambda params, reply: reply["sources"].remove("acp-log"))
serve(fair, sys.stdin.buffer, sys.stdout.buffer)
