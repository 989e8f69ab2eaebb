// What `chatgate project` does, done with @qwen-code/sdk: node peer.mjs SDK_FOLDER batch|stream|records FILE
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [root, mode, file] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(`${root}/dist/daemon/${name}.js`));
const messages = readFileSync(file, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));
const options = { maxBlocks: Number.MAX_SAFE_INTEGER, maxRetainedBytes: Number.MAX_SAFE_INTEGER };

let blocks;
if (mode === "records") {
  ({ blocks } = (await load("transcript")).projectChatRecordsToDaemonTranscript(messages));
} else {
  const sdk = await load("index");
  let state = sdk.createDaemonTranscriptState(options);
  for (const batch of mode === "batch" ? [messages] : messages.map((message) => [message])) {
    state = sdk.reduceDaemonTranscriptEvents(state, batch.flatMap((event) => sdk.normalizeDaemonEvent(event)), options);
  }
  blocks = sdk.selectTranscriptBlocks(state);
}
writeFileSync(1, JSON.stringify({ blocks }));
