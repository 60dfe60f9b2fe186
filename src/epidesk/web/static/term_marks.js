// A marked term opens a card with its trend, where it can be acknowledged or rejected.
import { element, toast } from "./api.js";

const card = element("div", { id: "term-card", popover: "auto", role: "dialog", ariaLabel: "Emerging term" });
document.querySelector("main").append(card);

export function showBeside(popover, mark) {
  popover.showPopover();
  const box = mark.getBoundingClientRect();
  const below = box.bottom + popover.offsetHeight + 4 < innerHeight;
  popover.style.top = `${Math.max(4, below ? box.bottom + 4 : box.top - popover.offsetHeight - 4)}px`;
  popover.style.left = `${Math.max(4, Math.min(box.left, innerWidth - popover.offsetWidth - 4))}px`;
}

export async function openTerm(mark) {
  const reply = await fetch(`/terms/card?${new URLSearchParams({ q: mark.dataset.term })}`).catch(() => null);
  if (!reply?.ok) return toast("The term could not be looked up", { error: true });
  // Our own template, which has escaped all that went into it.
  card.innerHTML = await reply.text();
  mark.focus({ preventScroll: true });
  showBeside(card, mark);
  card.querySelector("a").focus({ preventScroll: true });
}

card.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  card.querySelector(`[data-term-key="${CSS.escape(event.key)}"]`)?.click();
});
