// A button that moves the demo's clock, so that nobody has to wait for a recap or a time-out.
{
  const skip = Object.assign(document.createElement("button"), {
    type: "button", id: "skip", className: "toolbar-button", textContent: "Skip the wait",
  });
  skip.addEventListener("click", () => dispatch("refresh", { skip: true }));
  document.querySelector(".session-menu").before(skip);
}
