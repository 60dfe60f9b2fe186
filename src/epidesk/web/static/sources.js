// Checks also run on a schedule, so the table keeps itself current. Forms are left alone.
const POLL_MS = 3000;

async function update() {
  const shown = document.getElementById("sources");
  if (document.hidden || !shown) return;
  const reply = await fetch("/sources").then((response) => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(reply, "text/html").getElementById("sources");
  if (!fresh || fresh.textContent === shown.textContent) return;
  const focused = document.activeElement?.id;
  shown.replaceChildren(...fresh.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

setInterval(update, POLL_MS);
