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
