// The conversation page. The server decides what each card shows (cards.py), and this draws it.

const project = "/api" + location.pathname.split("/conversations/")[0];
const drawn = new Map();
let liveFiles;
let clicks = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const note = (text) => element("span", { className: "note" }, text);

// The query keeps the browser from reusing a picture that it has already decoded.
const liveUrl = (path) => `${liveFiles}${path.split("/").map(encodeURIComponent).join("/")}?at=${Date.now()}`;

function liveView(kind, path) {
  const src = liveUrl(path);
  if (kind === "html") return element("iframe", { sandbox: "allow-scripts", loading: "lazy", title: path, src });
  if (kind === "video") return element("video", { preload: "metadata", muted: true, src });
  if (kind === "image" || kind === "sketch") return element("img", { alt: "", src });
  return null;
}

function fallback(card) {
  if (card.elsewhere) return note("Snapshot unavailable on this device");
  return (card.livePath && liveView(card.kind, card.livePath)) ?? note(card.label.split(".").pop().toUpperCase());
}

function face(card) {
  if (!card.snapshot) return fallback(card);
  const picture = element("img", { alt: "", loading: "lazy", src: card.snapshot });
  // A video with no source shows its poster for ever, and none of today's frames.
  const shown = card.kind === "video" ? element("video", { poster: card.snapshot }) : picture;
  picture.onerror = () => shown.replaceWith(fallback(card));
  if (shown !== picture) picture.loading = "eager";
  return shown;
}

async function latestOf(card) {
  if (!card.workspaceArtifactId) return { kind: card.kind, currentPath: card.livePath };
  const response = await fetch(`${project}/workspace-artifacts/${card.workspaceArtifactId}`);
  return (await response.json()).artifact;
}

function previewOf(latest) {
  if (!latest) return note("The file cannot be opened now. Reload the page.");
  const path = latest.currentPath;
  if (path === null) return note("The current file has been deleted.");
  const view = liveView(latest.kind, path);
  if (latest.kind === "video") view.controls = true;
  return view ?? element("a", { className: "note", href: liveUrl(path), download: "" }, `Download ${path}`);
}

async function open(button, card) {
  const click = ++clicks;
  const latest = await latestOf(card).catch(() => null);
  if (click !== clicks) return;
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button.ariaCurrent = "true";
  document.querySelector("h2").textContent = `Latest file: ${latest?.currentPath ?? card.label}`;
  document.querySelector("#preview").replaceChildren(previewOf(latest));
}

function drawCard(row, key, card) {
  if (!drawn.has(key)) {
    const label = element("span", { className: "label" }, card.label);
    const button = element("button", { className: "card", title: card.label }, element("span", { className: "face" }), label);
    button.dataset.label = card.label;
    row.append(button);
    drawn.set(key, { button });
  }
  const entry = drawn.get(key);
  const shows = card.snapshot ?? card.livePath;
  entry.button.onclick = () => open(entry.button, card);
  if (entry.shows !== shows) entry.button.firstChild.replaceChildren(face(card));
  entry.shows = shows;
}

function drawMessage(message) {
  let article = document.getElementById(`message-${message.id}`);
  if (!article) {
    article = element("article", { id: `message-${message.id}` }, element("p", {}, message.text), element("div", { className: "cards" }));
    document.querySelector("#messages").append(article);
  }
  for (const card of message.cards) drawCard(article.lastChild, `${message.id}/${card.label}`, card);
}

async function refresh() {
  const conversation = await (await fetch(`/api${location.pathname}`)).json();
  liveFiles = conversation.liveFiles;
  document.title = document.querySelector("h1").textContent = conversation.title || "Conversation";
  conversation.messages.forEach(drawMessage);
  if (conversation.messages.some((message) => message.cards.some((card) => card.pending))) setTimeout(refresh, 250);
}

refresh();
