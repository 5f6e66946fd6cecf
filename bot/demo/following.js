// This is added to SimCord's page, which keeps its scroll position when a reply arrives.
{
  const list = document.getElementById("channel-message-list");
  const hint = document.createElement("p");
  hint.id = "command-hint";
  hint.textContent = "That went as chat. Type / and pick the command from the list, then fill it in.";
  hint.hidden = true;
  hint.style.cssText = "margin:4px 16px;color:#f0b232";
  document.getElementById("channel-composer").before(hint);

  let seen = new Set();
  let pressed = null;
  let until = 0;
  let wanted = [];
  const withId = (id) => list.querySelector(`:scope > [data-message-id="${id}"]`);

  list.addEventListener("click", (event) => {
    pressed = event.target.closest("[data-message-id]")?.dataset.messageId;
  }, true);
  for (const type of ["wheel", "touchmove", "pointerdown"]) {
    document.addEventListener(type, () => { until = 0; }, true);
  }

  // This goes on for a second, because SimCord puts its own position back once it has drawn.
  function hold() {
    if (performance.now() > until) return;
    for (const id of wanted) withId(id)?.scrollIntoView({ block: "nearest" });
    requestAnimationFrame(hold);
  }

  new MutationObserver(() => {
    const messages = [...list.querySelectorAll(":scope > [data-message-id]")];
    const ids = messages.map((each) => each.dataset.messageId);
    const fresh = ids.filter((id) => !seen.has(id));
    if (!fresh.length && !pressed) return;
    // The last is brought up, and then the reply before it, so that its top shows.
    wanted = !seen.size ? ids.slice(-1) : fresh.length ? fresh.slice(-2).reverse() : [pressed];
    seen = new Set(ids);
    pressed = null;
    hint.hidden = !messages.at(-1)?.querySelector(".message-content")?.textContent.startsWith("/");
    until = performance.now() + 1000;
    hold();
  }).observe(list, { childList: true, subtree: true });
}
