// Puts @qwen-code/sdk behind the adapter protocol. It only passes messages in and blocks out:
// what the SDK lacks (a host, a renderer, an exporter, JSON-RPC) is not offered.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = process.argv[2];
const { version, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const load = (name) => exports[name] && import(pathToFileURL(join(root, exports[name].import)));
const sdk = await load("./daemon");
const stored = await load("./daemon/transcript");

// A fixed clock, and no trimming of old blocks.
const options = { now: 0, maxBlocks: Number.MAX_SAFE_INTEGER, maxRetainedBytes: Number.MAX_SAFE_INTEGER };
const emptyState = () => sdk.createDaemonTranscriptState(options);
const asEvent = (source, message) =>
  source === "acp" ? { v: 1, type: "session_update", data: { update: message } } : message;

function reduce(state, source, messages) {
  const events = messages.flatMap((message) => sdk.normalizeDaemonEvent(asEvent(source, message)));
  return sdk.reduceDaemonTranscriptEvents(state, events, options);
}

function modelOf(state) {
  const unrecognized = sdk.selectUnrecognizedDiagnostics?.(state) ?? [];
  return {
    blocks: sdk.selectTranscriptBlocks(state),
    diagnostics: unrecognized.map(({ debugReason }) => ({ code: debugReason, severity: "warning" })),
    complete: !state.awaitingResync,
  };
}

let chat;

const operations = {
  hello: () => ({
    protocol: 1,
    name: "qwen-sdk",
    version,
    contracts: ["transcript"],
    operations: Object.keys(operations),
    sources: ["daemon", "acp", ...(stored ? ["records"] : [])],
    consumers: ["model"],
  }),
  project({ source, messages, leafUuid }) {
    if (source !== "records") return modelOf(reduce(emptyState(), source, messages));
    return stored.projectChatRecordsToDaemonTranscript(messages, { leafUuid });
  },
  open({ source }) {
    chat = { source, messages: [], state: emptyState() };
    return {};
  },
  deliver({ arrival, messages }) {
    // The SDK has no prepend, so older history means reducing everything again.
    const prepends = arrival === "prepend";
    chat.messages = prepends ? [...messages, ...chat.messages] : [...chat.messages, ...messages];
    chat.state = reduce(prepends ? emptyState() : chat.state, chat.source, prepends ? chat.messages : messages);
    return { accepted: true };
  },
  view: () => modelOf(chat.state),
};

function answer(line) {
  const { id, op, params } = JSON.parse(line);
  if (op === "project" && params.live) return { id, unsupported: "the SDK projects only finished chats" };
  try {
    return { id, result: operations[op](params) };
  } catch (error) {
    return { id, error: String(error) };
  }
}

// Not readline, which also ends a line at U+2028 and U+2029.
let pending = "";
for await (const chunk of process.stdin.setEncoding("utf8")) {
  const lines = chunk.split("\n");
  lines[0] = pending + lines[0];
  pending = lines.pop();
  for (const line of lines) process.stdout.write(JSON.stringify(answer(line)) + "\n");
}
