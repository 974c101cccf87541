// SimCord keeps the top of a message in place, but a board's buttons are at its foot.
{
  const channel = ui.timeline;
  const newest = () => BigInt(ui.messageList.lastElementChild?.dataset.messageId ?? 0);
  const isAtEnd = () => channel.scrollHeight - channel.scrollTop - channel.clientHeight < 8;
  const showEnd = () => { channel.scrollTop = channel.scrollHeight; };

  const boardButtons = () => [...channel.querySelectorAll(
    ".channel-message:not(:has(.message-ephemeral-note)) .message-components:has(button)",
  )].at(-1);
  const showButtons = () => boardButtons()?.scrollIntoView({ block: "nearest" });
  const buttonsAreInView = () => {
    const [box, view] = [boardButtons()?.getBoundingClientRect(), channel.getBoundingClientRect()];
    return box && box.top < view.bottom && box.bottom > view.top;
  };

  // A picture loads after its message is drawn, so the view is held until the page is ready.
  let show = null;
  const hold = () => {
    show?.();
    if (state.ready) show = null;
    if (show) requestAnimationFrame(hold);
  };

  // Someone who has scrolled away from both the end and the buttons is reading, and is left alone.
  const render = renderSnapshot;
  renderSnapshot = (...parts) => {
    const before = newest();
    if (!before) show = () => { showEnd(); showButtons(); };
    show ??= isAtEnd() ? showEnd : buttonsAreInView() ? showButtons : null;
    render(...parts);
    const isNew = before && newest() > before;
    if (isNew && (show || state.pendingAction)) show = showEnd;
    hold();
  };
}
