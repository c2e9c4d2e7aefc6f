const ATTACHMENT_NAMES = { "saved-failure": "Download the saved failure", "minimal-scenario": "Download the minimal scenario" };
const SEED_HINT = "The first seed with this outcome. The run on this page may be a shrunk form of its run.";

/** The ways to make a run again: each attached file with its command, then the seed with the author's command. */
function replayWays({ attachments, seed, command }) {
  const seedLabel = seed !== undefined && titled(html("span.seed", `Seed ${seed}`), SEED_HINT);
  return [
    attachments.map((file) => html("div.way", downloadButton(file), copyable(file.command))),
    (seedLabel || command) && html("div.way", seedLabel, command && copyable(command)),
  ];
}

function downloadButton({ kind, name, base64 }) {
  const button = html(`button.download.${kind}`, ATTACHMENT_NAMES[kind]);
  button.addEventListener("click", () => {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(html("a"), { href, download: name }).click();
  });
  return button;
}

function copyable(command) {
  const code = titled(html("code.command", command), command);
  const button = html("button.copy", "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command);
      fill(button, "Copied");
    } catch {
      // A page that came over plain HTTP may not write to the clipboard.
      getSelection().selectAllChildren(code);
      fill(button, "Selected: press Ctrl+C");
    }
  });
  return [code, button];
}
