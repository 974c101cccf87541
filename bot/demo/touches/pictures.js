// SimCord draws a message first and fetches its picture afterwards, so each edit would flicker and
// move the buttons. Here a new state reaches the page only once its pictures are ready to paint.
{
  const MOST_TRIES = 3;
  // The browser paints an image in the same frame only if some element still holds it.
  let held = [];

  const decoded = async (id) => {
    const image = Object.assign(new Image(), { src: await loadAsset(id) });
    await image.decode();
    return image;
  };

  const prepare = async (snapshot) => {
    // The pictures on screen have to stay valid until the new state is drawn.
    assets.update({ ...state.snapshot?.assets, ...snapshot.assets });
    const pictures = Object.values(snapshot.assets ?? {})
      .filter(({ available, contentType }) => available && contentType.startsWith("image/"));
    held = await Promise.all(pictures.map(({ id }) => decoded(id)));
  };

  const send = window.fetch;
  window.fetch = async (path, options) => {
    if (path !== "/api/state") return send(path, options);
    for (let tries = 1; ; tries += 1) {
      const response = await send(path, options);
      if (!response.ok) return response;
      const snapshot = await response.clone().json();
      const isShown = snapshot.publishedRevision === state.publishedRevision;
      if (isShown || snapshot.viewerId !== state.viewerId) return response;
      try {
        await prepare(snapshot);
        return response;
      } catch {
        // Another edit has replaced a picture already, so there is a newer state to fetch.
        if (tries === MOST_TRIES) return response;
      }
    }
  };
}
