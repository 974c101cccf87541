// Discord counts a relative time down. SimCord writes it once.
{
  const relative = new Intl.RelativeTimeFormat("en");

  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (/\d{4}/.test(time.textContent)) continue; // a date, which only its year tells apart
      const left = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
      const [unit, size] = Math.abs(left) < 60 ? ["second", 1]
        : Math.abs(left) < 3600 ? ["minute", 60] : ["hour", 3600];
      const text = relative.format(Math.round(left / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
  }, 100);
}
