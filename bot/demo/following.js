// This is added to SimCord's page, which keeps its scroll position when a reply arrives.
{
  const list = document.getElementById("channel-message-list");
  const input = document.getElementById("channel-composer-input");
  const hint = document.createElement("p");
  hint.id = "command-hint";
  hint.textContent = "That went as chat. Type / and pick the command from the list, then fill it in.";
  hint.hidden = true;
  document.getElementById("channel-composer").before(hint);

  let viewer = null;
  let newest = 0n;
  let pressed = [];
  let until = 0;
  let wanted = [];
  const withId = (id) => list.querySelector(`:scope > [data-message-id="${id}"]`);
  const isGuide = (each) => each.querySelector(".message-content strong")?.textContent === "Tour:";

  list.addEventListener("click", (event) => {
    const mention = event.target.closest(".command-mention");
    if (mention) {
      input.value = mention.textContent;
      input.focus();
      input.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (event.target.closest("button:not(.select-trigger), [role=option]")) {
      // The pressed message may grow, which must not push the tour's button off the screen.
      const last = list.querySelector(":scope > [data-message-id]:last-of-type");
      const guideInSight = isGuide(last) && last.getBoundingClientRect().top < innerHeight;
      pressed = [event.target.closest("[data-message-id]"), guideInSight && last]
        .filter(Boolean).map((each) => each.dataset.messageId);
    }
  }, true);
  for (const type of ["wheel", "touchmove", "pointerdown"]) {
    document.addEventListener(type, () => { until = 0; }, true);
  }

  // This goes on for a while, because SimCord puts its own position back once it has drawn.
  function hold() {
    if (performance.now() > until) return;
    if (!window.simcordPreview.ready) until = performance.now() + 500;
    for (const id of wanted) withId(id)?.scrollIntoView({ block: "nearest" });
    requestAnimationFrame(hold);
  }

  // Each message is brought up in turn, so the last of them wins if they do not all fit.
  function toBringUp(messages, fresh) {
    const last = messages.at(-1);
    if (viewer !== window.simcordPreview.viewerId) return [last.dataset.messageId];
    if (!fresh.length) return pressed;
    return [fresh.at(-1), fresh[0], ...(isGuide(last) ? fresh.slice(-1) : [])];
  }

  new MutationObserver(() => {
    const messages = [...list.querySelectorAll(":scope > [data-message-id]")];
    if (!messages.length) return;
    const ids = messages.map((each) => each.dataset.messageId);
    const next = toBringUp(messages, ids.filter((id) => BigInt(id) > newest));
    if (!next.length) return;
    wanted = next;
    viewer = window.simcordPreview.viewerId;
    if (BigInt(ids.at(-1)) > newest) newest = BigInt(ids.at(-1));
    pressed = [];
    const chat = messages.at(-1).querySelector(".message-app-badge") ? null : messages.at(-1);
    hint.hidden = !chat?.querySelector(".message-content")?.textContent.startsWith("/");
    until = performance.now() + 500;
    hold();
  }).observe(list, { childList: true, subtree: true });
}
