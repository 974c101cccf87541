// A reload opens a new page on the server, which would be the first viewer's.
{
  const key = `viewer:${state.capability}`;
  ui.viewer.addEventListener("change", (event) => {
    sessionStorage.setItem(key, event.target.value);
  }, { capture: true });

  const send = window.fetch;
  window.fetch = (path, options) => {
    if (path !== "/api/pages") return send(path, options);
    const body = JSON.stringify({ viewer_id: sessionStorage.getItem(key) });
    return send(path, { ...options, body });
  };
}

// Someone who has picked a friend is told who plays whom.
{
  const note = Object.assign(document.createElement("p"), { id: "viewer-note", role: "status" });
  ui.timeline.before(note);

  const render = renderSnapshot;
  renderSnapshot = (...parts) => {
    render(...parts);
    const name = ui.viewer.selectedIndex > 0 && ui.viewer.selectedOptions[0].text;
    const text = name
      ? `You play ${name} now. Alice never plays by herself, so pick her again for her turns.` : "";
    if (note.textContent !== text) note.textContent = text;
  };
}
