// Discord counts a relative time down. SimCord writes it once.
{
  const relative = new Intl.RelativeTimeFormat("en");

  // The demo's clock is ahead of the browser's by all the time that was skipped.
  let skipped = 0;
  const send = window.fetch;
  window.fetch = async (...parts) => {
    const response = await send(...parts);
    skipped = Number(response.headers.get("X-Seconds-Skipped") ?? skipped);
    return response;
  };

  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (/\d{4}/.test(time.textContent)) continue; // a date, which only its year tells apart
      const left = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000 - skipped);
      const [unit, size] = Math.abs(left) < 60 ? ["second", 1]
        : Math.abs(left) < 3600 ? ["minute", 60] : ["hour", 3600];
      const text = relative.format(Math.round(left / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
  }, 100);
}
