"""What is added to SimCord's page, a developer's tool, so that it feels like Discord to play on."""

STYLE = """
#messages-sidebar, #messages-toggle, #refresh, #capture-open, #inspector-toggle,
#view-action-output { display: none !important; }

/* SimCord's emoji font would draw the black suits dark on dark. */
.channel-message code { font-family: monospace !important; font-variant-emoji: text; }
.embed-footer { white-space: pre-line; }
"""

SCRIPT = """
{
  // Discord counts a relative time down. SimCord writes it once.
  const relative = new Intl.RelativeTimeFormat("en");
  const countDown = () => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      const left = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
      const [unit, size] = Math.abs(left) < 60 ? ["second", 1]
        : Math.abs(left) < 3600 ? ["minute", 60] : ["hour", 3600];
      const text = relative.format(Math.round(left / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
  };

  // A board is taller than a laptop's window, which would hide its buttons and any reply.
  let viewer = null;
  let newest = 0n;
  const follow = () => {
    const messages = [...document.querySelectorAll(".channel-message")];
    if (!window.simcordPreview.ready || !messages.length) return;
    const last = messages.at(-1);
    const id = BigInt(last.dataset.messageId);
    if (viewer !== window.simcordPreview.viewerId) {
      const board = messages.findLast((message) => message.querySelector(".component-button"));
      (board ?? last).scrollIntoView({ block: "end" });
    } else if (id > newest) {
      last.scrollIntoView({ block: "end" });
    }
    [viewer, newest] = [window.simcordPreview.viewerId, id];
  };

  setInterval(() => { countDown(); follow(); }, 100);
}
"""

APPENDED = {"/preview.css": STYLE, "/app.js": SCRIPT}
