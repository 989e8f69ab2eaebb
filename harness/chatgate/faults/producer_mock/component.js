// The mock product's transcript component. FLAW is set before this script.
let wasDocument = false;

window.chatgateMount = (blocks, mode) => {
  wasDocument ||= mode === "document";
  const typed = mode === "document" || (FLAW === "document-mode-sticks" && wasDocument);
  const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
  const toolText = ({ preview, resultPreview, rawInput, rawOutput }) => {
    if (typed && FLAW !== "document-reads-raw") return `${preview.command ?? preview.newText} ${resultPreview.text}`;
    if (rawInput.command) return `${rawInput.command} ${rawOutput}`;
    return FLAW === "diff-from-preview" ? preview.newText : rawInput.content;
  };
  const draw = (block) => {
    if (block.kind === "permission") {
      return element(FLAW === "permission-answerable" ? "button" : "p", block.options[0].label);
    }
    if (block.kind !== "tool") return element("pre", block.text);
    const details = Object.assign(element("details"), { open: typed });
    details.append(element("summary", block.title), element("pre", toolText(block)));
    return details;
  };
  document.getElementById("root").replaceChildren(...blocks.map(draw));
};
